// This file works out how much of a day's working hours is free.
import { MINUTE_MS, USUAL_WORK_HOURS, type Clock } from '../core/clock';
import { addDays } from '../core/day';
import { countMinutes, DAY_MINUTES, findSpan, type Span } from '../core/hours';
import type { EventDay } from './events';

/** Counts the whole minutes of a day's working hours that are still ahead, and in none of the spans that are taken. */
export function countFreeMinutes(day: EventDay, taken: Span[], clock: Clock): number {
  const inOrder = taken.toSorted((a, b) => a.start - b.start);
  let free = 0;
  for (const { start, end } of listWorkHours(day, clock)) {
    let from = Math.max(start, clock.now);
    for (const span of inOrder) {
      free += Math.max(0, Math.min(span.start, end) - from);
      from = Math.max(from, span.end);
    }
    free += Math.max(0, end - from);
  }
  return Math.floor(free / MINUTE_MS);
}

/** Lists the parts of a day that are working hours. Those may run past the turn of the day, so a day can have two. */
export function listWorkHours(
  whole: Pick<EventDay, 'day' | 'start' | 'end'>,
  { timekeeping }: Clock,
): Span[] {
  const [start = '', end = ''] = (timekeeping.workHours ?? USUAL_WORK_HOURS).split('-');
  const isAllDay = countMinutes(end) - countMinutes(start) === DAY_MINUTES;
  const spans = isAllDay
    ? [whole]
    : [addDays(whole.day, -1), whole.day].map((day) => findSpan(day, start, end, timekeeping));
  return spans
    .map((span) => ({
      start: Math.max(whole.start, span.start),
      end: Math.min(whole.end, span.end),
    }))
    .filter((span) => span.start < span.end);
}
