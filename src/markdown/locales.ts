import type { Day } from '../core/day';
import { moment } from './libraries';

/** Plain English first, so that it wins when nothing tells them apart. */
export const locales = (): string[] => moment().locales();

/** Whether a format comes out the same in every locale, as `YYYY/MM/YYYY-MM-DD` does. */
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

/** Strictly, in any of the locales. */
export function parseDay(text: string, format: string): Day | undefined {
  for (const locale of locales()) {
    const parsed = moment().utc(text, format, locale, true);
    if (parsed.isValid()) return parsed.toISOString().slice(0, 10);
  }
  return undefined;
}

let monthsByName: Map<string, number> | undefined;

/** From 1, for a month's name or abbreviation in any of the locales. */
export function monthNumber(name: string): number | undefined {
  monthsByName ??= new Map(
    locales()
      .toReversed()
      .flatMap((locale) =>
        Array.from({ length: 12 }, (_, month) =>
          moment().utc([2001, month]).locale(locale),
        ).flatMap(
          // Some languages inflect a month that follows a day.
          (first) =>
            [first.format('MMM'), first.format('MMMM'), first.format('D MMMM').slice(2)].map(
              (each) => [each.toLowerCase(), first.month() + 1] as const,
            ),
        ),
      ),
  );
  return monthsByName.get(name.toLowerCase());
}
