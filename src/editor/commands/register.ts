import * as vscode from 'vscode';
import type { Sidebar } from '../sidebar/tree';
import { reportFailure } from '../window/feedback';
import type { Session } from '../window/session';
import { Dialogue } from './dialogue';
import { readSubject, type Call } from './subject';

/** Commands go by their id without `freshlist.`. `argument` is for those that take more than a row. */
export type Commands = Record<string, (call: Call, argument: never) => unknown>;

/** Every command sees the current settings, has a dialogue, and reports its failure in the same way. */
export function registerCommands(
  session: Session,
  sidebar: Sidebar,
  commands: Commands,
): vscode.Disposable {
  const run = async (id: string, argument: unknown, selected: unknown): Promise<void> => {
    const dialogue = new Dialogue();
    const call = { session, sidebar, dialogue, ...readSubject(argument, selected) };
    try {
      await session.connect();
      await commands[id]?.(call, argument as never);
    } catch (error) {
      reportFailure(session, id, error);
    } finally {
      dialogue.close();
    }
  };
  return vscode.Disposable.from(
    ...Object.keys(commands).map((id) =>
      vscode.commands.registerCommand(`freshlist.${id}`, (argument: unknown, selected: unknown) =>
        // A key in the tree passes `focused`. The row is taken before any wait, in which the next key could move on.
        argument === 'focused'
          ? run(id, sidebar.focusedRow(), sidebar.view.selection)
          : run(id, argument, selected),
      ),
    ),
  );
}

export const runCommand = (id: string, argument?: unknown): Thenable<unknown> =>
  vscode.commands.executeCommand(`freshlist.${id}`, argument);
