// This file reads the date of a query's line, such as the "next week" of "due before next week".
import {
  addDays,
  addMonths,
  isDay,
  toDay,
  weekdayNumber,
  type Day,
  type DayRange,
} from '../../core/day';
import { lazyPattern } from '../../core/once';
import { Refusal } from '../../core/refusal';
import { parseWhen } from '../../core/when';
import { quote } from '../records/error';
import { chrono } from './libraries';

const LONGEST_PHRASE = 200;
const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const STEPS = { last: -1, this: 0, next: 1 };

/** A comparison sign counts as a word, since `due < today` does not mean `due today`. */
const wordPattern = lazyPattern(String.raw`[\p{L}\p{N}<>≤≥≠]|!=`, 'u');

/**
 * Returns the days that a query means by "next week", "2026-Q2", two dates, or a date in words. A
 * phrase that holds a date and other words is refused, since without those words it is another
 * query.
 */
export function parseRange(phrase: string, today: Day): DayRange | undefined {
  if (phrase.length > LONGEST_PHRASE) return undefined;
  const unbracketed = phrase.replace(/^<(.*)>$/, '$1');
  const bare = unbracketed.replace(/^[\p{P}`\s]+|[\p{P}`\s]+$/gu, '');
  return (
    relativeRange(bare, today) ??
    numberedRange(bare) ??
    plainRange(bare, today) ??
    rangeInWords(unbracketed, today)
  );
}

function relativeRange(phrase: string, today: Day): DayRange | undefined {
  const [, which, unit] =
    /^(?:the )?(last|this|next) (week|month|quarter|year)$/.exec(phrase) ?? [];
  if (!unit) return undefined;
  const step = STEPS[which as keyof typeof STEPS];
  if (unit === 'week') return findWeek(addDays(today, 7 * step));
  const length = MONTHS_IN[unit as keyof typeof MONTHS_IN];
  const month = Number(today.slice(5, 7)) - 1;
  return spanMonths(today.slice(0, 4), month - (month % length) + step * length, length);
}

function numberedRange(phrase: string): DayRange | undefined {
  const [, year, quarter, month, week] =
    /^([1-8]\d{3})(?:-Q([1-4])|-(0[1-9]|1[0-2])|-W(\d\d))?$/.exec(phrase) ?? [];
  if (!year) return undefined;
  if (quarter) return spanMonths(year, (Number(quarter) - 1) * 3, 3);
  if (month) return spanMonths(year, Number(month) - 1, 1);
  if (!week) return spanMonths(year, 0, 12);
  // An ISO year's first week holds 4 January, and each week is in the year of its Thursday.
  const range = findWeek(addDays(`${year}-01-04`, (Number(week) - 1) * 7));
  return addDays(range.first, 3).startsWith(year) ? range : undefined;
}

function findWeek(day: Day): DayRange {
  const monday = addDays(day, -((weekdayNumber(day) + 6) % 7));
  return { first: monday, last: addDays(monday, 6) };
}

function spanMonths(year: string, skipped: number, length: number): DayRange {
  const first = addMonths(`${year}-01-01`, skipped);
  return { first, last: addDays(addMonths(first, length), -1) };
}

/** Most queries name only today, tomorrow, yesterday or a plain date, and so need not load the date library. */
function plainRange(phrase: string, today: Day): DayRange | undefined {
  const isPlain = isDay(phrase) || /^(?:today|tomorrow|yesterday)$/i.test(phrase);
  const day = isPlain ? parseWhen(phrase, today) : undefined;
  return day ? { first: day, last: day } : undefined;
}

function rangeInWords(phrase: string, today: Day): DayRange | undefined {
  // Local noon goes in and the calendar's parts come out, so the machine's time zone cancels out.
  const dates = chrono()
    .parse(phrase, new Date(`${today}T12:00`))
    .slice(0, 2);
  const days = dates
    .map(({ start }) =>
      toDay(start.get('year') ?? NaN, start.get('month') ?? NaN, start.get('day') ?? NaN),
    )
    .filter((day) => day !== undefined);
  const [first, last = first] = days.sort();
  if (!first || !last || days.length < dates.length) return undefined;

  // Obsidian Tasks would take "monday to friday" for Monday alone.
  const span = dates.find(({ end }) => end);
  if (span)
    throw new Refusal(
      'invalid',
      `Only the start of ${quote(span.text)} would count. Put only a space between a range's two dates.`,
    );
  const unused = findUnusedWords(phrase, dates);
  if (unused)
    throw new Refusal(
      'invalid',
      `${quote(unused)} is not part of the date. A date follows on, before, after, on or before, or on or after. To join filters, put each in brackets.`,
    );
  return { first, last };
}

function findUnusedWords(phrase: string, dates: { index: number; text: string }[]): string {
  return dates
    .reduceRight(
      (rest, { index, text }) => `${rest.slice(0, index)} ${rest.slice(index + text.length)}`,
      phrase,
    )
    .replace(/^the /i, '')
    .split(/\s+/)
    .filter((word) => wordPattern().test(word))
    .join(' ');
}
