import * as vscode from 'vscode';
import { messageOf } from '../../core/refusal';
import type { Session } from '../session';
import type { RowNode } from '../sidebar/drawn-rows';
import { isTicked } from '../sidebar/row';
import { successorFinder } from '../sidebar/successor';
import type { Sidebar } from '../sidebar/tree';
import type { Commands } from './register';
import { isRowSubject, type Subject } from './subject';

const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;

/**
 * The same commands, each of which puts the keyboard on the next row if it takes away the row that
 * it was run on. VS Code would start again from the top.
 */
export function keepingPlace(session: Session, sidebar: Sidebar, commands: Commands): Commands {
  const { drawn, view } = sidebar;

  async function run(subject: Subject, command: () => unknown): Promise<unknown> {
    const node = subject === 'focused' ? sidebar.focusedRow() : subject;
    if (!isNode(node)) return command();
    const findSuccessor = successorFinder(drawn, node);
    const wasTicked = isTicked(node.row);
    if (await goesToNoteDuring(command)) return;
    // A ticked row leaves after the hold, when the keyboard may be anywhere, so the step is taken at
    // once. The Finish key takes it in its binding, where no arrow key can come between.
    const isLeaving = subject !== 'focused' && isTicked(node.row) !== wasTicked;
    const next = (isLeaving || !drawn.isDrawn(node)) && view.visible && findSuccessor();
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

/** A page's row and a drop have no id: the keyboard was not on them in the tree. */
const isNode = (subject: Subject): subject is RowNode => isRowSubject(subject) && 'id' in subject;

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
