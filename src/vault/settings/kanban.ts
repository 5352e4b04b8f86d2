import * as z from 'zod';
import { USUAL_CARD_DATES } from '../../markdown/dates/card-dates';
import type { Syntax } from '../../markdown/fields/syntax';
import type { Files } from '../files/files';
import { dailyNotes } from './layouts/daily-notes';
import { optionalText } from './layouts/detector';
import { isCorePluginOn, pluginSettings } from './config/obsidian';

const Kanban = z.object({
  'date-trigger': optionalText,
  'date-format': optionalText,
  'time-trigger': optionalText,
  'time-format': optionalText,
  'link-date-to-daily-note': z.boolean().nullish(),
});
const NaturalDates = z.object({ format: z.string().default(USUAL_CARD_DATES.format) });
const Templates = z.object({ dateFormat: optionalText });

/** Finds how the Kanban plugin spells dates and times on a board that has no settings of its own. */
export function findCardDates(files: Files): Syntax['cardDates'] {
  const settings = pluginSettings(files, 'obsidian-kanban', Kanban);
  return {
    trigger: settings?.['date-trigger'] || USUAL_CARD_DATES.trigger,
    format: settings?.['date-format'] || findDefaultFormat(files) || USUAL_CARD_DATES.format,
    isLinked: settings?.['link-date-to-daily-note'] ?? false,
    times: {
      trigger: settings?.['time-trigger'] || USUAL_CARD_DATES.times.trigger,
      format: settings?.['time-format'] || USUAL_CARD_DATES.times.format,
    },
    readIn: new Date().getUTCFullYear(),
  };
}

/** The Kanban plugin borrows the first date format that one of these three plugins has set. */
const findDefaultFormat = (files: Files): string | undefined =>
  dailyNotes(files)?.format ||
  pluginSettings(files, 'nldates-obsidian', NaturalDates)?.format ||
  (isCorePluginOn(files, 'templates')
    ? files.settings('.obsidian/templates.json', Templates)?.dateFormat
    : undefined);
