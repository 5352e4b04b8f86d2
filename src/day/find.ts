import type { SourceStatus } from '../core/answers';
import { groupBy } from '../core/collections';
import { FIRST_DAY, LAST_DAY, compareDays } from '../core/day';
import { type Candidate, tasksOf } from '../core/lists';
import { type Task, isFinished, isOpen } from '../core/task';
import { type Filter, type Standing, parseFilter } from '../query';
import { isVaultReading } from '../vault';
import { anytimeOf, upcomingOf } from './anytime';
import type { DayContext } from './context';
import { finishedByDay, readSince } from './logbook';
import { type Matcher, matcherOf, nameList, twinsIn } from './matching';
import { type ReadResult, inContextOf, poolOf, rankPool, statusesOf } from './read-result';

/** Which part of a long result is wanted. */
export interface Paging {
  limit: number;
  offset?: number;
}

export interface FoundTasks {
  tasks: Task[];
  total: number;
  /** Whether more tasks follow these. */
  truncated: boolean;
  sources: SourceStatus[];
}

/** The tasks of every source that match a filter, best first. A wrong filter is refused. */
export async function find(context: DayContext, text: string, paging: Paging): Promise<FoundTasks> {
  const filter = parseFilter(text, context.clock().day);
  const readResult = await readSince(context, filter.finishedSince);
  return { ...pageOf(findIn(readResult, filter), paging), sources: statusesOf(readResult) };
}

export const pageOf = (
  tasks: Task[],
  { limit, offset = 0 }: Paging,
): Omit<FoundTasks, 'sources'> => ({
  tasks: tasks.slice(offset, offset + limit),
  total: tasks.length,
  truncated: tasks.length > offset + limit,
});

/** The same, from a read that has been made. */
export function findIn(readResult: ReadResult, filter: Filter): Task[] {
  const pool = poolOf(readResult);
  const inContext = inContextOf(readResult);
  const matches = matcherOf(readResult, filter);
  const twins = twinsIn(readResult);
  const seen = new Set<string>();
  // A task can be in Today and in Upcoming at once. The first list that has it decides.
  const matching = (candidates: Candidate[], list?: Standing['list']): Candidate[] =>
    candidates.flatMap((candidate) => {
      const { task, allIds = [] } = candidate;
      const names = isOpen(task) ? twins.namesOf(candidate) : [task.id];
      if (names.some((name) => seen.has(name))) return [];
      for (const name of names) seen.add(name);
      const others = twins.of(candidate);
      if (!matches(task, list, others)) return [];
      // The line that is shown is one that has what was asked for.
      const line =
        others.length > 0 && !matches(task, list) && others.find((each) => matches(each, list));
      return line
        ? inContext({ ...candidate, task: line, allIds: [task.id, ...allIds] })
        : candidate;
    });

  const today = matching(pool.today, 'today');
  const inbox = matching(pool.inbox, 'inbox');
  for (const { task, reason } of pool.omitted)
    if (reason === 'superseded' || reason === 'logbook') seen.add(task.id);
  const anytime = anytimeOf(readResult).flatMap((item) =>
    matching([inContext(item.candidate())], nameList(item)),
  );
  const markers = readResult.readings.flatMap(
    (reading) => reading.lists(readResult.clock.day).markers?.() ?? [],
  );
  const others = matching(
    [...tasksOf(pool.omitted), ...upcomingOf(readResult), ...markers].map((task) =>
      inContext({ task }),
    ),
  );
  // At an equal score, what is in a list of today's comes first. Icon bullets come after all work.
  const open = [
    ...rankPool(readResult, { today, inbox }),
    ...rankPool(readResult, { today: [...others, ...anytime], inbox: [] }),
  ]
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate.task)
    .sort((a, b) => Number(a.marker ?? false) - Number(b.marker ?? false));
  return filter.includesFinished ? open.concat(findFinished(readResult, matches)) : open;
}

/** Newest first, and each once, as the Logbook counts them. Those with no known day come last. */
function findFinished(readResult: ReadResult, matches: Matcher): Task[] {
  const searchable = readResult.readings.find(isVaultReading)?.searchable();
  const sharedIdOf = ({ id }: Task): string => searchable?.recordOf(id)?.sharedId ?? '';
  const dayOf = ({ doneOn, noteDay }: Task): string => doneOn ?? noteDay ?? '';
  const keyOf = (task: Task): string => `${sharedIdOf(task)} ${dayOf(task)}`;
  const all = readResult.readings.flatMap((reading) => reading.tasks().filter(isFinished));
  const twins = groupBy(all.filter(sharedIdOf), keyOf);
  // A tick that Freshlist made has a known day even where the line has none.
  const dated = [...finishedByDay(readResult, FIRST_DAY, LAST_DAY)]
    .sort(([a], [b]) => compareDays(b, a))
    .flatMap(([day, tasks]) => tasks.map((task) => ({ task, day })));
  const found = dated
    .filter(({ task, day }) => matches({ ...task, doneOn: day }, undefined, twins.get(keyOf(task))))
    .map(({ task }) => task);

  const datedIds = new Set(dated.map(({ task }) => task.id));
  const taken = new Set(found.map(sharedIdOf));
  for (const task of all) {
    const sharedId = sharedIdOf(task);
    if (dayOf(task) || datedIds.has(task.id) || (sharedId && taken.has(sharedId))) continue;
    taken.add(sharedId);
    if (matches(task, undefined, twins.get(keyOf(task)))) found.push(task);
  }
  return found;
}
