import * as z from 'zod';
import type { Files } from '../../files/files';
import { pluginFile, pluginSettings } from '../config/obsidian';
import {
  optionalText,
  PERIOD_FORMATS,
  type Detector,
  type Period,
  type PeriodSettings,
} from './detector';

const ID = 'periodic-notes';

const Calendar = z.object({
  enabled: z.boolean().nullish(),
  folder: optionalText,
  format: optionalText,
  template: optionalText,
  templatePath: optionalText,
});

const Settings = z.object({
  daily: Calendar.nullish(),
  weekly: Calendar.nullish(),
  monthly: Calendar.nullish(),
  activeCalendarSet: z.string().nullish(),
  calendarSets: z
    .array(
      z.object({
        id: z.string(),
        day: Calendar.nullish(),
        week: Calendar.nullish(),
        month: Calendar.nullish(),
      }),
    )
    .nullish(),
});

/** Version 1 keeps calendar sets, and may leave the older `daily` beside them. */
function enabled(files: Files, period: 'day' | Period): Omit<PeriodSettings, 'period'> | undefined {
  const { daily, weekly, monthly, calendarSets, activeCalendarSet } =
    pluginSettings(files, ID, Settings) ?? {};
  const active = calendarSets?.find(({ id }) => id === activeCalendarSet) ?? calendarSets?.[0];
  const calendar = (active ?? { day: daily, week: weekly, month: monthly })[period];
  if (!calendar?.enabled) return undefined;
  const { folder, format, template, templatePath } = calendar;
  return { folder, format, template: templatePath || template };
}

export const periodicNotes: Detector = (files) => {
  const day = enabled(files, 'day');
  return day && { tool: 'Periodic Notes', file: pluginFile(ID), ...day };
};

export function periodicNotesOf(files: Files, period: Period): PeriodSettings | undefined {
  const settings = enabled(files, period);
  return settings && { ...settings, period, format: settings.format || PERIOD_FORMATS[period] };
}
