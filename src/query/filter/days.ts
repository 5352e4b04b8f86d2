import { addDays, addMonths, addUnits, findWeekday, weekdayNumber, type Day } from '../../core/day';
import { dayOfMonthNamed, parseWhen } from '../../core/when';

export const PAST_EXAMPLES = 'today, yesterday, friday, last week, 3 days ago or YYYY-MM-DD';

/** Parses what `parseWhen` does, and "3 days ago" and "last friday" too. */
export function parseDayPhrase(phrase: string, today: Day): Day | undefined {
  const words = phrase.trim().toLowerCase().replace(/\s+/g, ' ');
  const [, count = '1', unit] =
    /^(?:-(\d{1,3}) ?|last )(d|w|m|y|(?:day|week|month|year)s?)$/.exec(
      words.replace(/^(\d.*) ago$/, '-$1'),
    ) ?? [];
  if (unit) return addUnits(today, -Number(count), unit);
  if (words.startsWith('last '))
    return latestWeekday(words.slice('last '.length), addDays(today, -1));
  return parseWhen(words, today);
}

/**
 * Parses what `parseDayPhrase` does, but takes a weekday or a date with no year for the latest one, which
 * may be today.
 */
export function parsePastDay(phrase: string, today: Day): Day | undefined {
  const words = phrase.trim().toLowerCase();
  return (
    latestWeekday(words, today) ??
    dayOfMonthNamed(words, addDays(addMonths(today, -12), 1)) ??
    parseDayPhrase(phrase, today)
  );
}

function latestWeekday(name: string, upTo: Day): Day | undefined {
  const weekday = findWeekday(name);
  return weekday === undefined
    ? undefined
    : addDays(upTo, -((weekdayNumber(upTo) - weekday + 7) % 7));
}
