import type { Day } from '../../core/day';
import { noteName } from '../../core/words';
import { uniqueName } from '../../disk/digest';
import { formatDay } from '../../markdown/dates/locales';
import { fillTemplate } from '../../markdown/dates/template';

export interface Template {
  text: string;
  fill(day: Day, time?: string, locale?: string): ReturnType<typeof fillTemplate>;
}

export const makeTemplate = (text: string, dailyFormat: string, namesLocale: string): Template => ({
  text,
  fill(day, time = '00:00', locale = namesLocale) {
    const title = noteName(formatDay(day, dailyFormat, locale));
    const nameFormat = dailyFormat.slice(dailyFormat.lastIndexOf('/') + 1);
    const [id, timestamp] = [uniqueName(), Date.now()];
    return fillTemplate(text, { day, time, title, nameFormat, locale, id, timestamp });
  },
});
