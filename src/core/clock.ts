import { addDays, DAY_MS, utcDay, type Day } from './day';

/** Timekeeping says how the user counts days and hours. With no keys, it is the system's zone, turning at midnight. */
export interface Timekeeping {
  timeZone?: string;
  /** The day starts at this time, written `HH:mm`. */
  dayStartsAt?: string;
  /** Free time is counted within these hours, written `HH:mm-HH:mm`. */
  workHours?: string;
}

/**
 * A clock is the moment that a request is about. Rules take one as a parameter, so that a test or
 * `--now` can set it.
 */
export interface Clock {
  now: number;
  day: Day;
  timekeeping: Timekeeping;
  /** A clock that looks ahead to tomorrow keeps the real day here. */
  realDay?: Day;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const USUAL_WORK_HOURS = '09:00-17:00';

export const clockAt = (now: number, timekeeping: Timekeeping = {}): Clock => ({
  now,
  day: toLocalDay(now, timekeeping),
  timekeeping,
});

export const toLocalDay = (instant: number, timekeeping: Timekeeping): Day =>
  buildDayReader(timekeeping)(instant);

/** Builds a `toLocalDay` for many instants, since setting up a time zone costs far more than using it. */
export function buildDayReader({
  timeZone,
  dayStartsAt = '00:00',
}: Timekeeping): (instant: number) => Day {
  const [hours = 0, minutes = 0] = dayStartsAt.split(':').map(Number);
  const localTime = localTimeIn(timeZone);
  // Shifting the local time, not the instant, keeps the day's start at its hour when the clocks change.
  return (instant) => utcDay(localTime(instant) - (hours * 60 + minutes) * MINUTE_MS);
}

/** Writes `HH:mm` in the user's time zone. */
export const formatTime = (instant: number, { timeZone }: Timekeeping = {}): string =>
  new Date(localTimeIn(timeZone)(instant)).toISOString().slice(11, 16);

/** Writes `YYYY-MM-DDTHH:mm:ss` in the user's time zone. */
export const formatLocalTime = ({ now, timekeeping }: Clock): string =>
  new Date(localTimeIn(timekeeping.timeZone)(now)).toISOString().slice(0, 19);

/** Searches for the first instant of the next day, because days are not all 24 hours long. */
export function dayEndsAt({ now, day, timekeeping }: Clock): number {
  const dayAt = buildDayReader(timekeeping);
  let inside = Math.floor(now / MINUTE_MS);
  let outside = inside + (2 * DAY_MS) / MINUTE_MS;
  while (outside - inside > 1) {
    const middle = Math.floor((inside + outside) / 2);
    if (dayAt(middle * MINUTE_MS) > day) outside = middle;
    else inside = middle;
  }
  return outside * MINUTE_MS;
}

export function findDayStart(day: Day, timekeeping: Timekeeping): number {
  const inUtc = Date.parse(`${day}T${(timekeeping.dayStartsAt || '0:00').padStart(5, '0')}Z`);
  // No zone is 15 hours ahead of UTC, so the search starts in an earlier day.
  return dayEndsAt({ now: inUtc - 15 * HOUR_MS, day: addDays(day, -1), timekeeping });
}

export const findSystemZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

export function isTimeZone(name: string): boolean {
  try {
    localTimeIn(name);
    return true;
  } catch {
    return false;
  }
}

/** Builds the function that shifts an instant so that, read as UTC, it shows the user's local time. */
export function localTimeIn(timeZone: string | undefined): (instant: number) => number {
  // Starting Intl takes longer than reading a small vault, so the system's zone does without it.
  if (!timeZone) return (instant) => instant - new Date(instant).getTimezoneOffset() * MINUTE_MS;
  const formatter = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return (instant) => {
    const [, sign, hours = 0, minutes = 0] =
      /GMT([+-])(\d\d):(\d\d)/.exec(formatter.format(instant)) ?? [];
    return instant + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
  };
}

/**
 * Builds the function that finds the instant of a local time, which it takes as if that were UTC. As
 * RFC 5545 has it, a time that happens twice means the first, and one that the clocks skip has the
 * offset from before they changed.
 */
export const buildInstantFinder = (timeZone: string | undefined): ((localTime: number) => number) =>
  invertLocalTime(localTimeIn(timeZone));

/** Builds an instant finder for a zone that is known only by the local time of each instant. */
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
