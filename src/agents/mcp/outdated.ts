// This file records what an answer shows, and finds what has gone stale since an earlier answer.
import type { App } from '../../app/app';
import { toSourceId } from '../../core/address';
import type { Outdated } from '../../core/answers';
import { isDay } from '../../core/day';
import type { Task } from '../../core/task';
import { chooseVault } from '../../day/context';
import { readSource } from '../../day/read';
import type { Reading } from '../../sources/contract/source';
import { addressNotes, findNoteFile, makeAddressFinder, titleFates } from '../memory/addresses';
import { listInactiveProjects, type InactiveProject } from '../memory/fates';
import { nameProjects, PROJECT_FIELDS } from '../memory/projects';
import type { Seen } from '../memory/seen';
import type { Caller } from './callers';
import { describeCheck, mayHaveChanged, selectSuspects } from './suspicion';
import type { Answer } from './tool';

/** This is what one call has at hand. */
export interface CallFacts {
  /** The call began at this time of the record's clock. */
  askedAt: number;
  readings: Reading[];
  /** The answer shows these tasks, which are here by id. */
  tasks: Map<string, Task>;
}

/** Returns what somebody else has changed of all that was seen before the call, each change once. */
export async function takeOutdated(
  app: App,
  caller: Caller,
  { askedAt, readings: given, tasks }: CallFacts,
): Promise<Outdated[]> {
  // A write that is on the disk, and not yet in the record, would pass for somebody else's. So the news waits
  // for that write's own answer. A write may also begin during the read, which is why this is asked twice.
  if (caller.writing > 0) return [];
  const readings = [...given, ...(await readSuspects(app, caller, given))];
  if (caller.writing > 0) return [];
  const { seen, comparedUpTo } = caller;
  const seenAfter = Math.min(...readings.map((each) => comparedUpTo.get(each) ?? 0));
  for (const each of readings) comparedUpTo.set(each, Math.max(seenAfter, askedAt));
  const fates = seen.tasks.findFates(readings, tasks, { seenAfter, askedAt });
  for (const fate of fates) seen.tasks.markAsTold(fate);
  const inactive = seen.projects.isEmpty
    ? []
    : listInactiveProjects(readings, (project) => seen.projects.has(project));
  const projects = seen.projects.selectUntold(inactive, askedAt);
  for (const project of projects) seen.projects.markAsTold(project);
  caller.lastCheck = describeCheck(app, readings) ?? caller.lastCheck;
  return [
    ...titleFates(fates, app.vaults).flatMap(({ id, title, now }) =>
      now ? { id, title, now } : [],
    ),
    ...(await takeNotes(app, caller)),
    ...projects.map(describeProject),
  ];
}

async function takeNotes({ vaults }: App, caller: Caller): Promise<Outdated[]> {
  const since = caller.notesCheckedAt;
  caller.notesCheckedAt = Date.now();
  const findAddress = makeAddressFinder(vaults, caller.addresses);
  const changed = await caller.notes.takeChangedUnquoted(
    (file) => mayHaveChanged(file, since) && findAddress(file) !== undefined,
  );
  return addressNotes(changed, findAddress).map(({ vault, path, now }) => ({ vault, path, now }));
}

function readSuspects(app: App, { seen, lastCheck }: Caller, given: Reading[]): Promise<Reading[]> {
  const read = new Set(given.map(({ status }) => toSourceId(status.name, status.vault)));
  const unread = app.sources.filter(({ id }) => !read.has(id));
  return Promise.all(
    selectSuspects(app, unread, seen, lastCheck).map((source) =>
      app.shared.run(`call back ${source.id}`, () => readSource(source, { clock: app.clock() })),
    ),
  );
}

const describeProject = ({ name, vault, path, status }: InactiveProject): Outdated => ({
  project: name,
  vault,
  path,
  status,
  now: /^\W*cancel/i.test(status) ? 'cancelled' : 'changed',
});

/** Records the projects that an answer shows, also by way of its tasks. */
export function recordProjects(seen: Seen, answer: Answer, { readings, tasks }: CallFacts): void {
  const { projects = [], projectFields = PROJECT_FIELDS } = answer;
  const withoutStatus = [
    ...projects.filter(({ status }) => !status),
    ...nameProjects([...tasks.values()]),
  ];
  if (readings.length > 0)
    seen.projects.recordNamed(withoutStatus, () => listInactiveProjects(readings));
  for (const project of projects) {
    // A date that does not parse is passed through as words, and is no deadline.
    const shown = { ...project, due: project.due && isDay(project.due) ? project.due : undefined };
    const fields = projectFields.map((field) => [field, shown[field] ?? undefined] as const);
    seen.projects.record(project, Object.fromEntries(fields));
    // A project that is asked for by name may be paused already.
    if (project.status) seen.projects.markAsTold({ ...project, status: project.status });
  }
}

/** Finds the tasks in a result of any shape, so that no tool can forget to name those that it shows. */
export function collectTasks(value: unknown, tasks = new Map<string, Task>()): Map<string, Task> {
  if (typeof value !== 'object' || value === null) return tasks;
  if ('revision' in value && 'source' in value) tasks.set((value as Task).id, value as Task);
  else for (const part of Object.values(value)) collectTasks(part, tasks);
  return tasks;
}

/** Records the notes that an answer shows. Its read began after `startedAt`, so a change since then may not be in it. */
export function recordNotes(app: App, caller: Caller, answer: Answer, startedAt: number): void {
  for (const { vault, path, body, wholeText } of answer.notes ?? []) {
    const { root } = chooseVault(app, vault);
    const file = findNoteFile(root, path);
    caller.notes.recordShown(file, wholeText, body.content);
    if ('recordLocation' in caller.notes) caller.notes.recordLocation(file, root, path);
    caller.addresses.set(file, { vault, path });
    caller.notesCheckedAt = Math.min(caller.notesCheckedAt, startedAt);
  }
}
