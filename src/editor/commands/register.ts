import * as vscode from 'vscode';
import type { Change } from '../../core/answers';
import { messageOf } from '../../core/refusal';
import { withoutIcons, withoutLinks } from '../inert';
import type { Session } from '../session';

/** Commands by their id without `freshlist.`. The palette calls one with no argument. */
export type Commands = Record<string, (argument: never) => unknown>;

/** Every command sees the current settings, and reports its failure in the same way. */
export function registerCommands(session: Session, commands: Commands): vscode.Disposable {
  const run = async (name: string, argument: unknown): Promise<void> => {
    try {
      await session.connect();
      await commands[name]?.(argument as never);
    } catch (error) {
      session.log.error(`${name}: ${messageOf(error)}`);
      void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
      void session.refresh('hint');
    }
  };
  return vscode.Disposable.from(
    ...Object.keys(commands).map((name) =>
      vscode.commands.registerCommand(`freshlist.${name}`, (argument: unknown) =>
        run(name, argument),
      ),
    ),
  );
}

/** Says what a write did, and reads again so that the lists show it. */
export async function announce(session: Session, { message, notices }: Change): Promise<void> {
  vscode.window.setStatusBarMessage(withoutIcons(message), 4000);
  if (notices.length > 0)
    void vscode.window.showInformationMessage(withoutLinks(notices.join(' ')));
  await session.readLocal();
}
