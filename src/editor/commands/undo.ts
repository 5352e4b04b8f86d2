import * as vscode from 'vscode';
import { messageOf } from '../../core/refusal';
import { announce } from '../feedback';
import { withoutLinks } from '../escape';
import type { Session } from '../session';
import type { Sidebar } from '../sidebar/tree';
import { keepKeyboard } from '../tabs';
import type { Commands } from './register';

export const undoCommands = (session: Session, { ticks, hold }: Sidebar): Commands => ({
  undo: () =>
    keepKeyboard(async () => {
      const { engine } = session;
      await ticks.written();
      const change = await engine.undo().catch((error: unknown) => {
        void offerToSkip(session, messageOf(error));
      });
      if (!change) return;
      await announce(session, change);
      hold.end();
    }),
});

/** A change that cannot be undone would otherwise stand in the way of all the earlier ones. */
async function offerToSkip(session: Session, cause: string): Promise<void> {
  session.log.error(`undo: ${cause}`);
  if (!(await vscode.window.showErrorMessage(withoutLinks(cause), 'Skip This Change'))) return;
  await session.engine.skipUndo();
}
