// This file turns ranked tasks into suggestions, as the hour and today's events allow.
import { dayEndsAt, formatTime, MINUTE_MS } from '../core/clock';
import type { TimedEvent } from '../core/events';
import { MISFIT, toSuggestion, type Ranked, type Suggestion } from '../core/rank';
import { isLaterToday, listTimingChanges } from '../core/timing';
import { minutesInWords } from '../core/words';
import type { DayView } from './day-view';
import { isBusy } from './events';

/** Makes a suggestion, which says so if its estimate does not fit before today's next busy event. */
export function makeSuggestion(view: DayView, ranked: Ranked): Suggestion {
  const suggestion = toSuggestion(ranked);
  const { minutes } = suggestion.task;
  if (!minutes) return suggestion;
  const { now, timekeeping } = view.clock;
  const { timing } = ranked;
  // An estimate counts from the start of the task's own block, even if that has passed. Other tasks cannot start before now.
  const start = timing?.block.start ?? now;
  const from = timing?.isInherited ? Math.max(now, start) : start;
  const event = listBusyEvents(view).find((each) => Date.parse(each.start) >= Math.max(now, from));
  if (!event || from + minutes * MINUTE_MS <= Date.parse(event.start)) return suggestion;
  // A stranger may have written the event's title, so the words leave it out.
  const why = `${minutesInWords(minutes)} does not fit before the event at ${formatTime(Date.parse(event.start), timekeeping)}`;
  const reasons = [...suggestion.reasons, { code: MISFIT, points: 0, why }];
  return { ...suggestion, reasons, doesNotFitBefore: event };
}

const listBusyEvents = (view: DayView): TimedEvent[] =>
  view.todaysEvents().days.flatMap(({ events }) => events.filter(isBusy));

/**
 * Shares out the places of an answer. What can be done now takes them first, from the ranking and
 * then from the fallback, and blocks that are later today take only those that are left.
 */
export function sharePlaces(
  view: DayView,
  ranked: Ranked[],
  places: number,
  take: (ranked: Ranked[], most: number) => Ranked[],
  selectFallback: (places: number) => Suggestion[],
): { top: Suggestion[]; fallback: Suggestion[] } {
  const forNow = take(
    ranked.filter((each) => !isLaterToday(each)),
    places,
  );
  const fallback = selectFallback(places - forNow.length);
  const later = take(ranked.filter(isLaterToday), places - forNow.length - fallback.length);
  return { top: [...forNow, ...later].map((each) => makeSuggestion(view, each)), fallback };
}

/**
 * Finds the next instant at which the clock alone changes the ranking, or what one of these
 * suggestions says. That is the end of the day at the latest.
 */
export function findNextRankingChange(view: DayView, shown: Suggestion[] = []): number {
  const { now } = view.clock;
  const changes = view
    .dayTasks()
    .flatMap(({ task, sourcePoints }) => [
      ...listTimingChanges(task, view.clock),
      sourcePoints?.until ?? Infinity,
    ]);
  const estimates = shown.flatMap(({ task }) => task.minutes ?? []);
  const event = listBusyEvents(view).find(({ start }) => Date.parse(start) >= now);
  // An estimate still fits at the instant that leaves it just enough time, and no longer does at the next.
  if (event && estimates.length > 0)
    for (const minutes of [0, ...estimates])
      changes.push(Date.parse(event.start) - minutes * MINUTE_MS + 1);
  return changes.reduce(
    (soonest, instant) => (instant > now ? Math.min(soonest, instant) : soonest),
    dayEndsAt(view.clock),
  );
}
