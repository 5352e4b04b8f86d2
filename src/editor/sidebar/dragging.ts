import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { VIEW_ID } from '../session';
import type { RowNode } from './drawn-rows';
import type { Row } from './row';

const MIME_TYPE = `application/vnd.code.tree.${VIEW_ID}`;

/** Dropping tasks on a row runs the command that it, or the nearest row above it, names. */
export function dragAndDrop(): vscode.TreeDragAndDropController<RowNode> {
  // As they were when the drag began, so that a read during it cannot change what is dropped.
  let dragged: RowNode[] = [];
  return {
    dragMimeTypes: [],
    dropMimeTypes: [MIME_TYPE],
    handleDrag(nodes) {
      dragged = nodes.map((node) => ({ ...node }));
    },
    async handleDrop(target, transfer) {
      const drop = dropOf(target);
      // A row that slips a little under the pointer is dropped where it already is.
      const tasks = dragged
        .filter((node) => !isDeepStrictEqual(dropOf(node), drop))
        .flatMap(({ row }) => row.tasks ?? row.task ?? []);
      if (!drop || !transfer.get(MIME_TYPE) || tasks.length === 0) return;
      await vscode.commands.executeCommand(`freshlist.${drop.command}`, {
        row: { tasks },
        values: drop.values,
      });
    },
  };
}

const dropOf = (node: RowNode | undefined): Row['drop'] =>
  node && (node.row.drop ?? dropOf(node.parent));
