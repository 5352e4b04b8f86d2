// The open tasks that no other list holds. Each function is a pure selection from a read.
import type { Briefing } from '../core/answers';
import { distinctItems, talliesOf } from '../core/anytime';
import { groupBy } from '../core/collections';
import { compareDays } from '../core/day';
import type { Deferral } from '../core/edit';
import {
  mergeLists,
  tasksOf,
  type AnytimeItem,
  type AnytimeTally,
  type Reason,
} from '../core/lists';
import { buildPool } from '../core/pool';
import { saysTheSame } from '../core/wording';
import { reasonsFor, scoreOf, toSuggestion, type Ranked, type Suggestion } from '../core/rank';
import { upcomingDay, type Task } from '../core/task';
import { readWording } from '../markdown/fields/gist';
import type { DayLists } from '../sources/contract/source';
import { isVaultReading, type Project } from '../vault';
import { followClaims, withOwner } from './owners';
import { finishedLinkFinder } from './links';
import { inContextOf, markedIn, overviewOf, takenAs, type ReadResult } from './read-result';

/** Every source's Upcoming, soonest first. */
export function upcomingOf({ readings, clock: { day } }: ReadResult): Task[] {
  const isOutdated = finishedLinkFinder(readings, day);
  return readings
    .flatMap((reading) => reading.lists(day).upcoming ?? [])
    .filter((task) => !isOutdated(task))
    .sort((a, b) => compareDays(upcomingDay(a, day) ?? '', upcomingDay(b, day) ?? ''));
}

function distinctIn<Item extends AnytimeItem | AnytimeTally>(
  { readings, clock }: ReadResult,
  itemsOf: (lists: DayLists) => Item[],
): Item[] {
  const lists = readings.map((reading) => reading.lists(clock.day));
  return distinctItems(
    ([] as Item[]).concat(...lists.map(itemsOf)),
    mergeLists(lists),
    lists.flatMap(({ upcoming = [] }) => upcoming),
  );
}

export const anytimeOf = (readResult: ReadResult): AnytimeItem[] =>
  distinctIn(readResult, (lists) => lists.anytime?.() ?? []);

/** The size of Anytime, and how much of it is in daily notes that are too old to carry over. */
export function countAnytime(
  readResult: ReadResult,
): Pick<Briefing, 'anytime' | 'tooOld' | 'oldCaptures'> {
  const tallies = distinctIn(
    readResult,
    (lists) => lists.anytimeTallies ?? talliesOf(lists.anytime?.() ?? []),
  );
  const sumOf = (some: AnytimeTally[]): number => some.reduce((sum, { size }) => sum + size, 0);
  return {
    anytime: sumOf(tallies),
    tooOld: sumOf(tallies.filter(({ isTooOld }) => isTooOld)),
    oldCaptures: sumOf(tallies.filter(({ isOldCapture }) => isOldCapture)),
  };
}

/** The captures that have aged out of the Inbox, the latest day's first. */
export function listOldCaptures(readResult: ReadResult): Task[] {
  const inContext = inContextOf(readResult);
  return anytimeOf(readResult)
    .flatMap((item) => (item.isOldCapture ? inContext(item.candidate()).task : []))
    .sort((a, b) => compareDays(b.noteDay ?? '', a.noteDay ?? ''));
}

/** Builds the function that says why an item is never offered, counting its project's status too. */
export function holdFinder(
  readResult: ReadResult,
): (item: Pick<AnytimeItem, 'hold' | 'path' | 'project'>) => Reason | undefined {
  const { projects } = overviewOf(readResult);
  const inactive = new Set(projects.filter(({ isActive }) => !isActive).map(({ name }) => name));
  return ({ hold, path, project = '' }) =>
    hold ?? (path !== undefined && inactive.has(project) ? 'inactive-project' : undefined);
}

/**
 * The tasks of Anytime that may be offered and that nobody holds: this week's and month's, the next actions of active projects,
 * then the rest by urgency. Each task is made only when the caller gets that far.
 */
function* anytimeOffers(readResult: ReadResult): Generator<Ranked> {
  const items = anytimeOf(readResult);
  if (items.length === 0) return;
  const holdOf = holdFinder(readResult);
  const free = items.filter((item) => !holdOf(item));
  const nextActions = nextActionsAmong(free, overviewOf(readResult).projects);
  const inContext = inContextOf(readResult);
  const weighed = free
    .map((item) => {
      const reasons = reasonsFor({ task: item.facts }, readResult.clock);
      return { item, reasons, score: scoreOf(reasons), isNext: nextActions.has(item) };
    })
    .sort(
      (a, b) =>
        leadOf(b.item) - leadOf(a.item) || Number(b.isNext) - Number(a.isNext) || b.score - a.score,
    );
  for (const { item, reasons, score, isNext } of weighed) {
    const candidate = inContext(item.candidate());
    const why = item.period
      ? `in this ${item.period}'s note`
      : isNext
        ? "its project's next action"
        : 'in Anytime';
    if (!takenAs(candidate.task) && !candidate.isStep)
      yield { candidate, score, reasons: [{ points: 0, why }, ...reasons] };
  }
}

const leadOf = ({ period }: AnytimeItem): number =>
  period === 'week' ? 2 : Number(period === 'month');

/** For each project, the task that its `next-action` names, or else the first of its note. */
function nextActionsAmong(items: AnytimeItem[], projects: Project[]): Set<AnytimeItem> {
  const byProject = groupBy(
    items.filter(({ path, project }) => path && project),
    ({ project }) => project,
  );
  return new Set(
    projects.flatMap(({ name, path, note }) => {
      const named = note.nextActionWording;
      const isNext = (item: AnytimeItem): boolean =>
        named ? saysTheSame(named, readWording(item.facts.title)) : item.path === path;
      return byProject.get(name)?.find(isNext) ?? [];
    }),
  );
}

/** The best of Anytime, for the places that the pool could not fill. */
export function fallbackOf(readResult: ReadResult, places: number): Suggestion[] {
  const fallback: Suggestion[] = [];
  if (places <= 0) return fallback;
  for (const ranked of anytimeOffers(readResult))
    if (fallback.push(toSuggestion(ranked)) === places) break;
  return fallback;
}

/** The open tasks in a vault project's note and folder, whichever list they are in, by path and line. */
export function projectTasks({ readings, owners }: ReadResult, name: string): Task[] {
  const followed = followClaims(owners, readings);
  const tasks = readings.find(isVaultReading)?.openByProject().get(name)?.tasks() ?? [];
  return tasks.map((task) => withOwner(task, followed));
}

/** What is waiting, or kept for someday, in whichever list it is, and each once. */
export function deferredTasks(readResult: ReadResult, as: Deferral): Task[] {
  const holdOf = holdFinder(readResult);
  const isOutdated = finishedLinkFinder(readResult.readings, readResult.clock.day);
  const today = markedIn(readResult).filter(
    ({ task, marks }) => marks.includes(as) && !holdOf(task) && !isOutdated(task),
  );
  return tasksOf(buildPool({ today, inbox: [], logbook: [] }).today.map(inContextOf(readResult)));
}
