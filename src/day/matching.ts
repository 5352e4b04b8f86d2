// Matches a filter against whole tasks, since one task can be written on several lines.
import { groupBy } from '../core/collections';
import type { AnytimeItem, Candidate } from '../core/lists';
import type { Task } from '../core/task';
import { type Filter, type Standing, type TaskRecord, recordOfTask } from '../query';
import { isVaultReading } from '../vault';
import { upcomingOf } from './anytime';
import { type ReadResult, markFinder } from './read-result';

/** Tests a task that is in this list, together with the other lines that stand for it. */
export type Matcher = (task: Task, list?: Standing['list'], twins?: Task[]) => boolean;

export function matcherOf(readResult: ReadResult, filter: Filter): Matcher {
  const searchable = readResult.readings.find(isVaultReading)?.searchable();
  const marksOf = markFinder(readResult);
  const upcoming = new Set(upcomingOf(readResult).map(({ id }) => id));
  const recordOf = (task: Task): TaskRecord => searchable?.recordOf(task.id) ?? recordOfTask(task);
  return (task, list, twins = []) =>
    filter.matches(
      {
        ...recordOf(task),
        task,
        standing: { list, isUpcoming: upcoming.has(task.id), marks: marksOf(task) },
      },
      twins.map(recordOf),
    );
}

/** The list that the filter sees an item of Anytime in. */
export const nameList = ({ isOldCapture }: AnytimeItem): Standing['list'] =>
  isOldCapture ? 'old-captures' : 'anytime';

export interface Twins {
  /** Its id, its 🆔 and what it links to. Candidates that share one are the same task. */
  namesOf(candidate: Candidate): string[];
  /** The other open lines that stand for it. A copy that was rolled over is not one. */
  of(candidate: Candidate): Task[];
}

export function twinsIn({ readings, clock }: ReadResult): Twins {
  const lines = readings.flatMap((reading) => reading.lists(clock.day).aliased?.() ?? []);
  const aliasesById = new Map(lines.map(({ task, aliases }) => [task.id, aliases]));
  const byAlias = groupBy(
    lines.flatMap(({ task, aliases = [] }) => aliases.map((alias) => ({ alias, task }))),
    ({ alias }) => alias,
  );
  const namesOf = ({ task, aliases }: Candidate): string[] => [
    task.id,
    ...(aliases ?? aliasesById.get(task.id) ?? []),
  ];
  return {
    namesOf,
    of: (candidate) =>
      namesOf(candidate)
        .flatMap((name) => byAlias.get(name) ?? [])
        .flatMap(({ task }) => (task.id === candidate.task.id ? [] : task)),
  };
}
