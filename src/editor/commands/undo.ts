import * as vscode from 'vscode';
import { announce } from '../window/feedback';
import { withoutLinks } from '../window/escape';
import type { Session } from '../window/session';
import { keepKeyboard } from '../window/tabs';
import type { Commands } from './register';

export const UNDO_COMMANDS: Commands = {
  undo: ({ session, sidebar: { ticks, hold } }) =>
    keepKeyboard(async () => {
      const { engine } = session;
      await ticks.written();
      const outcome = await engine.undoLatest();
      if ('cause' in outcome) {
        void offerToSkip(session, outcome.receipt, outcome.cause);
        return;
      }
      await announce(session, outcome);
      hold.end();
    }),
};

/** A change that cannot be undone would otherwise stand in the way of all the earlier ones. */
async function offerToSkip(session: Session, receipt: string, cause: string): Promise<void> {
  session.log.error(`undo: ${cause}`);
  if (!(await vscode.window.showErrorMessage(withoutLinks(cause), 'Skip This Change'))) return;
  await session.engine.skipUndo(receipt);
}
