// This file works out how much of a day's working hours is free.
import { MINUTE_MS, USUAL_WORK_HOURS, type Clock } from '../core/clock';
import { addDays, DAY_MS } from '../core/day';
import { countMinutes, findSpan, type Span } from '../core/hours';
import type { EventDay } from './events';

/** Counts the whole minutes of a day's working hours that are still ahead, and in none of the spans that are taken. */
export function countFreeMinutes(day: EventDay, taken: Span[], clock: Clock): number {
  const inOrder = taken.toSorted((a, b) => a.start - b.start);
  let free = 0;
  for (const hours of listWorkHours(day, clock)) {
    const end = Math.min(hours.end, day.end);
    let from = Math.max(hours.start, day.start, clock.now);
    for (const span of inOrder) {
      free += Math.max(0, Math.min(span.start, end) - from);
      from = Math.max(from, span.end);
    }
    free += Math.max(0, end - from);
  }
  return Math.floor(free / MINUTE_MS);
}

/** Working hours may run past the turn of the day, so those that began the day before are listed too. */
export function listWorkHours(
  whole: Pick<EventDay, 'day' | 'start' | 'end'>,
  { timekeeping }: Clock,
): Span[] {
  const [start = '', end = ''] = (timekeeping.workHours ?? USUAL_WORK_HOURS).split('-');
  if ((countMinutes(end) - countMinutes(start)) * MINUTE_MS === DAY_MS) return [whole];
  return [addDays(whole.day, -1), whole.day].map((day) => findSpan(day, start, end, timekeeping));
}
