import * as vscode from 'vscode';
import { messageOf } from '../../core/refusal';
import type { Session } from '../window/session';
import { successorFinder } from '../sidebar/successor';
import type { Sidebar } from '../sidebar/tree';
import type { Commands } from './register';
import { isNode, type Subject } from './subject';

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/**
 * The same commands, each of which puts the keyboard on the next row if it takes away the row that
 * it was run on. VS Code would start again from the top. A ticked row stays during the hold and keeps
 * the keyboard, so that a second press of the Finish key cannot reach another task.
 */
export function keepingPlace(session: Session, sidebar: Sidebar, commands: Commands): Commands {
  const { drawn, view } = sidebar;

  async function run(node: Subject, command: () => unknown): Promise<unknown> {
    if (!isNode(node)) return command();
    const findSuccessor = successorFinder(drawn, node);
    if (await goesToNoteDuring(command)) return;
    const next = !drawn.isDrawn(node) && view.visible && findSuccessor();
    if (!next) return;
    // The change is written, so a next row that has gone too is no failure to show.
    return view
      .reveal(next, { select: false, focus: true })
      .then(undefined, (error: unknown) => session.log.warn(messageOf(error)));
  }

  return Object.fromEntries(
    Object.entries(commands).map(([id, command]) => [
      id,
      (subject: never, selected: never) => run(subject, () => command(subject, selected)),
    ]),
  );
}

/** Runs a command, and says whether the user clicked or typed in an editor meanwhile. */
async function goesToNoteDuring(command: () => unknown): Promise<boolean> {
  let hasGone = false;
  const listener = vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
    hasGone ||= kind === Keyboard || kind === Mouse;
  });
  try {
    await command();
    return hasGone;
  } finally {
    listener.dispose();
  }
}
