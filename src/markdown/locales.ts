// Obsidian names daily notes in the user's language, through these same definitions.
import moment from 'moment';
import 'moment/locale/en-gb';
import 'moment/locale/ca';
import 'moment/locale/cs';
import 'moment/locale/da';
import 'moment/locale/de';
import 'moment/locale/es';
import 'moment/locale/fi';
import 'moment/locale/fr';
import 'moment/locale/hu';
import 'moment/locale/id';
import 'moment/locale/it';
import 'moment/locale/ja';
import 'moment/locale/ko';
import 'moment/locale/nb';
import 'moment/locale/nl';
import 'moment/locale/pl';
import 'moment/locale/pt';
import 'moment/locale/pt-br';
import 'moment/locale/ro';
import 'moment/locale/ru';
import 'moment/locale/sv';
import 'moment/locale/tr';
import 'moment/locale/uk';
import 'moment/locale/vi';
import 'moment/locale/zh-cn';
import 'moment/locale/zh-tw';
import type { Day } from '../core/day';

// The Calendar plugin can start the week on Monday and still count weeks the American way.
moment.defineLocale('en-monday', { parentLocale: 'en', week: { dow: 1, doy: 6 } });
moment.locale('en');

/** Plain English first, so that it wins when nothing tells them apart. */
export const LOCALES = moment.locales();

/** Formats a day, and optionally a time on it, with moment's tokens. */
export const formatDay = (day: Day, format: string, locale = 'en', time = '00:00'): string =>
  moment.utc(`${day}T${time}Z`).locale(locale).format(format);

/** Strictly, in any of the locales. */
export function parseDay(text: string, format: string): Day | undefined {
  for (const locale of LOCALES) {
    const parsed = moment.utc(text, format, locale, true);
    if (parsed.isValid()) return parsed.toISOString().slice(0, 10);
  }
  return undefined;
}

let monthsByName: Map<string, number> | undefined;

/** From 1, for a month's name or abbreviation in any of the locales. */
export function monthNumber(name: string): number | undefined {
  monthsByName ??= new Map(
    LOCALES.toReversed().flatMap((locale) =>
      Array.from({ length: 12 }, (_, month) => moment.utc([2001, month]).locale(locale)).flatMap(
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
