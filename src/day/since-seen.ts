// What has become of a task since somebody was shown it.
import type { Outdated, SourceStatus } from '../core/answers';
import { once } from '../core/once';
import { isFinished, type Task } from '../core/task';
import { isWithin } from '../disk/paths';
import type { Reading, SeenTask } from '../sources/contract/source';

export interface Fate {
  /** Undefined while it is as it was seen. */
  now: Outdated['now'] | undefined;
  task: Task | undefined;
}

/** Builds the function that gives a task's fate, or undefined where these readings cannot tell. */
export function fateFinder(readings: Reading[]): (seen: SeenTask) => Fate | undefined {
  const finders = new Map(
    readings
      .filter(({ status }) => status.state === 'fresh')
      .map((reading) => [reading.status.name, finderIn(reading)]),
  );
  return (seen) => finders.get(seen.source)?.(seen);
}

function finderIn(reading: Reading): (seen: SeenTask) => Fate | undefined {
  const byId = once(() => new Map(reading.tasks().map((task) => [task.id, task])));
  return (seen) => {
    const task = reading.current ? reading.current(seen) : byId().get(seen.id);
    if (task === 'ambiguous') return { task: undefined, now: 'changed' };
    if (task) return { task, now: changeOf(seen, task) };
    // A source other than the vault is only read so far back.
    if (isFinished(seen) && seen.path === undefined) return undefined;
    return mayBeUnread(seen, reading.status) ? undefined : { task, now: 'gone' };
  };
}

function changeOf(seen: SeenTask, { status, revision }: Task): Fate['now'] {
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
