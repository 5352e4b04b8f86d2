// Obsidian names daily notes in the user's language, through these same definitions.
import moment from 'moment';
import 'moment/locale/en-gb.js';
import 'moment/locale/bg.js';
import 'moment/locale/ca.js';

import 'moment/locale/cs.js';
import 'moment/locale/da.js';
import 'moment/locale/de.js';
import 'moment/locale/el.js';
import 'moment/locale/es.js';
import 'moment/locale/fi.js';
import 'moment/locale/fr.js';
import 'moment/locale/he.js';
import 'moment/locale/hu.js';
import 'moment/locale/id.js';
import 'moment/locale/it.js';
import 'moment/locale/ja.js';
import 'moment/locale/ko.js';
import 'moment/locale/nb.js';
import 'moment/locale/nl.js';
import 'moment/locale/pl.js';
import 'moment/locale/pt.js';
import 'moment/locale/pt-br.js';
import 'moment/locale/ro.js';
import 'moment/locale/ru.js';
import 'moment/locale/sv.js';
import 'moment/locale/tr.js';
import 'moment/locale/uk.js';
import 'moment/locale/vi.js';
import 'moment/locale/zh-cn.js';
import 'moment/locale/zh-tw.js';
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
