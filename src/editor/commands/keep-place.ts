import * as vscode from 'vscode';
import { describeError } from '../../core/refusal';
import { findSuccessor, notePlace } from '../sidebar/successor';
import type { Commands } from './register';
import type { Call } from './subject';

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/**
 * Wraps commands so that each puts the keyboard on the next row if it takes away the row that
 * it was run on. VS Code would start again from the top. A ticked row stays during the hold and keeps
 * the keyboard, so that a second press of the Finish key cannot reach another task.
 */
export const keepPlace = (commands: Commands): Commands =>
  Object.fromEntries(
    Object.entries(commands).map(([id, command]) => [
      id,
      (call: Call, argument: never) => runInPlace(call, () => command(call, argument)),
    ]),
  );

async function runInPlace(
  { session, sidebar, dialogue, node }: Call,
  command: () => unknown,
): Promise<unknown> {
  // A row that is itself a button leads elsewhere, and the keyboard should follow.
  if (!node || node.row.command) return command();
  const { drawn, view } = sidebar;
  const place = notePlace(drawn, node);
  const user = { isInNote: false };
  const listener = vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
    user.isInNote ||= kind === Keyboard || kind === Mouse;
  });
  await Promise.resolve(command()).finally(() => void listener.dispose());
  dialogue.close();
  const next =
    !user.isInNote && !drawn.isDrawn(node) && view.visible && findSuccessor(drawn, place);
  if (!next) return;
  // The change is written, so a next row that has gone too is no failure to show.
  return view
    .reveal(next, { select: false, focus: true })
    .then(undefined, (error: unknown) => session.log.warn(describeError(error)));
}
