// This file selects what to do next.
import type { Selection } from '../core/answers';
import { countReasons, type DayTask } from '../core/lists';
import { type Ranked, spreadOverFamilies, type Suggestion } from '../core/rank';
import type { Task } from '../core/task';
import type { Filter } from '../query';
import { selectFallback } from './anytime';
import { withEvents, type DayContext } from './context';
import type { DayView } from './day-view';
import { matchesItem } from './matching';
import { listOnlyUpcoming, listOpenItems } from './open-items';
import { explainTaken } from './owners';
import { readAll, takeTop, verifyTop } from './read';
import { makeSuggestion, sharePlaces } from './suggestions';

/** Returns the best tasks to do now, verified. */
export async function select(
  context: DayContext,
  limit: number,
  where?: Filter,
): Promise<Selection> {
  const view = await verifyTop(await readAll(withEvents(context)), (now) => {
    const { ranked } = selectChoices(now, where);
    return [...takeTop(ranked, limit), ...spreadOverFamilies(ranked, limit)];
  });
  const { ranked, omitted } = selectChoices(view, where);
  const isOffered = (each: DayTask): boolean => !each.isStep && !explainUnoffered(view, each);
  const { top, fallback } = sharePlaces(view, ranked, limit, spreadOverFamilies, (places) =>
    where ? [] : fillPlaces(view, places, isOffered),
  );
  return {
    suggestions: top,
    fallback,
    omitted,
    tooOld: view.counts().tooOld,
    sources: view.listStatuses(),
  };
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
  for (const each of listOpenItems(view).filter((one) => matchesItem(view, where, one))) {
    const reason = explainUnoffered(view, each);
    if (reason) passedOver.push({ task: each.task, reason });
    else free.push(each);
  }
  return { ranked: view.rankForNow(free), omitted: countReasons(passedOver) };
}

const explainUnoffered = (view: DayView, { task, hold }: DayTask): string | undefined =>
  explainTaken(task) ?? hold ?? view.findHold(task);

/** Counts, by reason, the tasks of Today and the Inbox that are not suggested. */
export function countOmitted(view: DayView): Record<string, number> {
  const { today, inbox, omitted } = view.pool();
  const taken = [...today, ...inbox].flatMap(({ task }) => explainTaken(task) ?? []);
  return countReasons([...omitted, ...taken.map((reason) => ({ reason }))]);
}

/** Fills the places that the pool left empty: first with what is due soon, and then with the best of Anytime. */
export function fillPlaces(
  view: DayView,
  places: number,
  isOffered: (candidate: DayTask) => boolean,
): Suggestion[] {
  if (places <= 0) return [];
  const place = { code: 'upcoming', points: 0, why: 'in Upcoming' };
  const dueSoon = view
    .rank(listOnlyUpcoming(view).filter(isOffered))
    .slice(0, places)
    .map((each) => makeSuggestion(view, { ...each, reasons: [place, ...each.reasons] }));
  return [...dueSoon, ...selectFallback(view, places - dueSoon.length, isOffered)];
}
