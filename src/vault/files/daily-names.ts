import { toDay, type Day } from '../../core/day';
import { escapePattern } from '../../core/text';
import {
  formatDay,
  isNumeric,
  locales,
  buildMonthReader,
  parseDay,
} from '../../markdown/dates/locales';
import { folded, tidyPath } from '../../disk/paths';

const TOKEN =
  /\[[^[\]]*\]|\\.|YYYY|YY|MMMM|MMM|MM?|DDDD?|Do|DD?|d{1,4}|[eE]|Qo?|[wW][wWo]?|gggg|GGGG|gg|GG|./gsu;
const WORD = String.raw`[^/]{1,20}?`;

const PARTS: Record<string, [part: 'year' | 'month' | 'monthName' | 'date', pattern: string]> = {
  YYYY: ['year', String.raw`(\d{4})`],
  YY: ['year', String.raw`(\d\d)`],
  MMMM: ['monthName', `(${WORD})`],
  MMM: ['monthName', `(${WORD})`],
  MM: ['month', String.raw`(\d\d)`],
  M: ['month', String.raw`(\d\d?)`],
  DD: ['date', String.raw`(\d\d)`],
  D: ['date', String.raw`(\d\d?)`],
  Do: ['date', String.raw`(\d\d?)[^\d/]{0,6}?`],
};

/** Names and week numbers follow a locale that the vault does not state, so any value will do. */
function toPattern(token: string): string {
  // Vietnamese and Irish weekdays are two words.
  if (/^d{2,4}$/.test(token)) return String.raw`(?:thứ |chủ |dé )?\p{L}[\p{L}\p{M}\d.'’-]{0,20}?`;
  if (/^[wWQ]o$/.test(token)) return String.raw`\d\d?[^\d/]{0,6}?`;
  if (/^(?:[deEQ]|[wW]+|[gG]{2,}|DDD+)$/.test(token)) return String.raw`\d{1,4}`;
  const literal = token.length > 1 ? token.replace(/^\[(.*)\]$|^\\(.)$/su, '$1$2') : token;
  return escapePattern(literal.normalize());
}

/** Builds the function that says which day's note a path is, given relative to the daily folder. */
export function compileDayNames(
  format: string,
  hasSlugs = false,
): (path: string) => Day | undefined {
  const tokens = format.match(TOKEN) ?? [];
  const parts = tokens.flatMap((token) => PARTS[token]?.[0] ?? []);
  const source = tokens.map((token) => PARTS[token]?.[1] ?? toPattern(token)).join('');
  const pattern = new RegExp(
    `^${source}${hasSlugs ? String.raw`(?:[^\d/][^/]*)?` : ''}\\.(?:md|markdown)$`,
    'iu',
  );
  const monthNumber = buildMonthReader();
  const hasMonth = parts.includes('month');
  const isNumbered =
    parts.includes('year') && parts.includes('date') && (hasMonth || parts.includes('monthName'));

  return (path) => {
    const match = pattern.exec(path.normalize());
    if (!match) return undefined;
    if (!isNumbered) return parseDay(path.replace(/\.\w+$/, ''), format);
    const found = { year: 0, month: 0, date: 0 };
    for (const [index, part] of parts.entries()) {
      if (part === 'monthName' && hasMonth) continue;
      const text = match[index + 1] ?? '';
      const key = part === 'monthName' ? 'month' : part;
      const century = part === 'year' && text.length === 2 ? 2000 : 0;
      const value = part === 'monthName' ? monthNumber(text) : century + Number(text);
      // `2025/2026-03-10.md` is filed under the wrong year, and is no day's note.
      if (!value || (found[key] !== 0 && found[key] !== value)) return undefined;
      found[key] = value;
    }
    return toDay(found.year, found.month, found.date);
  };
}

/** Finds the locale, and with it the week rule, that would have given these notes the names they have. */
export function inferLocale(format: string, notes: { name: string; day: Day }[]): string {
  let best = { locale: 'en', fits: 0 };
  for (const locale of isNumeric(format) ? [] : locales()) {
    if (best.fits === notes.length) break;
    const fits = notes.filter(
      ({ name, day }) => folded(formatDay(day, format, locale)) === folded(name),
    ).length;
    if (fits > best.fits) best = { locale, fits };
  }
  return best.locale;
}

/** People write "Marzo" and "Март", where their languages' own spelling is in lower case. */
export const withCapitals = (name: string): string =>
  name.replace(/(?<![\p{L}\p{M}\d])\p{Ll}/gu, (letter) => letter.toUpperCase());

/** Whether a format gives each day a name of its own, that stays inside the daily folder. */
export function namesOneDay(format: string): boolean {
  const day = '2026-11-23';
  const name = formatDay(day, format);
  return tidyPath(name) !== undefined && compileDayNames(format)(`${name}.md`) === day;
}

/** Lists a format without its inner folders, since people add those once the notes have become many. */
export function listShallowerFormats(format: string): string[] {
  const levels = format.split('/');
  return levels
    .slice(1)
    .map((_, depth) => [...levels.slice(0, depth), levels.at(-1)].join('/'))
    .filter(namesOneDay);
}
