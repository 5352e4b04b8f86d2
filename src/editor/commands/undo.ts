import * as vscode from 'vscode';
import type { LoggedChange } from '../../core/changes';
import { withoutLinks } from '../window/escape';
import type { Session } from '../window/session';
import { keepKeyboard } from '../window/tabs';
import { conclude } from './actions';
import type { Commands } from './register';

export const UNDO_COMMANDS: Commands = {
  undo: (call) =>
    keepKeyboard(async () => {
      await call.sidebar.ticks.written();
      const outcome = await call.session.engine.undoLatest();
      if ('cause' in outcome) void offerToSkip(call.session, outcome.receipt, outcome.cause);
      else await conclude(call, outcome);
    }),

  undoChange: (call, { receipt }: LoggedChange) =>
    keepKeyboard(async () => conclude(call, await call.session.engine.undo(receipt))),
};

/** A change that cannot be undone would otherwise stand in the way of all the earlier ones. */
async function offerToSkip(session: Session, receipt: string, cause: string): Promise<void> {
  session.log.error(`undo: ${cause}`);
  if (!(await vscode.window.showErrorMessage(withoutLinks(cause), 'Skip This Change'))) return;
  await session.engine.skipUndo(receipt);
}
