// This file works out the format that gave a text, from the day that it names.
import { MONTH_NAMES, weekdayName, type Day } from '../../core/day';
import type { NamedDate } from './named-dates';
import { formatDay, locales } from './locales';

const RUN = /\d+(?:st|nd|rd|th)?(?!\d)|\p{L}[\p{L}\p{M}]*|./gsu;
const MOST_FORMATS = 16;
const NAME_TOKENS = ['MMMM', 'MMM', 'dddd', 'ddd'];

export interface InferredFormat {
  /** The formats are in moment's tokens, the likeliest first: `10` fits both `DD` and `D`. */
  formats: string[];
  /** The rest is what follows the date, such as " Roof quote". */
  rest: string;
  /** These words stand before or within the date, and are no part of it. */
  words: string[];
}

const asLiteral = (text: string): string => (/\p{L}/u.test(text) ? `[${text}]` : text);

/**
 * Infers the format of one name in a path, or of a heading. `used` has the parts of the date that
 * the folders above have given.
 */
export function inferFormat(
  text: string,
  { day, order }: NamedDate,
  isFolder: boolean,
  used = '',
): InferredFormat & { parts: string } {
  const runs = text.normalize().match(RUN) ?? [];
  const numbers = runs.filter((run) => /^\d\d?(?!\d)/.test(run)).length;
  let parts = '';
  const tokens = runs.map((run, index) => {
    // A lone number in a note's name is the day. In a folder's name it is the month, unless a
    // folder above has given that.
    const isDayFirst = numbers === 1 ? !isFolder || used.includes('M') : order === 'dmy';
    const isShortYear = order === 'ymd' && /^\d\d\D\d\d\D\d\d$/.test(text) && index === 0;
    if (isShortYear) return [(parts = 'YY')];
    if (/^\d/.test(run)) {
      const before = runs.slice(Math.max(0, index - 2), index).join('');
      const found = numberTokens(run, day, before, isDayFirst, parts);
      parts += found[0] ?? '';
      return found;
    }
    const found = nameTokens(run, day, used + parts !== '' || !isFolder);
    if (found[0]?.startsWith('M')) parts += 'm';
    return found;
  });
  const end = tokens.findLastIndex((found) => found.length > 0) + 1;
  const rest = runs.slice(end).join('');
  const isSlug = !isFolder && /[\p{L}\d]/u.test(rest.replace(/^[日일]/, ''));
  const dated = isSlug ? runs.slice(0, end) : runs;
  return {
    formats: combinations(
      dated.map((run, index) => (tokens[index]?.length ? tokens[index] : [asLiteral(run)])),
    ),
    rest: isSlug ? rest : '',
    words: dated.filter((run, index) => /^\p{L}{2}/u.test(run) && !tokens[index]?.length),
    parts: parts.replaceAll('m', 'M'),
  };
}

export const withLiteral = (format: string, text: string): string =>
  format + (text.match(RUN) ?? []).map(asLiteral).join('');

/** Joins one text from each list, in every possible way. */
export const combinations = (choices: string[][], glue = ''): string[] =>
  choices
    .slice(1)
    .reduce(
      (all, next) =>
        all.flatMap((start) => next.map((each) => start + glue + each)).slice(0, MOST_FORMATS),
      choices[0] ?? [''],
    );

/** A part of the date counts once in a name, so that a number in a title is left alone. */
function numberTokens(
  run: string,
  day: Day,
  before: string,
  isDayFirst: boolean,
  parts: string,
): string[] {
  const [year = '', month = '', date = ''] = day.split('-');
  if (/(?:w|week|kw|wk)\W?$/i.test(before))
    return ['WW', 'ww', 'W', 'w'].filter((token) => formatDay(day, token) === run);
  if (/q$/i.test(before)) return Number(run) === Math.ceil(Number(month) / 3) ? ['Q'] : [];
  const byMonth = { MM: month, M: String(Number(month)) };
  const byDate = { DD: date, D: String(Number(date)) };
  const forms = {
    YYYYMMDD: year + month + date,
    YYYYMM: year + month,
    YYMMDD: year.slice(2) + month + date,
    YYYY: year,
    MMDD: month + date,
    ...(isDayFirst || parts.includes('m') ? { ...byDate, ...byMonth } : { ...byMonth, ...byDate }),
    YY: year.slice(2),
  };
  if (/\D/.test(run)) return parseInt(run, 10) === Number(date) ? ['Do'] : [];
  const fitting = Object.entries(forms).flatMap(([token, text]) =>
    text === run && !parts.includes(token.charAt(0)) ? token : [],
  );
  return fitting.filter((token) => token[0] === fitting[0]?.[0]);
}

/** Other languages are tried only where a name is likely, since loading them is slow. */
function nameTokens(run: string, day: Day, triesLocales: boolean): string[] {
  if (!/^\p{L}/u.test(run)) return [];
  const fitting = (names: string[]): string[] =>
    NAME_TOKENS.filter(
      (_, index) => names[index]?.replace(/\.$/, '').toLowerCase() === run.toLowerCase(),
    );
  const [month = '', weekday] = [MONTH_NAMES[Number(day.slice(5, 7)) - 1], weekdayName(day)];
  const english = fitting([month, month.slice(0, 3), weekday, weekday.slice(0, 3)]);
  if (english.length > 0 || !triesLocales || /^[年月日년월일]$/.test(run)) return english;
  for (const locale of locales()) {
    const found = fitting(formatDay(day, NAME_TOKENS.join('|'), locale).split('|'));
    if (found.length > 0) return found;
  }
  return [];
}
