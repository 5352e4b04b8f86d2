import * as vscode from 'vscode';
import { reportFailure } from '../window/feedback';
import type { Session } from '../window/session';
import type { Sidebar } from '../sidebar/tree';

/** Commands by their id without `freshlist.`. The palette calls one with no argument, and a row's menu adds the selected rows. */
export type Commands = Record<string, (argument: never, selected: never) => unknown>;

/** Every command sees the current settings, and reports its failure in the same way. */
export function registerCommands(
  session: Session,
  sidebar: Sidebar,
  commands: Commands,
): vscode.Disposable {
  const run = async (name: string, argument: unknown, selected: unknown): Promise<void> => {
    try {
      await session.connect();
      await commands[name]?.(argument as never, selected as never);
    } catch (error) {
      reportFailure(session, name, error);
    }
  };
  return vscode.Disposable.from(
    ...Object.keys(commands).map((name) =>
      vscode.commands.registerCommand(`freshlist.${name}`, (argument: unknown, selected: unknown) =>
        // A key in the tree passes `focused`. The row is taken before any wait, in which the next key could move on.
        argument === 'focused'
          ? run(name, sidebar.focusedRow(), sidebar.view.selection)
          : run(name, argument, selected),
      ),
    ),
  );
}

export const runCommand = (id: string, argument?: unknown): Thenable<unknown> =>
  vscode.commands.executeCommand(`freshlist.${id}`, argument);
