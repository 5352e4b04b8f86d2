// This file selects what to do next.
import type { Selection } from '../core/answers';
import { countReasons, type DayTask } from '../core/lists';
import { type Ranked, spreadOverFamilies, toSuggestion } from '../core/rank';
import type { Task } from '../core/task';
import type { Filter } from '../query';
import { selectFallback } from './anytime';
import type { DayContext } from './context';
import type { DayView } from './day-view';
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
  const { ranked, passedOver } = selectChoices(view, where);
  const top = spreadOverFamilies(ranked, limit);
  return toSelection(view, top, where ? 0 : limit - top.length, passedOver);
}

/** A task matches what was asked for, and is not offered for this reason, which `omitted` counts. */
export interface PassedOver {
  task: Task;
  reason: string;
}

interface Choices {
  /** These tasks may be suggested, and the best comes first. */
  ranked: Ranked[];
  /** These say why each other match of the filter may not be suggested, where the pool's own counts do not. */
  passedOver: PassedOver[];
}

/** A filter widens the choice to Anytime, and narrows it to what can be done now. */
export function selectChoices(view: DayView, where: Filter | undefined): Choices {
  if (!where) return { ranked: view.shortlist(), passedOver: [] };
  const { today, inbox } = view.pool();
  const anytime = view.anytime().map((item) => view.expand(item));
  const passedOver: Choices['passedOver'] = [];
  const free: DayTask[] = [];
  for (const each of [...today, ...anytime, ...inbox].filter((one) => view.matches(where, one))) {
    const isPooled = each.list === 'today' || each.list === 'inbox';
    const taken = explainTaken(each.task);
    const reason = taken ?? (isPooled ? view.findHold(each.task) : each.hold);
    if (!reason) free.push(each);
    else if (!taken || !isPooled) passedOver.push({ task: each.task, reason });
  }
  return { ranked: view.rank(free), passedOver };
}

/** Counts, by reason, the tasks of Today and the Inbox that are not suggested, and any others that were passed over. */
export function countOmitted(
  view: DayView,
  passedOver: Choices['passedOver'] = [],
): Record<string, number> {
  const { today, inbox, omitted } = view.pool();
  const taken = [...today, ...inbox].flatMap(({ task }) => explainTaken(task) ?? []);
  return countReasons([...omitted, ...taken.map((reason) => ({ reason })), ...passedOver]);
}

/** `emptyPlaces` is how many tasks to take from Anytime. */
export const toSelection = (
  view: DayView,
  top: Ranked[],
  emptyPlaces: number,
  passedOver: Choices['passedOver'],
): Selection => ({
  suggestions: top.map(toSuggestion),
  fallback: selectFallback(view, emptyPlaces),
  omitted: countOmitted(view, passedOver),
  tooOld: view.counts().tooOld,
  sources: view.listStatuses(),
});
