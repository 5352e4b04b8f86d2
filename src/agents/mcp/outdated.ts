// This file records what an answer shows, and calls back what has gone stale since an earlier one.
import type { App } from '../../app/app';
import type { Outdated } from '../../core/answers';
import { isDay } from '../../core/day';
import { once } from '../../core/once';
import type { Task } from '../../core/task';
import { chooseVault } from '../../day/context';
import { readSource } from '../../day/read';
import type { Reading } from '../../sources/contract/source';
import {
  addressNotes,
  findNoteFile,
  makeAddressFinder,
  makeExclusionTest,
} from '../memory/addresses';
import { listInactiveProjects, type InactiveProject } from '../memory/fates';
import { PROJECT_FIELDS } from '../memory/projects';
import type { Seen } from '../memory/seen';
import type { Caller } from './callers';
import { describeCheck, listSuspects, mayHaveChanged } from './suspicion';
import type { Answer } from './tool';

/**
 * Returns what somebody else has changed of all that was seen before `askedAt`, each change once.
 * `given` has the readings that the call made, if it made any.
 */
export async function takeOutdated(
  app: App,
  caller: Caller,
  given: Reading[] | undefined,
  askedAt: number,
): Promise<Outdated[]> {
  // A write that is on the disk, and not yet in the record, would pass for somebody else's. Its own answer tells the rest.
  if (caller.writing > 0) return [];
  const readings = given ?? (await readSuspects(app, caller));
  if (caller.writing > 0) return [];
  const { seen } = caller;
  const tasks = takeTasks(app, seen, readings, askedAt);
  const inactive = seen.projects.isEmpty ? [] : listInactiveProjects(readings);
  const projects = seen.projects.selectUntold(inactive, askedAt);
  for (const project of projects) seen.projects.markAsTold(project);
  caller.lastCheck = describeCheck(app, readings) ?? caller.lastCheck;
  return [...tasks, ...(await takeNotes(app, caller)), ...projects.map(describeProject)];
}

async function takeNotes({ vaults }: App, caller: Caller): Promise<Outdated[]> {
  const since = caller.notesCheckedAt;
  caller.notesCheckedAt = Date.now();
  const findAddress = makeAddressFinder(vaults, caller.addresses);
  const changed = await caller.notes.takeChanged(
    (file) => mayHaveChanged(file, since) && findAddress(file) !== undefined,
  );
  return addressNotes(changed, findAddress).map(({ vault, path, now }) => ({ vault, path, now }));
}

const readSuspects = (app: App, { seen, lastCheck }: Caller): Promise<Reading[]> =>
  Promise.all(
    listSuspects(app, seen, lastCheck).map((source) =>
      app.shared.run(`call back ${source.id}`, () => readSource(source, { clock: app.clock() })),
    ),
  );

function takeTasks(app: App, { tasks }: Seen, readings: Reading[], askedAt: number): Outdated[] {
  const isExcluded = makeExclusionTest();
  const vaults = once(() => new Map(tasks.listTold().map(([id, { vault }]) => [id, vault])));
  // A task may be gone because its note has been excluded, and its title is then not repeated.
  const recallTitle = (id: string): string | undefined => {
    const { title, path } = tasks.findDetails(id) ?? {};
    return path && isExcluded(chooseVault(app, vaults().get(id)).root, path) ? undefined : title;
  };
  return tasks.findFates(readings, askedAt).flatMap((fate) => {
    const { id, now, task } = fate;
    const entry = now ? { id, title: task?.title ?? recallTitle(id), now } : [];
    tasks.markAsTold(fate);
    return entry;
  });
}

const describeProject = ({ name, vault, path, status }: InactiveProject): Outdated => ({
  project: name,
  vault,
  path,
  status,
  now: /^\W*cancel/i.test(status) ? 'cancelled' : 'changed',
});

/** Records the tasks and projects that an answer shows, and returns the tasks. */
export function recordLists(seen: Seen, answer: Answer, readings: Reading[] | undefined): Task[] {
  const { value, projects = [], projectFields = PROJECT_FIELDS } = answer;
  const tasks = collectTasks(value, []);
  for (const task of tasks) seen.tasks.record(task);
  if (readings) {
    const ofTasks = tasks.flatMap(({ source, vault, project: name }) =>
      source === 'vault' && name ? { vault, name } : [],
    );
    seen.projects.recordNamed([...projects, ...ofTasks], () => listInactiveProjects(readings));
  }
  for (const project of projects) {
    // A date that does not parse is passed through as words, and is no deadline.
    const shown = { ...project, due: project.due && isDay(project.due) ? project.due : undefined };
    const fields = projectFields.map((field) => [field, shown[field] ?? undefined] as const);
    seen.projects.record(project, Object.fromEntries(fields));
    // A project that is asked for by name may be paused already.
    if (project.status) seen.projects.markAsTold({ ...project, status: project.status });
  }
  return tasks;
}

/** Finds the tasks in a result of any shape, so that no tool can forget to name those that it shows. */
function collectTasks(value: unknown, tasks: Task[]): Task[] {
  if (typeof value !== 'object' || value === null) return tasks;
  if ('revision' in value && 'source' in value) tasks.push(value as Task);
  else for (const part of Object.values(value)) collectTasks(part, tasks);
  return tasks;
}

/** The answer's read began after `startedAt`, so a change since then may not be in it. */
export function recordNotes(app: App, caller: Caller, answer: Answer, startedAt: number): void {
  for (const { vault, path, body, wholeText } of answer.notes ?? []) {
    const file = findNoteFile(chooseVault(app, vault).root, path);
    caller.notes.recordShown(file, wholeText, body.content);
    caller.addresses.set(file, { vault, path });
    caller.notesCheckedAt = Math.min(caller.notesCheckedAt, startedAt);
  }
}
