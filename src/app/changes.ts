import type { Change } from '../core/answers';
import type { Day } from '../core/day';
import { Refusal, messageOf } from '../core/refusal';
import { SHORTEST_ID, answersTo, type NewStatus, type Priority } from '../core/task';
import { WHEN_EXAMPLES, parseWhen } from '../core/when';
import { shorten } from '../core/words';
import type { Addition } from '../markdown/additions';
import type { Edit } from '../markdown/edits';
import type { StatusChange } from '../sources/source';
import * as daily from '../sources/vault/additions';
import * as configure from '../sources/vault/configure';
import { couldBeVaultId } from '../sources/vault/tasks';
import { vaultOf, type App } from './app';

/** Finishes, cancels or reopens a task of any source, and brings its claim into line. */
export async function setStatus(app: App, id: string, status: NewStatus): Promise<Change> {
  const { sameAs, ...change } = await askSources(app, id, status);
  // A Logseq repeater is still open afterwards, as a new task that nobody has done yet.
  const tasks =
    change.task.status === status || status === 'open'
      ? [change.task, ...sameAs]
      : sameAs.filter(({ id }) => id !== change.task.id);
  return withClaimUpdated(change, app.claims.follow(tasks, status));
}

async function withClaimUpdated(change: Change, update: Promise<void>): Promise<Change> {
  try {
    await update;
  } catch (error) {
    change.notices.push(
      `The change is made, but its claim could not be updated. ${messageOf(error)}`,
    );
  }
  return change;
}

async function askSources(app: App, id: string, status: NewStatus): Promise<StatusChange> {
  const clock = app.clock();
  for (const source of app.sources) {
    const change = await source.setStatus(id, status, clock);
    if (change) return change;
  }
  throw noSuchTask(id);
}

export async function postpone(app: App, id: string, when: string): Promise<Change> {
  const { day: today } = app.clock();
  const day = dayMeant(when, today);
  if (day < today) throw new Refusal(`${day} has passed. Choose today or a later day.`);
  return editTask(app, id, { postponeTo: day });
}

export const setPriority = (
  app: App,
  id: string,
  priority: Priority | undefined,
): Promise<Change> => editTask(app, id, { priority });

async function editTask(app: App, id: string, edit: Edit): Promise<Change> {
  if (!couldBeVaultId(id))
    throw new Refusal(
      `No task in a note has the id ${shorten(id, 60)}. A to-do or an issue cannot be postponed or given a priority here.`,
    );
  const result = await vaultOf(app).change(id, edit, app.clock());
  if (!result) throw noSuchTask(id);
  const { changed, message, task, notices } = result;
  const change = { changed, message, task, notices };
  // A recurring task's id has its date in it, and a new date must not free it for a second owner.
  return answersTo(task.id, id) ? change : withClaimUpdated(change, app.claims.move(id, task));
}

export const addTask = (app: App, text: string, due?: string): Promise<Change> =>
  addToToday(app, {
    section: 'tasks',
    text,
    due: due ? dayMeant(due, app.clock().day) : undefined,
  });

export const capture = (app: App, text: string): Promise<Change> =>
  addToToday(app, { section: 'captures', text });

export const logWork = (app: App, text: string): Promise<Change> =>
  addToToday(app, { section: 'workLog', text });

async function addToToday(app: App, addition: Addition): Promise<Change> {
  const vault = vaultOf(app);
  return daily.addToDailyNote(await vault.visit(), addition, app.clock(), vault.writer);
}

export async function createTodaysNote(app: App): Promise<Change> {
  const vault = vaultOf(app);
  return daily.createDailyNote(await vault.visit(), app.clock(), vault.writer);
}

export async function excludeFolder(app: App, folder: string): Promise<Change> {
  const vault = vaultOf(app);
  return configure.excludeFolder(await vault.visit(), folder, vault.writer);
}

export function createConfiguration(app: App): Promise<Change> {
  const { root, writer } = vaultOf(app);
  return configure.createConfiguration(root, writer);
}

function dayMeant(when: string, today: Day): Day {
  const day = parseWhen(when, today);
  if (!day)
    throw new Refusal(
      `"${shorten(when, 60)}" is not a day that Freshlist knows. Try ${WHEN_EXAMPLES}.`,
    );
  return day;
}

function noSuchTask(id: string): Refusal {
  const cause =
    id.length < SHORTEST_ID
      ? `Give at least ${SHORTEST_ID} of its characters.`
      : 'It may have been reworded, moved or deleted since it was listed.';
  return new Refusal(`No task has the id ${shorten(id, 60)}. ${cause} Nothing was written.`);
}
