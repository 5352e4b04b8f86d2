import * as vscode from 'vscode';
import { isolate, isolateQuoted } from '../../core/direction';
import { listCommandIds } from '../engine/task-commands';
import type { RowNode } from './drawn-rows';
import { describeRow, isTicked } from './row';

const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export function toTreeItem(node: RowNode): vscode.TreeItem {
  const { id, row } = node;
  const { label, time, icon, task, opens, command = opens && 'open' } = row;
  const description = describeRow(row);
  const withTime = (text: string): string => (time ? `${time} ${text}` : text);
  const item = new vscode.TreeItem(
    withTime(isolate(label)),
    row.children ? (row.isExpanded ? Expanded : Collapsed) : None,
  );
  item.id = id;
  item.description = isolateQuoted(description);
  item.accessibilityInformation = {
    label: withTime(description ? `${label}, ${description}` : label),
  };
  if (icon)
    item.iconPath = new vscode.ThemeIcon(
      icon,
      row.tone && new vscode.ThemeColor(`list.${row.tone}Foreground`),
    );
  // The command gets the node and looks up its target at the click, so a moved line needs no redraw.
  if (command) item.command = { title: label, command: `freshlist.${command}`, arguments: [node] };
  item.contextValue = task ? listCommandIds(task).join(' ') : row.menu?.join(' ');
  const ticked = isTicked(row);
  if (ticked !== undefined) {
    // After a click VS Code opens the box's tooltip over the next row's box, where it takes the next
    // click. So the box has no tooltip. An accessibility label shows as one, so it is set only for a
    // screen reader.
    const isSpoken =
      vscode.workspace.getConfiguration('editor').get('accessibilitySupport') === 'on';
    // The label is the same for ticked and unticked, since a click changes the box without a
    // redraw.
    item.checkboxState = {
      state: ticked ? Checked : Unchecked,
      accessibilityInformation: isSpoken ? { label: `Done: ${label}` } : undefined,
    };
  }
  return item;
}

export function toTooltip(paragraphs: (string | false | undefined)[]): vscode.MarkdownString {
  // `appendText` lets some tags, entities and lists through, and makes every space unbreakable.
  const asText = (line: string): string =>
    isolateQuoted(line)
      .trim()
      .replace(/[!-/:-@[-`{-~]/g, '\\$&');
  return new vscode.MarkdownString(
    paragraphs
      .flatMap((paragraph) => (paragraph ? paragraph.split('\n').map(asText).join('  \n') : []))
      .join('\n\n'),
  );
}
