// This file turns the times of day that people write into instants.
import { localTimeIn, MINUTE_MS, type Timekeeping } from './clock';
import { addDays, DAY_MS, type Day } from './day';
import type { Hours } from './edit';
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

/** A timing is where the clock stands in a task's block. A block that has passed gives none. */
export interface Timing {
  phase: 'under-way' | 'starts-soon' | 'later-today';
  block: Block;
  /** The block is that of a task above this one. */
  isInherited: boolean;
}

/** A block with no end lasts this long. */
export const USUAL_BLOCK_MINUTES = 30;

export const DAY_MINUTES = DAY_MS / MINUTE_MS;

/** Counts the minutes from midnight to a time that is written `HH:mm`. */
export function countMinutes(time: string): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  return hours * 60 + minutes;
}

/** Counts the minutes of a range, which may pass midnight. */
export const countLength = ({ time, endTime = time }: Hours): number =>
  (countMinutes(endTime) - countMinutes(time) + DAY_MINUTES) % DAY_MINUTES || DAY_MINUTES;

/** Writes the minutes from midnight as `HH:mm`. */
export const formatMinutes = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

/**
 * Builds the function that finds the instant of a local time, which it takes as if that were UTC. As
 * RFC 5545 has it, a time that happens twice means the first, and one that the clocks skip has the
 * offset from before they changed.
 */
export const buildInstantFinder = (timeZone: string | undefined): ((localTime: number) => number) =>
  invertLocalTime(localTimeIn(timeZone));

/** Does the same for a zone that is known only by the local time of each instant. */
export function invertLocalTime(
  toLocalTime: (instant: number) => number,
): (localTime: number) => number {
  const findOffset = (instant: number): number => toLocalTime(instant) - instant;
  return (localTime) => {
    const byEarlierOffset = localTime - findOffset(localTime - DAY_MS);
    if (toLocalTime(byEarlierOffset) === localTime) return byEarlierOffset;
    const byLaterOffset = localTime - findOffset(localTime + DAY_MS);
    return toLocalTime(byLaterOffset) === localTime ? byLaterOffset : byEarlierOffset;
  };
}

const isAtNight = (time: string, { dayStartsAt }: Timekeeping): boolean =>
  countMinutes(time) < countMinutes(dayStartsAt || '00:00');

/** Finds the span between two times of a day. A time before the day's start is in the night that ends it. */
export function findSpan(
  day: Day,
  time: string,
  endTime: string | undefined,
  timekeeping: Timekeeping,
): Span {
  const findInstant = buildInstantFinder(timekeeping.timeZone);
  const minutes = countMinutes(time);
  const date = isAtNight(time, timekeeping) ? addDays(day, 1) : day;
  const localStart = Date.parse(date) + minutes * MINUTE_MS;
  const start = findInstant(localStart);
  if (endTime === undefined) return { start, end: start + USUAL_BLOCK_MINUTES * MINUTE_MS };
  const difference = countMinutes(endTime) - minutes;
  const length = (difference < 0 ? difference + DAY_MINUTES : difference) * MINUTE_MS;
  const end = findInstant(localStart + length);
  // A start that the clocks skip moves forward, and may pass the end. The span then keeps its length.
  return { start, end: end > start ? end : start + length };
}

export type TimedFields = Pick<
  Task,
  'time' | 'endTime' | 'isTimeDue' | 'isTimeDated' | 'scheduled' | 'noteDay' | 'due' | 'minutes'
> & { kind?: string };

/** Finds the date that a task's time goes with, if it has a time. */
export const findTimeDate = (task: TimedFields): Day | undefined =>
  task.time && (task.isTimeDue ? task.due : (task.scheduled ?? task.noteDay ?? task.due));

/**
 * Finds the day that a task's time is on. A time that was written with its date means what it does
 * to the tool that wrote it: where days start at 04:00, a reminder for 01:00 on the 11th is in the
 * night that ends the 10th.
 */
export function findTimeDay(task: TimedFields, timekeeping: Timekeeping): Day | undefined {
  const date = findTimeDate(task);
  if (task.time === undefined || date === undefined) return undefined;
  return task.isTimeDated && isAtNight(task.time, timekeeping) ? addDays(date, -1) : date;
}

/** Finds when a task is to be done. A task has no block if it has no time, or only a deadline's. */
export function findBlock(task: TimedFields, timekeeping: Timekeeping): Block | undefined {
  const day = findTimeDay(task, timekeeping);
  if (task.time === undefined || task.isTimeDue || day === undefined) return undefined;
  const { start, end } = findSpan(day, task.time, task.endTime, timekeeping);
  // A task file has no field for an end, so a block's length is written as its estimate.
  const minutes = task.kind === 'file' && Math.min(task.minutes ?? 0, DAY_MINUTES);
  return { day, start, end: minutes ? start + minutes * MINUTE_MS : end };
}
