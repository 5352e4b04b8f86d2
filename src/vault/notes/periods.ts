// A vault can have a note for each week or month.
import { getOrMake } from '../../core/collections';
import { addDays, formatIsoWeek, MONTH_NAMES, type Day, type DayRange } from '../../core/day';
import { folded, tidyPath } from '../../disk/paths';
import { formatDay } from '../../markdown/dates/locales';
import type { Layout } from '../settings/layouts';
import type { Period } from '../settings/layouts/detector';
import type { ScanCache } from './cache';

/** Notes of periods further back than this are read as any other note is. */
const DAYS_BACK = 400;
const DAYS_AHEAD = 62;

/**
 * Gives the days that each name covers, by the name in lower case. Formatting days is surer than
 * parsing week numbers.
 */
export function listPeriodNames(
  format: string,
  today: Day,
  { periods }: ScanCache,
): Map<string, DayRange> {
  return getOrMake(periods, `${today} ${format}`, () => {
    const names = new Map<string, DayRange>();
    for (let ahead = -DAYS_BACK; ahead <= DAYS_AHEAD; ahead++) {
      const day = addDays(today, ahead);
      const name = folded(formatDay(day, format));
      names.set(name, { first: names.get(name)?.first ?? day, last: day });
    }
    return names;
  });
}

/** A period's note is today's for as long as the period lasts. */
export const dayOfPeriod = ({ first, last }: DayRange, today: Day): Day =>
  last < today ? last : first > today ? first : today;

/** Builds the function that says whether a path is this week's or this month's note, by a tool's settings or by its name. */
export function compilePeriods(
  { periods }: Layout,
  today: Day,
): (path: string) => Period | undefined {
  const configured = new Map(
    periods.map(({ period, folder, format }) => [
      folded(tidyPath(`${folder}/${formatDay(today, format)}.md`)),
      period,
    ]),
  );
  const [weekYear = '', week = ''] = formatIsoWeek(today).split('-W');
  const [year = '', month = ''] = today.split('-');
  const monthName = `${MONTH_NAMES[Number(month) - 1]?.slice(0, 3) ?? ''}\\p{L}*`;
  const [weekName, gap] = [`(?:w|week|kw)[-_ ]?0?${Number(week)}`, '[-_., ]*'];
  const named = (forms: string[]): RegExp =>
    new RegExp(`(?:^|/)(?:${forms.join('|')})\\.(?:md|markdown)$`, 'iu');
  const isWeek = named([`${weekYear}[-_/ ]?${weekName}`, `${weekName}${gap}${weekYear}`]);
  const isMonth = named([
    `${year}[-_./]${month}(?:${gap}${monthName})?`,
    `${year}[-_/ ]${monthName}`,
    `${monthName}${gap}${year}`,
  ]);
  return (path) => {
    const byTool = configured.size > 0 ? configured.get(folded(path)) : undefined;
    if (byTool ?? !(path.includes(year) || path.includes(weekYear))) return byTool;
    return isWeek.test(path) ? 'week' : isMonth.test(path) ? 'month' : undefined;
  };
}
