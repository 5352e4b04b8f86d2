import * as vscode from 'vscode';
import { commandsFor } from '../../changes/actions';
import type { Values } from '../../changes/actions/action';
import type { Task } from '../../core/task';
import { count, plainTitle, shorten, withTime } from '../../core/words';
import { asLabel } from '../window/escape';
import { reportFailure, tell } from '../window/feedback';
import type { Session } from '../window/session';
import { runAction } from './actions';
import { pickOne } from './boxes';
import type { Call } from './subject';

interface InboxChoice extends vscode.QuickPickItem {
  /** Without a command, the item stays in the Inbox. */
  command?: string;
  values?: Values;
}

const INBOX_CHOICES: InboxChoice[] = [
  { label: '$(calendar) Today', command: 'doToday' },
  { label: '$(arrow-right) Later…', command: 'postpone' },
  { label: '$(project) Move to…', command: 'moveTo' },
  { label: '$(watch) Waiting', command: 'wait' },
  { label: '$(inbox) Someday', command: 'postpone', values: { when: 'someday' } },
  { label: '$(check) Done', command: 'finish' },
  { label: '$(close) Dismiss', command: 'cancel' },
  { label: '$(close) Dismiss', description: 'to the archive', command: 'archiveNote' },
];

/** Asks about each item of the Inbox once. Each comes from a new read, since an answer changes the rest. */
export async function processInbox(call: Call): Promise<void> {
  const { session, sidebar, dialogue } = call;
  dialogue.isLong = true;
  const seen = new Set<string>();
  /** These items were to follow the last one that was asked about. */
  let expected: Task[] | undefined;
  for (;;) {
    dialogue.wait('Process Inbox');
    const inbox = (await session.readLocal())?.lists.inbox ?? [];
    const left = inbox.filter(({ id }) => !seen.has(id));
    const [task, ...later] = left;
    if (!task) {
      tell(`The Inbox ${inbox.length > 0 ? `keeps ${count(inbox.length, 'item')}` : 'is empty'}.`);
      return;
    }
    // After a refusal, or a change to the Inbox, what was typed ahead was meant for another item.
    if (expected && expected[0]?.id !== task.id) dialogue.putBack();
    expected = later;

    const title = `${withTime(task, asLabel(shorten(plainTitle(task.title), 100)))} (${seen.size + 1} of ${seen.size + left.length})`;
    const choice = await pickOne(
      dialogue,
      { title, placeholder: 'What happens to it? Escape stops.' },
      await choicesFor(session, task),
    );
    if (!choice) return;
    const isSettled =
      !choice.command ||
      (await runAction(call, choice.command, [task], { values: choice.values }).catch(
        (error: unknown) => {
          reportFailure(session, 'processInbox', error);
          return false;
        },
      ));
    if (isSettled) seen.add(task.id);
    sidebar.hold.end();
  }
}

async function choicesFor(session: Session, task: Task): Promise<InboxChoice[]> {
  const { suggested } = await session.engine.suggestPlaces(task);
  const label = `$(sparkle) Move to ${asLabel(suggested ?? '')}`;
  const filing = suggested ? [{ label, command: 'moveTo', values: { target: suggested } }] : [];
  const offered = commandsFor(task).map(({ id }) => id);
  return [
    ...[...filing, ...INBOX_CHOICES].filter(({ command = '' }) => offered.includes(command)),
    { label: '$(debug-step-over) Skip' },
  ];
}
