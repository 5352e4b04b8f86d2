// This file gathers the events of every source, and sorts them into days.
import { dropRepeatedProblems, toIncompleteProblem, type SourceStatus } from '../core/answers';
import type { Clock } from '../core/clock';
import { addDays, daysBetween, type Day, type DayRange } from '../core/day';
import { MOST_EVENTS, type CalendarEvent, type TimedEvent } from '../core/events';
import { findDaySpan, type Span } from '../core/hours';
import { dateInWords, nameSome } from '../core/words';
import type { Reading } from '../sources/contract/source';

/** An event day is a day's events. Its span is the whole day, as the user counts days. */
export interface EventDay extends Span {
  day: Day;
  /** The all-day events come first, and then the others by their start. */
  events: CalendarEvent[];
  /** These are the spans of the events that take time, even of those that `events` had no room for. */
  busy: Span[];
}

export interface GatheredEvents {
  days: EventDay[];
  /** Each status also says which of its source's events are missing on these days. */
  sources: SourceStatus[];
}

interface EventSpan extends Span {
  event: CalendarEvent;
  /** The origin is the index of the event's reading in the day view. */
  origin: number;
}

/** Gathering needs this much of a day view. */
interface EventView {
  clock: Clock;
  readings: Reading[];
  listStatuses(): SourceStatus[];
}

export function gatherEvents(view: EventView, range: DayRange): GatheredEvents {
  const found = view.readings.map((reading) => reading.listEvents?.(range));
  const placed = found
    .flatMap((each, origin) => each?.events.map((event) => toEventSpan(event, origin)) ?? [])
    .sort(
      (a, b) =>
        Number(!a.event.allDay) - Number(!b.event.allDay) || a.start - b.start || a.end - b.end,
    );
  const cutDays = found.map(() => new Set<Day>());
  const days = listDays(range).map((day): EventDay => {
    const { start, end } = findDaySpan(day, view.clock.timekeeping);
    const date = Date.parse(day);
    const its = placed.filter((each) =>
      each.event.allDay
        ? each.start <= date && date <= each.end
        : each.start < end && (each.end > start || each.start === start),
    );
    for (const { origin } of its.slice(MOST_EVENTS)) cutDays[origin]?.add(day);
    const events = its.slice(0, MOST_EVENTS).map(({ event }) => event);
    return { day, start, end, events, busy: its.filter(({ event }) => isBusy(event)) };
  });
  const sources = view.listStatuses().map((status, index) => {
    const cut = [...(cutDays[index] ?? [])];
    const more = [
      ...(found[index]?.problems ?? []),
      ...(cut.length > 0
        ? [{ ...toIncompleteProblem(describeCut(cut)), vault: status.vault }]
        : []),
    ];
    if (more.length === 0) return status;
    return { ...status, problems: dropRepeatedProblems([...status.problems, ...more]) };
  });
  return { days, sources };
}

/** An all-day event is placed by its first and last dates, which no zone shifts. */
const toEventSpan = (event: CalendarEvent, origin: number): EventSpan => ({
  event,
  origin,
  start: Date.parse(event.start),
  end: Date.parse(event.allDay ? event.lastDay : event.end),
});

const listDays = ({ first, last }: DayRange): Day[] =>
  Array.from({ length: daysBetween(first, last) + 1 }, (_, index) => addDays(first, index));

export const isBusy = (event: CalendarEvent): event is TimedEvent =>
  !event.allDay && !event.transparent && event.start !== event.end;

const describeCut = (days: Day[]): string =>
  `A day holds at most ${MOST_EVENTS} events, so the list was cut on ${nameSome(days.map(dateInWords))}.`;
