import type { SourceStatus } from '../core/answers';
import { groupBy } from '../core/collections';
import { FIRST_DAY, LAST_DAY, compareDays } from '../core/day';
import { tasksOf, type DayTask } from '../core/lists';
import { type Task, isFinished, isOpen } from '../core/task';
import { type Filter, parseFilter } from '../query';
import type { DayContext } from './context';
import type { DayView } from './day-view';
import { finishedByDay } from './logbook';
import { readAll } from './read';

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
  const view = await readAll(context, filter.finishedSince);
  return { ...pageOf(findIn(view, filter), paging), sources: view.listStatuses() };
}

export const pageOf = (
  tasks: Task[],
  { limit, offset = 0 }: Paging,
): Omit<FoundTasks, 'sources'> => ({
  tasks: tasks.slice(offset, offset + limit),
  total: tasks.length,
  truncated: tasks.length > offset + limit,
});

/** Selects the tasks that match a filter: the open ones by score, and then the finished ones. */
export function findIn(view: DayView, filter: Filter): Task[] {
  const { today, inbox, omitted } = view.pool();
  const seen = new Set<string>();
  // A task can be in Today and in Upcoming at once. The first list that has it decides.
  const keepMatches = (tasks: DayTask[]): DayTask[] =>
    tasks.flatMap((each) => {
      const key = isOpen(each.task) ? view.sameness().identify(each) : each.task.id;
      if (seen.has(key)) return [];
      seen.add(key);
      return view.matches(filter, each) ? showMatchingLine(view, filter, each) : [];
    });

  const pooled = keepMatches([...today, ...inbox]);
  const anytime = keepMatches(view.anytime().map((item) => view.expand(item)));
  const repeated = new Set(
    omitted.flatMap(({ task, reason }) =>
      reason === 'superseded' || reason === 'logbook' ? task.id : [],
    ),
  );
  const markers = view.sourceLists().flatMap((lists) => lists.markers?.() ?? []);
  const others = keepMatches(
    [...tasksOf([...omitted, ...view.upcoming()]), ...markers].flatMap((task) =>
      repeated.has(task.id) ? [] : { task: view.withOwner(task) },
    ),
  );
  // At an equal score, what is in a list of today's comes first. Icon bullets come after all work.
  const open = [...view.rank(pooled), ...view.rank([...others, ...anytime])]
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate.task)
    .sort((a, b) => Number(a.marker ?? false) - Number(b.marker ?? false));
  return filter.includesFinished ? open.concat(findFinished(view, filter)) : open;
}

/** Of an item's lines, the one that is shown is one that has what was asked for. */
function showMatchingLine(view: DayView, filter: Filter, found: DayTask): DayTask {
  const twins = view.listTwins(found);
  const matchesAlone = (task: Task): boolean => view.matches(filter, { ...found, task }, []);
  const line = twins.length > 0 && !matchesAlone(found.task) && twins.find(matchesAlone);
  const allIds = [found.task.id, ...(found.allIds ?? [])];
  return line ? { ...found, task: view.withOwner(line, allIds) } : found;
}

/** Finished tasks come newest first, and each once, as the Logbook counts them. Those with no known day come last. */
function findFinished(view: DayView, filter: Filter): Task[] {
  const sharedIdOf = (task: Task): string => {
    const { sharedId } = view.findRecord(task);
    return sharedId ? `${sharedId} ${task.vault ?? ''}` : '';
  };
  const dayOf = ({ doneOn, noteDay }: Task): string => doneOn ?? noteDay ?? '';
  const keyOf = (task: Task): string => `${sharedIdOf(task)} ${dayOf(task)}`;
  const all = view.readings.flatMap((reading) => reading.tasks().filter(isFinished));
  const twins = groupBy(all.filter(sharedIdOf), keyOf);
  const matches = (task: Task, doneOn = task.doneOn): boolean =>
    view.matches(filter, { task: { ...task, doneOn } }, twins.get(keyOf(task)) ?? []);
  // A tick that Freshlist made has a known day even where the line has none.
  const dated = [...finishedByDay(view, FIRST_DAY, LAST_DAY)]
    .sort(([a], [b]) => compareDays(b, a))
    .flatMap(([day, tasks]) => tasks.map((task) => ({ task, day })));
  const found = dated.filter(({ task, day }) => matches(task, day)).map(({ task }) => task);

  const datedIds = new Set(dated.map(({ task }) => task.id));
  const taken = new Set(found.map(sharedIdOf));
  for (const task of all) {
    const sharedId = sharedIdOf(task);
    if (dayOf(task) || datedIds.has(task.id) || (sharedId && taken.has(sharedId))) continue;
    taken.add(sharedId);
    if (matches(task)) found.push(task);
  }
  return found;
}
