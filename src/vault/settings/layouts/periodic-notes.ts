import * as z from 'zod';
import type { Files } from '../../files/files';
import { pluginFile, pluginSettings } from '../config/obsidian';
import { optionalText, type DailySettings, type Period } from './detector';

const ID = 'periodic-notes';

const Notes = z
  .object({
    enabled: z.boolean().nullish(),
    folder: optionalText,
    format: optionalText,
    template: optionalText,
    templatePath: optionalText,
  })
  .nullish();
const CalendarSet = z.object({ id: z.string(), day: Notes, week: Notes, month: Notes });

const Settings = z.object({
  daily: Notes,
  weekly: Notes,
  monthly: Notes,
  activeCalendarSet: z.string().nullish(),
  calendarSets: z.array(CalendarSet).nullish(),
});

/** Version 1 of the plugin keeps calendar sets, and may leave the older `daily` key beside them. */
export function periodicNotes(
  files: Files,
  period: Period | 'day' = 'day',
): DailySettings | undefined {
  const { daily, weekly, monthly, calendarSets, activeCalendarSet } =
    pluginSettings(files, ID, Settings) ?? {};
  const active = calendarSets?.find(({ id }) => id === activeCalendarSet) ?? calendarSets?.[0];
  const calendar = (active ?? { day: daily, week: weekly, month: monthly })[period];
  if (!calendar?.enabled) return undefined;
  const { folder, format } = calendar;
  const template = calendar.templatePath || calendar.template;
  return { tool: 'Periodic Notes', file: pluginFile(ID), folder, format, template };
}
