// This file reads the text of an RRULE, as RFC 5545 defines it in section 3.3.10.
import { parseStamp, type Stamp } from './values';

const FREQUENCIES = [
  'SECONDLY',
  'MINUTELY',
  'HOURLY',
  'DAILY',
  'WEEKLY',
  'MONTHLY',
  'YEARLY',
] as const;
const WEEKDAY_CODES = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];

/** Each part that lists numbers has a least and a greatest. A negative number counts from the end. */
const RANGES = {
  BYSECOND: [0, 60],
  BYMINUTE: [0, 59],
  BYHOUR: [0, 23],
  BYMONTHDAY: [-31, 31],
  BYYEARDAY: [-366, 366],
  BYWEEKNO: [-53, 53],
  BYMONTH: [1, 12],
  BYSETPOS: [-366, 366],
} as const;

type ListName = keyof typeof RANGES;

/** A rule's lists have the standard's names. Each is sorted, and has no number twice. */
export interface Rule extends Partial<Record<ListName, number[]>> {
  frequency: (typeof FREQUENCIES)[number];
  interval: number;
  count?: number;
  until?: Stamp;
  /** Weekdays count from 0 for Sunday. */
  weekStart: number;
  /** Each weekday has the places at which it is meant, such as -1 for the last. 0 stands for all. */
  weekdays?: Map<number, Set<number>>;
}

/** Returns undefined for a rule with any part that is not understood, since the rest would give wrong days. */
export function parseRule(text: string): Rule | undefined {
  const parts = text.toUpperCase().replace(/\s/g, '').split(';').filter(Boolean);
  const frequency = FREQUENCIES.find((each) => parts.includes(`FREQ=${each}`));
  if (!frequency) return undefined;
  const rule: Rule = { frequency, interval: 1, weekStart: 1 };
  return parts.every((part) => readPart(rule, part)) ? rule : undefined;
}

/** Puts a part into a rule, and says whether it was understood. */
function readPart(rule: Rule, part: string): boolean {
  const [name = '', value] = part.split('=');
  if (value === '' || name.startsWith('X-')) return true;
  if (value === undefined) return false;
  switch (name) {
    case 'FREQ':
      return value === rule.frequency;
    case 'INTERVAL':
      rule.interval = Number(value);
      return Number.isSafeInteger(rule.interval) && rule.interval > 0;
    case 'COUNT':
      // Confluence writes -1 for a rule that has no count.
      if (Number(value) > 0) rule.count = Number(value);
      return /^-?\d+$/.test(value);
    case 'UNTIL':
      rule.until = parseStamp(value);
      return rule.until !== undefined;
    case 'WKST':
      rule.weekStart = WEEKDAY_CODES.indexOf(value);
      return rule.weekStart >= 0;
    case 'BYDAY':
      return value.split(',').every((item) => readWeekday(rule, item));
    default:
      // RFC 7529 adds other calendar systems. These two parts of it change nothing.
      if (part === 'RSCALE=GREGORIAN' || part === 'SKIP=OMIT') return true;
      return name in RANGES && readList(rule, name as ListName, value);
  }
}

function readWeekday(rule: Rule, item: string): boolean {
  const [, place = 0, code = ''] = /^([+-]?\d\d?)?([A-Z]{2})$/.exec(item) ?? [];
  const weekday = WEEKDAY_CODES.indexOf(code);
  rule.weekdays ??= new Map();
  rule.weekdays.set(weekday, (rule.weekdays.get(weekday) ?? new Set<number>()).add(Number(place)));
  return weekday >= 0;
}

function readList(rule: Rule, name: ListName, value: string): boolean {
  const [least, greatest] = RANGES[name];
  const numbers = [...new Set(value.split(',').filter(Boolean).map(Number))].sort((a, b) => a - b);
  rule[name] = numbers;
  return numbers.every(
    (each) =>
      Number.isInteger(each) && each >= least && each <= greatest && (each !== 0 || least === 0),
  );
}
