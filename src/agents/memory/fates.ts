// This file works out what has become of a task or a project since an agent was shown it.
import type { NoteAddress } from '../../core/address';
import type { Outdated, SourceStatus } from '../../core/answers';
import { once } from '../../core/once';
import { isFinished, type Task } from '../../core/task';
import { isWithin } from '../../disk/paths';
import type { Reading, SeenTask } from '../../sources/contract/source';
import { isVaultReading } from '../../vault';

export interface Fate {
  /** This is undefined while the task is as it was seen. */
  now: Outdated['now'] | undefined;
  task: Task | undefined;
}

export interface TaskFate extends Fate {
  /** The task was seen under this id, which it may have lost since. */
  id: string;
  /** The agent last heard of the task with this title, and in this note. */
  last: { title: string | undefined; note: NoteAddress | undefined };
}

/** This project has a status that keeps its tasks out of the lists, such as "paused". */
export interface InactiveProject {
  vault: string | undefined;
  name: string;
  path: string | undefined;
  status: string;
}

export const listInactiveProjects = (
  readings: Reading[],
  isWanted: (project: Pick<InactiveProject, 'vault' | 'name'>) => boolean = () => true,
): InactiveProject[] =>
  readings.filter(isVaultReading).flatMap(({ contents: { projects }, status: { vault } }) =>
    projects.all.flatMap(({ name, path }) => {
      const status = isWanted({ vault, name }) ? projects.findInactiveStatus(name) : undefined;
      return status === undefined ? [] : { vault, name, path, status };
    }),
  );

/** Tells fates from one request's readings. A fate is undefined where they cannot tell, as when a source is down. */
export function makeFateFinder(readings: Reading[]): (seen: SeenTask) => Fate | undefined {
  // The id of a to-do or an issue never changes, so such a task is simply looked up.
  const others = once(() => {
    const tasks = readings.flatMap((each) => (isVaultReading(each) ? [] : each.tasks()));
    return new Map(tasks.map((task) => [task.id, task]));
  });
  return (seen) => {
    const reading = readings.find(
      ({ status }) => status.name === seen.source && status.vault === seen.vault,
    );
    if (reading?.status.state !== 'fresh') return undefined;
    const task = isVaultReading(reading) ? reading.current(seen) : others().get(seen.id);
    if (task === 'ambiguous') return { task: undefined, now: 'changed' };
    if (task) return { task, now: nameChange(seen, task) };
    // A source other than a vault lists only recently finished tasks, so this one may just have aged out.
    if (isFinished(seen) && seen.source !== 'vault') return undefined;
    return mayBeUnread(seen, reading.status) ? undefined : { task, now: 'gone' };
  };
}

function nameChange(seen: SeenTask, { status, revision }: Task): Fate['now'] {
  if (status !== seen.status && (status === 'done' || status === 'cancelled')) return status;
  return revision === seen.revision && status === seen.status ? undefined : 'changed';
}

/** A problem with no line is about a whole note or folder, and one with no path about the whole source. */
const mayBeUnread = ({ path }: SeenTask, { problems }: SourceStatus): boolean =>
  problems.some(
    (problem) =>
      problem.line === undefined &&
      (problem.path === undefined || path === undefined || isWithin(path, problem.path)),
  );
