// This file selects what to do next.
import type { Selection } from '../core/answers';
import { countReasons, type DayTask } from '../core/lists';
import { type Ranked, spreadOverFamilies, toSuggestion, type Suggestion } from '../core/rank';
import type { Task } from '../core/task';
import type { Filter } from '../query';
import { selectFallback } from './anytime';
import type { DayContext } from './context';
import type { DayView } from './day-view';
import { listOnlyUpcoming, listOpenItems } from './open-items';
import { explainTaken } from './owners';
import { readAll, takeTop, verifyTop } from './read';

/** Returns the best tasks to do now, verified. */
export async function select(
  context: DayContext,
  limit: number,
  where?: Filter,
): Promise<Selection> {
  const view = await verifyTop(await readAll(context), (now) => {
    const { ranked } = selectChoices(now, where);
    return [...takeTop(ranked, limit), ...spreadOverFamilies(ranked, limit)];
  });
  const { ranked, omitted } = selectChoices(view, where);
  const top = spreadOverFamilies(ranked, limit);
  return toSelection(view, top, where ? 0 : limit - top.length, omitted);
}

/** A task matches what was asked for, and is not offered for this reason, which `omitted` counts. */
export interface PassedOver {
  task: Task;
  reason: string;
}

interface Choices extends Pick<Selection, 'omitted'> {
  /** These tasks may be suggested, and the best comes first. */
  ranked: Ranked[];
}

/** A filter widens the choice to every list, and narrows it to what can be done now. */
function selectChoices(view: DayView, where: Filter | undefined): Choices {
  if (!where) return { ranked: view.shortlist(), omitted: countOmitted(view) };
  const passedOver: PassedOver[] = [];
  const free: DayTask[] = [];
  for (const each of listOpenItems(view).filter((one) => view.matches(where, one))) {
    const reason = explainUnoffered(view, each);
    if (reason) passedOver.push({ task: each.task, reason });
    else free.push(each);
  }
  return { ranked: view.rank(free), omitted: countReasons(passedOver) };
}

const explainUnoffered = (view: DayView, { task, hold }: DayTask): string | undefined =>
  explainTaken(task) ?? hold ?? view.findHold(task);

/** Counts, by reason, the tasks of Today and the Inbox that are not suggested. */
export function countOmitted(view: DayView): Record<string, number> {
  const { today, inbox, omitted } = view.pool();
  const taken = [...today, ...inbox].flatMap(({ task }) => explainTaken(task) ?? []);
  return countReasons([...omitted, ...taken.map((reason) => ({ reason }))]);
}

/** `emptyPlaces` is how many tasks to take from Upcoming and Anytime. */
export function toSelection(
  view: DayView,
  top: Ranked[],
  emptyPlaces: number,
  omitted: Selection['omitted'],
): Selection {
  const dueSoon = selectDueSoon(view, emptyPlaces);
  return {
    suggestions: top.map(toSuggestion),
    fallback: [...dueSoon, ...selectFallback(view, emptyPlaces - dueSoon.length)],
    omitted,
    tooOld: view.counts().tooOld,
    sources: view.listStatuses(),
  };
}

/** Selects the best tasks of Upcoming that can be started now. */
function selectDueSoon(view: DayView, places: number): Suggestion[] {
  if (places <= 0) return [];
  const free = listOnlyUpcoming(view).filter(
    (each) => !each.isStep && !explainUnoffered(view, each),
  );
  const place = { code: 'upcoming', points: 0, why: 'in Upcoming' };
  return view
    .rank(free)
    .slice(0, places)
    .map((each) => toSuggestion({ ...each, reasons: [place, ...each.reasons] }));
}
