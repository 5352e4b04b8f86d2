import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { commandsFor } from '../changes/actions';
import type { Task } from '../core/task';
import { plainTitle, timeInWords } from '../core/words';
import { HEARTBEAT_MS } from './triggers';
import { asLabel } from './window/escape';
import { reportFailure } from './window/feedback';
import { runCommand, type Session } from './window/session';
import { wantsReminders } from './window/settings';
import { reminderInWords } from './window/times';

/** A window without the focus waits this long, so that the one with it notices the time and takes the reminder. */
const YIELD_MS = 2 * HEARTBEAT_MS;

/** Reminds of each timed task when a snapshot first says that its time has come. */
export function registerReminders(session: Session): void {
  let known = new Set<string>();
  session.onDidChange(() => {
    const begun = (wantsReminders() && session.snapshot?.justBegun) || [];
    const hasNews = begun.some((key) => !known.has(key));
    known = new Set(begun);
    if (hasNews) session.runInBackground('reminders', () => remind(session));
  });
}

/** The snapshot was only a hint. The engine reads again, and says which reminders are this window's. */
async function remind(session: Session): Promise<void> {
  if (!vscode.window.state.focused) await sleep(YIELD_MS, undefined, { ref: false });
  if (!wantsReminders() || !session.snapshot) return;
  try {
    const tasks = await session.engine.takeReminders();
    if (tasks.length > 0) void showReminder(tasks);
  } catch (error) {
    reportFailure(session, 'reminder', error);
  }
}

/** The message may be answered hours later. Each command then finds its task again, or refuses. */
async function showReminder(tasks: Task[]): Promise<void> {
  const finishable = tasks.filter((task) => commandsFor(task).some(({ id }) => id === 'finish'));
  const ellipsis = tasks.length > 1 ? '…' : '';
  const [open, finish] = [`Open${ellipsis}`, `Finish${ellipsis}`];
  const choice = await vscode.window.showInformationMessage(
    reminderInWords(tasks),
    open,
    ...(finishable.length > 0 ? [finish] : []),
  );
  if (!choice) return;
  const offered = choice === open ? tasks : finishable;
  const task = tasks.length > 1 ? await pickOne(offered, choice) : offered[0];
  if (task)
    await (choice === open
      ? runCommand('open', { task })
      : runCommand('finish', { row: { task } }));
}

async function pickOne(tasks: Task[], title: string): Promise<Task | undefined> {
  const items = tasks.map((task) => ({
    task,
    label: asLabel(plainTitle(task.title)),
    description: timeInWords(task),
  }));
  return (await vscode.window.showQuickPick(items, { title: title.replace('…', ' Task') }))?.task;
}
