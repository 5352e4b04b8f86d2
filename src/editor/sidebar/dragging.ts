import * as vscode from 'vscode';
import { tell } from '../window/feedback';
import { runCommand, VIEW_ID } from '../window/session';
import type { RowNode } from './drawn-rows';
import { pickUp, planDrop, type Dragged } from './drops';

const MIME_TYPE = `application/vnd.code.tree.${VIEW_ID}`;

/** Dropping tasks on a row runs the command that it, or the nearest row above it, names. */
export const dragAndDrop = (): vscode.TreeDragAndDropController<RowNode> => ({
  dragMimeTypes: [],
  dropMimeTypes: [MIME_TYPE],
  handleDrag(nodes, transfer) {
    transfer.set(MIME_TYPE, new vscode.DataTransferItem(nodes.map(pickUp)));
  },
  async handleDrop(target, transfer) {
    const dragged: unknown = transfer.get(MIME_TYPE)?.value;
    // VS Code passes only its own handles for rows of another window, or of a list that it was redrawing.
    const { action, refusals } = Array.isArray(dragged)
      ? planDrop(dragged as Dragged[], target)
      : { refusals: ['The list was changing, or that row is of another window. Drag it again.'] };
    if (refusals.length > 0) tell(refusals.join(' '));
    if (action)
      await runCommand(action.command, { row: { tasks: action.tasks }, values: action.values });
  },
});
