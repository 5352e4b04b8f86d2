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

/** Day 0 of the next month is the last of this one. */
const daysInMonth = (year: number, month: number): number =>
  new Date(new Date(0).setUTCFullYear(year, month, 0)).getUTCDate();

/** Returns undefined for a day that does not exist. */
export function toDay(year: number, month: number, date: number): Day | undefined {
  const day = `${pad(year, 4)}-${pad(month, 2)}-${pad(date, 2)}`;
  return isDay(day) ? day : undefined;
}

export function isDay(text: string): boolean {
  if (!/^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/.test(text)) return false;
  // Every month has a 28th, and `Date` rolls a later day that does not exist into the next month.
  return text.slice(8) <= '28' || utcDay(Date.parse(text)) === text;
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

/** Finds the number of the weekday that three or more lower-case letters begin to spell. */
export function findWeekday(name: string): number | undefined {
  const weekday = WEEKDAYS.findIndex((each) => each.toLowerCase().startsWith(name));
  return name.length < 3 || weekday < 0 ? undefined : weekday;
}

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
