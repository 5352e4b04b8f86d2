// This file says which days a rule picks. It judges each day by itself, so nothing has to walk from
// the rule's start. Days are numbered from 1970-01-01.
import { DAY_MS } from '../../../core/day';
import type { Rule } from './rule';
import { modulo, toLocalDate } from './values';

export const toDayNumber = (local: number): number => Math.floor(local / DAY_MS);

export const findNewYear = (year: number): number => toLocalDate(year, 0, 1) / DAY_MS;

/** Day 0 was a Thursday. */
export const findWeekday = (day: number): number => modulo(day + 4, 7);

/** A cycle is one day, week, month or year of a rule. It runs from `first` up to `next`. */
export interface Cycle {
  /** Cycles that follow each other have numbers that do. */
  number: number;
  first: number;
  next: number;
}

function findMonth(day: number): Cycle {
  const date = new Date(day * DAY_MS);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
  const next = toLocalDate(year, month + 1, 1) / DAY_MS;
  return { number: year * 12 + month, first: day - date.getUTCDate() + 1, next };
}

function findCalendarYear(day: number): Cycle {
  const year = new Date(day * DAY_MS).getUTCFullYear();
  return { number: year, first: findNewYear(year), next: findNewYear(year + 1) };
}

function findWeek(day: number, weekStart: number): Cycle {
  const first = day - modulo(findWeekday(day) - weekStart, 7);
  return { number: Math.floor(first / 7), first, next: first + 7 };
}

export function findCycle({ frequency, weekStart }: Rule, day: number): Cycle {
  if (frequency === 'YEARLY') return findCalendarYear(day);
  if (frequency === 'MONTHLY') return findMonth(day);
  if (frequency === 'WEEKLY') return findWeek(day, weekStart);
  return { number: day, first: day, next: day + 1 };
}

/** Fills in what a rule leaves unsaid about its days, from the day on which it starts. */
function completeRule(rule: Rule, startDay: number): Rule {
  if (rule.weekdays ?? rule.BYMONTHDAY ?? rule.BYYEARDAY) return rule;
  if (rule.frequency === 'WEEKLY' || rule.BYWEEKNO)
    return { ...rule, weekdays: new Map([[findWeekday(startDay), new Set([0])]]) };
  const date = new Date(startDay * DAY_MS);
  const BYMONTHDAY = [date.getUTCDate()];
  if (rule.frequency === 'MONTHLY') return { ...rule, BYMONTHDAY };
  if (rule.frequency !== 'YEARLY') return rule;
  return { ...rule, BYMONTHDAY, BYMONTH: rule.BYMONTH ?? [date.getUTCMonth() + 1] };
}

/** Gives the place of a day in a cycle, counted from its start and from its end, in units of some days. */
const findPlaces = (day: number, { first, next }: Cycle, unit: number): number[] => [
  Math.floor((day - first) / unit) + 1,
  -Math.floor((next - 1 - day) / unit) - 1,
];

const isListed = (list: number[], day: number, cycle: Cycle, unit = 1): boolean =>
  findPlaces(day, cycle, unit).some((place) => list.includes(place));

/** Builds the test of a day against a rule's months, weeks, dates and weekdays. */
export function buildDayTest(rule: Rule, startDay: number): (day: number) => boolean {
  const { frequency, weekStart, weekdays, BYMONTH, BYMONTHDAY, BYYEARDAY, BYWEEKNO } = completeRule(
    rule,
    startDay,
  );
  const hasPlaces = frequency === 'MONTHLY' || frequency === 'YEARLY';
  const findScope = frequency === 'MONTHLY' || BYMONTH ? findMonth : findCalendarYear;
  const isOnWeekday = (day: number): boolean => {
    const places = weekdays?.get(findWeekday(day));
    if (!places) return !weekdays;
    if (!hasPlaces || places.has(0)) return true;
    return findPlaces(day, findScope(day), 7).some((place) => places.has(place));
  };
  const isInWeeks = (weeks: number[], day: number): boolean => {
    // A week belongs to the year that has most of it, and so its fourth day.
    const middle = findWeek(day, weekStart).first + 3;
    return isListed(weeks, middle, findCalendarYear(middle), 7);
  };
  return (day) =>
    isOnWeekday(day) &&
    (!BYMONTH || BYMONTH.includes(new Date(day * DAY_MS).getUTCMonth() + 1)) &&
    (!BYMONTHDAY || isListed(BYMONTHDAY, day, findMonth(day))) &&
    (!BYYEARDAY || isListed(BYYEARDAY, day, findCalendarYear(day))) &&
    (!BYWEEKNO || isInWeeks(BYWEEKNO, day));
}
