import * as vscode from 'vscode';
import { commandsFor } from '../../changes/actions';
import type { Change } from '../../core/answers';
import type { ProjectSummary } from '../../core/review';
import { isolate } from '../../core/direction';
import { saysTheSame } from '../../core/wording';
import { describeError } from '../../core/refusal';
import { isFinished, type Task } from '../../core/task';
import { count, plainTitle, quoteTitle, shorten, withTime } from '../../core/words';
import { readWording } from '../../markdown/fields/gist';
import { withoutIcons, withoutLinks } from './escape';
import { runCommand, type Session } from './session';

const MESSAGE_MS = 8000;
const LONGEST_TITLE = 60;

/** Says what a write did and to which task, and reads again so that the lists show it. */
export async function announce(session: Session, change: Change): Promise<void> {
  const { message, task, tasks = [], notices } = change;
  const title = tasks.length > 1 ? count(tasks.length, 'task') : task && nameTask(task, message);
  vscode.window.setStatusBarMessage(
    withoutIcons(title ? `${message.replace(/\.$/, '')}: ${title}` : message),
    MESSAGE_MS,
  );
  if (notices.length > 0) void showNotices(change);
  const projects = (await session.readLocal())?.lists.projects ?? [];
  const ended = tasks.filter(isFinished).map((each) => readWording(each.title));
  for (const project of projects)
    if (
      tasks.some(({ vault }) => vault === undefined || vault === project.vault) &&
      project.drift.some(({ kind }) => kind === 'already-done') &&
      ended.some((wording) => saysTheSame(wording, readWording(project.nextAction ?? '')))
    )
      void offerSuccessor(project);
}

/** A time tells namesakes apart, but is left out if the message has just given it. */
function nameTask(task: Task, message: string): string {
  const title = isolate(shorten(plainTitle(task.title), LONGEST_TITLE));
  return task.time && message.includes(task.time) ? title : withTime(task, title);
}

/** Where a postponement has passed deadlines, one button moves them all to its day. */
async function showNotices({ notices, tasks = [], passedDeadlines }: Change): Promise<void> {
  const passed = new Set(passedDeadlines?.ids);
  const late = tasks.filter(
    (task) => passed.has(task.id) && commandsFor(task).some(({ id }) => id === 'setDeadline'),
  );
  const offer = late.length === 1 ? 'Move the Deadline Too' : `Move ${late.length} Deadlines Too`;
  const choice = await vscode.window.showInformationMessage(
    withoutLinks(notices.join(' ')),
    ...(late.length > 0 ? [offer] : []),
  );
  const values = { due: passedDeadlines?.day };
  if (choice) await runCommand('setDeadline', { row: { tasks: late }, values });
}

async function offerSuccessor({ name, vault, successor }: ProjectSummary): Promise<void> {
  const next = successor ? ` Next is ${quoteTitle({ title: successor })}.` : '';
  const choice = await vscode.window.showInformationMessage<
    vscode.MessageItem & { nextAction?: string }
  >(
    withoutLinks(`That was the next action of ${isolate(name)}.${next}`),
    ...(successor ? [{ title: 'Make It the Next Action', nextAction: successor }] : []),
    { title: 'Choose…' },
  );
  const values = { nextAction: choice?.nextAction };
  if (choice) await runCommand('setNextAction', { row: { project: name, vault }, values });
}

/** Logs and shows why an action failed. The lists may have been out of date, so it reads again. */
export function reportFailure(session: Session, action: string, error: unknown): void {
  session.log.error(`${action}: ${describeError(error)}`);
  void vscode.window.showErrorMessage(withoutLinks(describeError(error)));
  void session.refresh('hint');
}

export const tell = (message: string): void =>
  void vscode.window.showInformationMessage(withoutLinks(message));
