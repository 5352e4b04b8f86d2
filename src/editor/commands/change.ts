import * as vscode from 'vscode';
import type { Change } from '../../core/answers';
import { Refusal, messageOf } from '../../core/refusal';
import { PRIORITIES, type Task } from '../../core/task';
import { plainTitle, shorten } from '../../core/words';
import { folderOf } from '../../sources/vault/paths';
import type { TaskFilter } from '../../app/search';
import { withoutIcons, withoutLinks } from '../inert';
import type { Session } from '../session';
import type { Row } from '../sidebar/row';
import { pickDay } from './pick-day';
import { pickTask } from './pick-task';
import { announce, type Commands } from './register';

/** A write, or undefined if the user backed out on the way to it. */
type Attempt = Promise<Change | undefined>;

export function changeCommands(session: Session, view: vscode.TreeView<Row>): Commands {
  /** Acts on the row that it was called on, or else asks which task. */
  const onTask =
    (filter: TaskFilter, title: string, act: (task: Task) => Attempt) =>
    async (row?: Row): Promise<void> => {
      const task = row?.task ?? (await pickTask(session, filter, title, view.selection[0]?.task));
      const change = task && (await act(task));
      if (change) await announce(session, change);
    };

  /** Asks for text. If the write is refused, the box comes back with the text and the cause. */
  const withText =
    (title: string, hint: string, write: (text: string) => Attempt) => async (): Promise<void> => {
      if (!session.vault) throw new Refusal(`${title} needs a vault. Run Choose Vault first.`);
      const ask = async (prompt: string, value: string): Attempt => {
        const text = await vscode.window.showInputBox({
          title,
          prompt,
          value,
          ignoreFocusOut: true,
        });
        if (!text?.trim()) return undefined;
        return write(text).catch((error: unknown) => {
          session.log.error(`${title}: ${messageOf(error)}`);
          return ask(withoutLinks(messageOf(error)), text);
        });
      };
      const change = await ask(hint, '');
      if (change) await announce(session, change);
    };

  return {
    finish: onTask('finishable', 'Finish Task', ({ id }) => session.engine.setStatus(id, 'done')),
    reopen: onTask('reopenable', 'Reopen Task', ({ id }) => session.engine.setStatus(id, 'open')),
    cancel: onTask('finishable', 'Cancel Task', ({ id }) =>
      session.engine.setStatus(id, 'cancelled'),
    ),
    doToday: onTask('plannable', 'Do Today', ({ id }) => session.engine.postpone(id, 'today')),

    postpone: onTask('plannable', 'Postpone', async ({ id, title }) => {
      const today = (await session.readLocal())?.clock.day;
      const day =
        today &&
        (await pickDay(`Postpone “${withoutIcons(shorten(plainTitle(title), 50))}” to`, today));
      return day ? session.engine.postpone(id, day) : undefined;
    }),

    setPriority: onTask('plannable', 'Set Priority', async ({ id, priority: current }) => {
      const levels = [...PRIORITIES.slice(0, 3), undefined, ...PRIORITIES.slice(3)];
      const items = levels.map((priority) => ({
        label: priority ?? 'none',
        description: priority === current ? 'current' : undefined,
        priority,
      }));
      const choice = await vscode.window.showQuickPick(items, { title: 'Set Priority' });
      return choice && session.engine.setPriority(id, choice.priority);
    }),

    excludeFolder: onTask('open', 'Exclude the Folder of a Task', async ({ path = '' }) => {
      const items = [];
      for (let folder = folderOf(path); folder; folder = folderOf(folder))
        items.push({ label: withoutIcons(folder), folder });
      if (items.length === 0) throw new Refusal('That task is not in a folder of the vault.');
      const choice = await vscode.window.showQuickPick(items, {
        title: 'Exclude Folder',
        placeHolder: 'Its notes will no longer be read',
      });
      return choice && session.engine.excludeFolder(choice.folder);
    }),

    releaseClaim: onTask('claimed', 'Release Claim', async ({ claimId = '', claimedBy = '' }) => {
      const changed = (await session.engine.release(claimId, claimedBy)) !== undefined;
      return {
        changed,
        message: changed ? 'Released' : 'That claim had already ended',
        notices: [],
      };
    }),

    addTask: withText('Add Task', "It goes last under Tasks in today's note.", (text) =>
      session.engine.addTask(text),
    ),
    capture: withText('Capture', "It goes first under Captures in today's note.", (text) =>
      session.engine.capture(text),
    ),
    logWork: withText('Log Work', "It goes last under Work Log in today's note.", (text) =>
      session.engine.logWork(text),
    ),
    writeHandoff: withText(
      'Write Hand-off',
      'Agents are shown it, with its date, at their next cold start.',
      (text) => session.engine.writeHandoff(text),
    ),
  };
}
