/** A day is written `YYYY-MM-DD`. It has no time zone, and days compare as plain strings. */
export type Day = string;

export const WEEKDAYS = [
  'Sunday',
  'Monday',
  'Tuesday',
  'Wednesday',
  'Thursday',
  'Friday',
  'Saturday',
] as const;

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

export const DAY_MS = 86_400_000;

const pad = (value: number, width: number): string => String(value).padStart(width, '0');

function daysInMonth(year: number, month: number): number {
  if (month !== 2) return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

const exists = (year: number, month: number, date: number): boolean =>
  month >= 1 && month <= 12 && date >= 1 && date <= daysInMonth(year, month);

/** Returns undefined for a day that does not exist, where `Date` would roll over into the next month. */
export function toDay(year: number, month: number, date: number): Day | undefined {
  if (!exists(year, month, date)) return undefined;
  return `${pad(year, 4)}-${pad(month, 2)}-${pad(date, 2)}`;
}

export function isDay(text: string): boolean {
  // Every month has a 28th, so nearly every day needs no arithmetic.
  if (/^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/.test(text)) return true;
  return (
    /^\d{4}-\d\d-\d\d$/.test(text) &&
    exists(Number(text.slice(0, 4)), Number(text.slice(5, 7)), Number(text.slice(8)))
  );
}

export const utcDay = (instant: number | Date): Day => new Date(instant).toISOString().slice(0, 10);

export const addDays = (day: Day, count: number): Day => utcDay(Date.parse(day) + count * DAY_MS);

/** Clamps to the month's end: a month after 31 January is 28 February. */
export function addMonths(day: Day, count: number): Day {
  const moved = new Date(`${day.slice(0, 8)}01`);
  moved.setUTCMonth(moved.getUTCMonth() + count);
  const last = daysInMonth(moved.getUTCFullYear(), moved.getUTCMonth() + 1);
  return utcDay(moved.setUTCDate(Math.min(Number(day.slice(8)), last)));
}

/** Adds days, weeks, months or years. Only the first letter of `unit` counts. */
export function addUnits(day: Day, count: number, unit: string): Day {
  if (unit.startsWith('y')) return addMonths(day, count * 12);
  if (unit.startsWith('m')) return addMonths(day, count);
  return addDays(day, unit.startsWith('w') ? count * 7 : count);
}

export const daysBetween = (from: Day, to: Day): number =>
  Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);

/** Sorts days earliest first. `localeCompare` would start ICU, which takes longer than a small read. */
export const compareDays = (a: Day, b: Day): number => Number(a > b) - Number(a < b);

/** Numbers a day's weekday, from 0 for Sunday. */
export const weekdayNumber = (day: Day): number => new Date(day).getUTCDay();

export const weekdayName = (day: Day): string => WEEKDAYS[weekdayNumber(day)] ?? '';

export const hasCome = (day: Day | undefined, today: Day): boolean =>
  day !== undefined && day <= today;

export const isAhead = (day: Day | undefined, today: Day): boolean =>
  day !== undefined && day > today;

/** Writes a week as in `2026-W11`. A week belongs to the year of its Thursday. */
export function formatIsoWeek(day: Day): string {
  const thursday = addDays(day, 3 - ((weekdayNumber(day) + 6) % 7));
  const year = thursday.slice(0, 4);
  const week = Math.floor(daysBetween(`${year}-01-01`, thursday) / 7) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

/** These two days are the ends of a period that has no limit. */
export const FIRST_DAY: Day = '0000-01-01';
export const LAST_DAY: Day = '9999-12-31';

/** A range includes both of its ends. */
export interface DayRange {
  first: Day;
  last: Day;
}
