import * as vscode from 'vscode';
import type { Sidebar } from '../sidebar/tree';
import { reportFailure } from '../window/feedback';
import type { Session } from '../window/session';
import { Dialogue } from './dialogue';
import { readSubject, type Call } from './subject';

/** Commands go by their id without `freshlist.`. `argument` is for those that take more than a row. */
export type Commands = Record<string, (call: Call, argument: never) => unknown>;

/** Every command sees the current settings, has a dialogue, and reports its failure in the same way. */
export function registerCommands(session: Session, sidebar: Sidebar, tables: Commands[]): void {
  for (const [id, command] of tables.flatMap((table) => Object.entries(table))) {
    const run = async (given: unknown, selected: unknown): Promise<unknown> => {
      // A key in the tree passes `focused`. The row is taken before any wait, in which the next key could move on.
      const argument = given === 'focused' ? sidebar.focusedRow() : given;
      const subject = readSubject(
        argument,
        given === 'focused' ? sidebar.view.selection : selected,
      );
      const dialogue = new Dialogue();
      try {
        await session.connect();
        return await command({ session, sidebar, dialogue, ...subject }, argument as never);
      } catch (error) {
        reportFailure(session, id, error);
        return undefined;
      } finally {
        dialogue.close();
      }
    };
    session.keep(vscode.commands.registerCommand(`freshlist.${id}`, run));
  }
}
