import {
  addDays,
  addUnits,
  findWeekday,
  isDay,
  MONTH_NAMES,
  toDay,
  weekdayNumber,
  type Day,
} from './day';
import { Refusal } from './refusal';
import { shorten } from './words';

export const WHEN_EXAMPLES = 'tomorrow, friday, next week, in 3 days, 20 march or YYYY-MM-DD';

/** Parses a phrase such as "friday" or "in 2 weeks". An unknown phrase gives undefined, and never a guess. */
export function parseWhen(phrase: string, today: Day): Day | undefined {
  const words = phrase.trim().toLowerCase().replace(/\s+/g, ' ');
  if (isDay(words)) return words;
  if (words === 'today' || words === 'tonight') return today;
  if (words === 'tomorrow') return addDays(today, 1);
  if (words === 'yesterday') return addDays(today, -1);

  const [, count = '', unit] =
    /^(?:in |\+)?(\d{1,3} ?|a |next )(d|w|m|y|(?:day|week|month|year)s?)$/.exec(words) ?? [];
  if (unit) return addUnits(today, /\d/.test(count) ? Number(count) : 1, unit);

  const named = dayOfMonthNamed(words.replace(/^on /, ''), today);
  if (named) return named;

  const weekday = findWeekday(words.replace(/^(?:next|this|on) /, '').replace(/^weekend$/, 'sat'));
  if (weekday === undefined) return undefined;
  return addDays(today, ((weekday - weekdayNumber(today) + 6) % 7) + 1);
}

/** Parses "march 20" or "20th Mar 2027". Without a year, the next such day from today on is meant. */
export function dayOfMonthNamed(words: string, today: Day): Day | undefined {
  const [, before, name = '', after, year] =
    /^(?:(\d\d?)(?:st|nd|rd|th|\.)? (?:of )?)?([a-z]{3,9})\.?(?: (\d\d?)(?:st|nd|rd|th)?)?(?:,? (\d{4}))?$/.exec(
      words,
    ) ?? [];
  const month = MONTH_NAMES.findIndex((each) => each.toLowerCase().startsWith(name)) + 1;
  if (month === 0 || (before === undefined) === (after === undefined)) return undefined;
  // 29 February can be eight years off.
  const years = year
    ? [Number(year)]
    : Array.from({ length: 9 }, (_, ahead) => Number(today.slice(0, 4)) + ahead);
  return years
    .map((each) => toDay(each, month, Number(before ?? after)))
    .find((day) => day && (year !== undefined || day >= today));
}

/** Does what `parseWhen` does, and refuses an unknown phrase with examples. */
export function dayMeant(when: string, today: Day): Day {
  const day = parseWhen(when, today);
  if (!day)
    throw new Refusal(
      'invalid',
      `"${shorten(when, 60)}" is not a day that Freshlist knows. Try ${WHEN_EXAMPLES}.`,
    );
  return day;
}

/** Parses a date that can be cleared, and gives undefined for `none`. */
export const dayOrNone = (when: string, today: Day): Day | undefined =>
  /^\s*(?:none)?\s*$/i.test(when) ? undefined : dayMeant(when, today);
