// This file turns the times of day that people write into instants.
import { localTimeIn, MINUTE_MS, type Timekeeping } from './clock';
import { DAY_MS, type Day } from './day';
import type { Task } from './task';

/** A span runs from one instant up to another, which it does not include. */
export interface Span {
  start: number;
  end: number;
}

/** A block is the span that a timed task takes on its day. */
export interface Block extends Span {
  day: Day;
}

/** A block with no end lasts this long. */
export const USUAL_BLOCK_MINUTES = 30;

/** Counts the minutes from midnight to a time that is written `HH:mm`. */
export function countMinutes(time: string): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  return hours * 60 + minutes;
}

/**
 * Builds the function that finds the instant of a local time, which it takes as if that were UTC. As
 * RFC 5545 has it, a time that happens twice means the first, and one that the clocks skip has the
 * offset from before they changed.
 */
export function buildInstantFinder(timeZone: string | undefined): (localTime: number) => number {
  const toLocalTime = localTimeIn(timeZone);
  const findOffset = (instant: number): number => toLocalTime(instant) - instant;
  return (localTime) => {
    const byEarlierOffset = localTime - findOffset(localTime - DAY_MS);
    if (toLocalTime(byEarlierOffset) === localTime) return byEarlierOffset;
    const byLaterOffset = localTime - findOffset(localTime + DAY_MS);
    return toLocalTime(byLaterOffset) === localTime ? byLaterOffset : byEarlierOffset;
  };
}

/** Finds the span between two times of a day. A time before the day's start is in the night that ends it. */
export function findSpan(
  day: Day,
  time: string,
  endTime: string | undefined,
  { timeZone, dayStartsAt }: Timekeeping,
): Span {
  const findInstant = buildInstantFinder(timeZone);
  const dayMinutes = DAY_MS / MINUTE_MS;
  const minutes = countMinutes(time);
  const isAtNight = minutes < countMinutes(dayStartsAt || '00:00');
  const localStart = Date.parse(day) + minutes * MINUTE_MS + (isAtNight ? DAY_MS : 0);
  const start = findInstant(localStart);
  if (endTime === undefined) return { start, end: start + USUAL_BLOCK_MINUTES * MINUTE_MS };
  const length = (countMinutes(endTime) - minutes + dayMinutes) % dayMinutes;
  return { start, end: Math.max(start, findInstant(localStart + length * MINUTE_MS)) };
}

export type TimedFields = Pick<
  Task,
  'time' | 'endTime' | 'isTimeDue' | 'scheduled' | 'noteDay' | 'due'
>;

/** Finds when a task is to be done. A task has no block if it has no time, or only a deadline's. */
export function findBlock(task: TimedFields, timekeeping: Timekeeping): Block | undefined {
  const day = task.scheduled ?? task.noteDay ?? task.due;
  if (task.time === undefined || task.isTimeDue || day === undefined) return undefined;
  return { day, ...findSpan(day, task.time, task.endTime, timekeeping) };
}
