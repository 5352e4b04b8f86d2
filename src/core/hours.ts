// This file works with the times of day that people write, and turns them into spans.
import { buildInstantFinder, findDayStart, MINUTE_MS, type Clock, type Timekeeping } from './clock';
import { addDays, DAY_MS, type Day } from './day';
import type { Task, TimeFields } from './task';

/** Hours are a start and perhaps an end, each written `HH:mm`. */
export interface Hours {
  time: string;
  endTime?: string | undefined;
}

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
export const formatTimeOfDay = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

export const formatHours = ({ time, endTime }: Hours): string =>
  endTime ? `${time}-${endTime}` : time;

export const areSameHours = (
  a: Partial<Hours> | undefined,
  b: Partial<Hours> | undefined,
): boolean => a?.time === b?.time && a?.endTime === b?.endTime;

/** Finds the span of a whole day, as the user counts days. */
export const findDaySpan = (day: Day, timekeeping: Timekeeping): Span => ({
  start: findDayStart(day, timekeeping),
  end: findDayStart(addDays(day, 1), timekeeping),
});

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

/** Placing a task's time needs this much of a task, or of an entry. */
type DatedTask = TimeFields &
  Pick<Task, 'scheduled' | 'noteDay' | 'due' | 'minutes'> & { kind?: string };

/** Finds the day that a task is to be done on: its scheduled day, or else its note's, or else its deadline. */
export const findTaskDay = (
  { scheduled, due }: Pick<Task, 'scheduled' | 'due'>,
  noteDay: Day | undefined,
): Day | undefined => scheduled ?? noteDay ?? due;

/** Says whether a task's time is for doing it, and so is not merely its deadline's. */
export const hasBlock = ({ time, isTimeDue }: TimeFields): boolean =>
  time !== undefined && !isTimeDue;

/** Finds the date that a task's time goes with, if it has a time. */
export const findTimeDate = (task: DatedTask): Day | undefined =>
  task.time && (task.isTimeDue ? task.due : findTaskDay(task, task.noteDay));

/**
 * Finds the day that a task's time is on. A time that was written with its date means what it does
 * to the tool that wrote it: where days start at 04:00, a reminder for 01:00 on the 11th is in the
 * night that ends the 10th.
 */
export function findTimeDay(task: DatedTask, timekeeping: Timekeeping): Day | undefined {
  const date = findTimeDate(task);
  if (task.time === undefined || date === undefined) return undefined;
  return task.isTimeDated && isAtNight(task.time, timekeeping) ? addDays(date, -1) : date;
}

/** Finds the span of a task's time, if it has one. A deadline's lasts no time. */
export function findTaskSpan(task: DatedTask, timekeeping: Timekeeping): Block | undefined {
  const day = findTimeDay(task, timekeeping);
  if (task.time === undefined || day === undefined) return undefined;
  const { start, end } = findSpan(day, task.time, task.endTime, timekeeping);
  if (task.isTimeDue) return { day, start, end: start };
  // A task file has no field for an end, so a block's length is written as its estimate.
  const minutes = task.kind === 'file' && Math.min(task.minutes ?? 0, DAY_MINUTES);
  return { day, start, end: minutes ? start + minutes * MINUTE_MS : end };
}

/** Finds a task's span if it is today's, or yesterday's, which may still run. Older ones are many, and slow to work out. */
export function findRecentSpan(task: DatedTask, { day, timekeeping }: Clock): Block | undefined {
  const itsDay = findTimeDay(task, timekeeping);
  const isRecent = itsDay !== undefined && (itsDay === day || itsDay === addDays(day, -1));
  return isRecent ? findTaskSpan(task, timekeeping) : undefined;
}

/** Finds when a task is to be done. A task has no block if it has no time, or only a deadline's. */
export const findBlock = (task: DatedTask, timekeeping: Timekeeping): Block | undefined =>
  hasBlock(task) ? findTaskSpan(task, timekeeping) : undefined;
