// These are selections of the open tasks that no day brings up by itself.
import { groupBy } from '../core/collections';
import { compareDays } from '../core/day';
import type { Deferral } from '../core/edit';
import type { AnytimeItem, DayTask, Points } from '../core/lists';
import { saysTheSame } from '../core/wording';
import { listReasons, sumPoints, type Suggestion } from '../core/rank';
import type { Task } from '../core/task';
import { readWording } from '../markdown/fields/gist';
import type { VaultReading } from '../vault';
import type { DayView } from './day-view';
import { explainTaken } from './owners';
import { keepDistinct } from './sameness';
import { makeSuggestion } from './suggestions';

/** Lists the captures that have aged out of the Inbox, the latest day's first. */
export const listOldCaptures = (view: DayView): Task[] =>
  view
    .anytime()
    .flatMap((item) => (item.isOldCapture ? view.expand(item).task : []))
    .sort((a, b) => compareDays(b.noteDay ?? '', a.noteDay ?? ''));

const PERIOD_LEADS = { week: 2, month: 1, none: 0 };

/**
 * Selects the best of Anytime, for the places that the pool could not fill: this week's and this month's
 * tasks, the next actions of active projects, then the rest by urgency. A task is made only if it is reached.
 */
export function selectFallback(
  view: DayView,
  places: number,
  isOffered: (candidate: DayTask) => boolean = () => true,
): Suggestion[] {
  const fallback: Suggestion[] = [];
  if (places <= 0 || view.anytime().length === 0) return fallback;
  const free = view.anytime().filter((item) => !item.hold && !view.findProjectHold(item));
  const nextActions = new Set(view.vaults.flatMap((vault) => findNextActions(free, vault)));
  const weighed = free
    .map((item) => {
      const reasons = listReasons({ task: item.facts }, view.clock);
      const lead = 2 * PERIOD_LEADS[item.period ?? 'none'] + Number(nextActions.has(item));
      return { item, reasons, lead, score: sumPoints(reasons) };
    })
    .sort((a, b) => b.lead - a.lead || b.score - a.score);
  for (const { item, reasons, score } of weighed) {
    const candidate = view.expand(item);
    if (explainTaken(candidate.task) || candidate.isStep || !isOffered(candidate)) continue;
    const place = explainPlace(item, nextActions.has(item));
    fallback.push(makeSuggestion(view, { candidate, score, reasons: [place, ...reasons] }));
    if (fallback.length === places) break;
  }
  return fallback;
}

function explainPlace({ period }: AnytimeItem, isNextAction: boolean): Points {
  if (period) return { code: `this-${period}`, points: 0, why: `in this ${period}'s note` };
  if (isNextAction) return { code: 'next-action', points: 0, why: "its project's next action" };
  return { code: 'anytime', points: 0, why: 'in Anytime' };
}

/** Finds, for each project, the task that its `next-action` names, or else the first task of its note. */
function findNextActions(items: AnytimeItem[], reading: VaultReading): AnytimeItem[] {
  const byProject = groupBy(
    items.filter(({ vault, path, project }) => path && project && vault === reading.status.vault),
    ({ project }) => project,
  );
  return reading.overview().projects.flatMap(({ name, path, note }) => {
    const named = note.nextActionWording;
    const isNext = (item: AnytimeItem): boolean =>
      named ? saysTheSame(named, readWording(item.facts.title)) : item.path === path;
    return byProject.get(name)?.find(isNext) ?? [];
  });
}

/** Lists the open tasks in a project's note and folder, whichever list they are in, by path and line. */
export const listProjectTasks = (view: DayView, name: string, vault?: string): Task[] =>
  (view.selectVaults(vault)[0]?.openByProject().get(name) ?? []).map((task) =>
    view.withOwner(task),
  );

/** Lists each item that is waiting, or is kept for someday, in whichever list it is. */
export function listDeferred(view: DayView, as: Deferral): Task[] {
  const deferred = [...view.hindered().values()].filter(
    ({ task, hindrances }) =>
      hindrances.includes(as) && !view.findProjectHold(task) && !view.hasFinishedLink(task),
  );
  return keepDistinct(deferred).map(({ task, allIds }) => view.withOwner(task, allIds));
}
