import { qualifyId } from '../core/address';
import type { SourceStatus } from '../core/answers';
import { groupBy } from '../core/collections';
import { FIRST_DAY, LAST_DAY, type Day } from '../core/day';
import { toTasks, type DayTask } from '../core/lists';
import { type Task, isFinished } from '../core/task';
import { type Filter, parseFilter } from '../query';
import type { DayContext } from './context';
import type { DayView } from './day-view';
import { findRecord, matchesItem } from './matching';
import { listFinishedByDay } from './logbook';
import { listOpenItems } from './open-items';
import { readAll } from './read';
import { Sameness, keepDistinct } from './sameness';

/** Paging says which part of a long result is wanted. */
export interface Paging {
  limit: number;
  offset?: number;
}

export interface FoundTasks {
  tasks: Task[];
  total: number;
  /** A result is truncated if more tasks follow these. */
  truncated: boolean;
  sources: SourceStatus[];
}

/** Finds the tasks of every source that match a filter, best first. A wrong filter is refused. */
export async function find(context: DayContext, text: string, paging: Paging): Promise<FoundTasks> {
  const filter = parseFilter(text, context.clock().day);
  const view = await readAll(context, { since: filter.finishedSince });
  return { ...takePage(findIn(view, filter), paging), sources: view.listStatuses() };
}

export const takePage = (
  tasks: Task[],
  { limit, offset = 0 }: Paging,
): Omit<FoundTasks, 'sources'> => ({
  tasks: tasks.slice(offset, offset + limit),
  total: tasks.length,
  truncated: tasks.length > offset + limit,
});

/** Selects the tasks that match a filter: the open ones by score, and then the finished ones. */
export function findIn(view: DayView, filter: Filter): Task[] {
  const matches = listOpenItems(view).flatMap((each) =>
    matchesItem(view, filter, each) ? showMatchingLine(view, filter, each) : [],
  );
  const pooled = matches.filter(({ list }) => list === 'today' || list === 'inbox');
  const anytime = matches.filter(({ list }) => list === 'anytime' || list === 'old-captures');
  const others = matches.filter(({ list }) => list === undefined);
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
  const matchesAlone = (task: Task): boolean => matchesItem(view, filter, { ...found, task }, []);
  const line = twins.length > 0 && !matchesAlone(found.task) && twins.find(matchesAlone);
  const allIds = [found.task.id, ...(found.allIds ?? [])];
  return line ? { ...found, task: view.withOwner(line, allIds) } : found;
}

/** Finished tasks come newest first, and each once, as the Logbook counts them. Those with no known day come last. */
function findFinished(view: DayView, filter: Filter): Task[] {
  const lines = view.readings
    .flatMap((reading) => reading.tasks().filter(isFinished))
    .map((task) => {
      const { sharedId } = findRecord(view, task);
      return { task, aliases: sharedId ? [qualifyId(sharedId, task.vault)] : [] };
    });
  const sameness = new Sameness(lines);
  // The instances of a repeating task share a 🆔, so only the lines of one day are twins.
  const toKey = (task: Task): string => `${sameness.identify(task.id)} ${findDay(task)}`;
  const twins = groupBy(toTasks(lines.filter(({ aliases }) => aliases.length > 0)), toKey);
  const matches = (task: Task, doneOn = task.doneOn): boolean =>
    matchesItem(view, filter, { task: { ...task, doneOn } }, twins.get(toKey(task)) ?? []);

  // A tick that Freshlist made has a known day even where the line has none.
  const logbook = [...listFinishedByDay(view, FIRST_DAY, LAST_DAY)];
  const dated = logbook.flatMap(([day, tasks]) => tasks.filter((task) => matches(task, day)));
  const logged = new Set(logbook.flatMap(([, tasks]) => tasks.map(({ id }) => id)));
  const found = new Set(dated.map(({ id }) => sameness.identify(id)));
  const undated = keepDistinct(lines.filter(({ task }) => !findDay(task) && !logged.has(task.id)));
  return dated.concat(
    toTasks(undated).filter((task) => !found.has(sameness.identify(task.id)) && matches(task)),
  );
}

const findDay = ({ doneOn, noteDay }: Task): Day => doneOn ?? noteDay ?? '';
