import type { Day } from '../../core/day';
import { moment } from '../text/libraries';

/** Lists the locales with plain English first, so that English wins when nothing tells them apart. */
export const locales = (): string[] => moment().locales();

/** Says whether a format comes out the same in every locale, as `YYYY/MM/YYYY-MM-DD` does. */
export const isNumeric = (format: string): boolean =>
  /^(?:YYYY|MM(?!M)|DD(?![Do])|[-_./ ])*$/.test(format);

/** Formats a day, and optionally a time on it, with moment's tokens. */
export function formatDay(day: Day, format: string, locale = 'en', time = '00:00'): string {
  if (!isNumeric(format)) return moment().utc(`${day}T${time}Z`).locale(locale).format(format);
  return format
    .replaceAll('YYYY', day.slice(0, 4))
    .replaceAll('MM', day.slice(5, 7))
    .replaceAll('DD', day.slice(8));
}

/** Parses a day strictly, in the first locale that fits. */
export function parseDay(text: string, format: string): Day | undefined {
  for (const locale of locales()) {
    const parsed = moment().utc(text, format, locale, true);
    if (parsed.isValid()) return parsed.toISOString().slice(0, 10);
  }
  return undefined;
}

/**
 * Builds the function that gives a month's number, from 1, for its name or abbreviation in any of
 * the locales. It takes in one locale at a time, since nearly every name is in the first.
 */
export function buildMonthReader(): (name: string) => number | undefined {
  const months = new Map<string, number>();
  let unread: string[] | undefined;
  const takeIn = (locale: string): void => {
    for (let month = 12; month >= 1; month--) {
      const first = moment()
        .utc([2001, month - 1])
        .locale(locale);
      // Some languages inflect a month that follows a day.
      const names = [first.format('MMM'), first.format('MMMM'), first.format('D MMMM').slice(2)];
      for (const name of names.map((each) => each.toLowerCase()))
        if (!months.has(name)) months.set(name, month);
    }
  };
  return (written) => {
    const name = written.toLowerCase();
    unread ??= locales();
    for (let locale; !months.has(name) && (locale = unread.shift());) takeIn(locale);
    return months.get(name);
  };
}
