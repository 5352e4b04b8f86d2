import type * as vscode from 'vscode';
import { setContext } from '../window/session';
import type { RowNode } from './drawn-rows';

/**
 * VS Code tells an extension which rows are selected, but not which one the arrow keys are on. So
 * the tree's key bindings run `list.toggleSelection` twice before their command: that leaves the
 * selection as it was, opens nothing, and makes the focused row the last one to have been toggled.
 * Toggling from here would take a round trip, in which an arrow key could move the focus.
 */
export function trackFocusedRow(view: vscode.TreeView<RowNode>): () => RowNode | undefined {
  let previous: readonly RowNode[] = [];
  let toggled: RowNode[] = [];
  view.onDidChangeSelection(({ selection }) => {
    toggled = [...previous, ...selection].filter(
      (node) => previous.includes(node) !== selection.includes(node),
    );
    previous = selection;
    // From no selection, Shift+Down selects only the next row and opens it. The manifest's keys then take both.
    setContext('hasSelection', selection.length > 0);
  });
  return () => (toggled.length === 1 ? toggled[0] : undefined);
}
