// This file reads dates, times and durations. A local time is the number that its digits would be in UTC.
import { HOUR_MS, MINUTE_MS } from '../../../core/clock';
import { DAY_MS } from '../../../core/day';
import type { Property } from './components';

export const SECOND_MS = 1000;

/** A stamp is a date or a time as the calendar wrote it. A time with no zone is floating. */
export interface Stamp {
  local: number;
  isDate: boolean;
  zoneName?: string | undefined;
}

/** A length's days are nominal, so they end at the same local time. The rest of it is exact. */
export interface Length {
  days: number;
  exact: number;
}

/** A period is a start with, perhaps, an end or a length of its own. */
export interface Period {
  start: Stamp;
  end?: Stamp | undefined;
  length?: Length | undefined;
}

/** Gives the remainder that is never negative, since times before 1970 are. */
export const modulo = (value: number, divisor: number): number =>
  value - Math.floor(value / divisor) * divisor;

export const toMidnight = (local: number): number => local - modulo(local, DAY_MS);

/** Months count from 0. `Date.UTC` would take a year under 100 to be in the 1900s. */
export const toLocalDate = (year: number, month: number, date: number): number =>
  year < 100 ? new Date(0).setUTCFullYear(year, month, date) : Date.UTC(year, month, date);

export const findYear = (local: number): number => new Date(local).getUTCFullYear();

const STAMP =
  /^(\d{4})-?(0[1-9]|1[0-2])-?(?!00)(\d\d)(?:T([01]\d|2[0-4]):?([0-5]\d)(?::?([0-5]\d|60))?)?(Z)?$/i;

/** The text's own form says whether it is a date, since many calendars leave out `VALUE=DATE`. */
export function parseStamp(text: string, zoneName?: string): Stamp | undefined {
  const [, year, month, date, hour, minute = 0, second = 0, utc] = STAMP.exec(text.trim()) ?? [];
  const midnight = toLocalDate(Number(year), Number(month) - 1, Number(date));
  // A date past its month's end rolls into the next month.
  if (!(Number(date) <= 28 || new Date(midnight).getUTCDate() === Number(date))) return undefined;
  if (hour === undefined) return { local: midnight, isDate: true };
  const time = Number(hour) * HOUR_MS + Number(minute) * MINUTE_MS + Number(second) * SECOND_MS;
  return { local: midnight + time, isDate: false, zoneName: utc ? 'UTC' : zoneName };
}

const DURATION = /^([+-])?P(?=.*\d)(?:T?(\d+)W)?(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$/i;
const LONGEST_DURATION_MS = 10_000 * 365 * DAY_MS;

export function parseDuration(text: string): Length | undefined {
  const match = DURATION.exec(text);
  // An M with no T before it would be months, which the standard does not have.
  if (!match || (match[5] && !/T/i.test(text))) return undefined;
  const [, sign, weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = match;
  const direction = sign === '-' ? -1 : 1;
  const length = {
    days: direction * (Number(weeks) * 7 + Number(days)),
    exact: direction * ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * SECOND_MS,
  };
  return Math.abs(measureRoughly(length)) <= LONGEST_DURATION_MS ? length : undefined;
}

/** Measures a length as if every day had 24 hours. */
export const measureRoughly = ({ days, exact }: Length): number => days * DAY_MS + exact;

/** Reads the list that a property of dates holds. An item that cannot be read is undefined. */
export function parsePeriods({ parameters, type, value }: Property): (Period | undefined)[] {
  let zoneName = parameters.tzid?.trim() || undefined;
  let list = value;
  // Outlook leaves out the quotes around a zone's name that has a colon, so the value begins inside the name.
  if (zoneName && value.includes(':') && !/^\d{4}/.test(value)) {
    zoneName += `:${value.slice(0, value.lastIndexOf(':'))}`;
    list = value.slice(value.lastIndexOf(':') + 1);
  }
  const periods = list
    .split(',')
    .filter(Boolean)
    .map((item) => parsePeriod(item, zoneName));
  return type === 'date'
    ? periods.map((period) => period && { start: toDate(period.start) })
    : periods;
}

function parsePeriod(text: string, zoneName: string | undefined): Period | undefined {
  const slash = text.indexOf('/');
  const start = parseStamp(slash < 0 ? text : text.slice(0, slash), zoneName);
  if (!start || slash < 0) return start && { start };
  const rest = text.slice(slash + 1);
  const [end, length] = [parseStamp(rest, zoneName), parseDuration(rest)];
  return (end ?? length) && { start, end, length };
}

export const toDate = ({ local }: Stamp): Stamp => ({ local: toMidnight(local), isDate: true });

/** Reads an offset from UTC, such as `+0530`, `-08:00` or `+3`. */
export function parseOffset(text: string): number | undefined {
  const match = /^([+-])([01]?\d|2[0-3])(?::?([0-5]\d)(?::?([0-5]\d))?)?$/.exec(text);
  if (!match) return undefined;
  const [, sign, hours, minutes = 0, seconds = 0] = match;
  const size = Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS + Number(seconds) * SECOND_MS;
  return sign === '-' ? -size : size;
}
