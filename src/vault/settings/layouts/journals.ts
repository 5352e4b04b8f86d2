import * as z from 'zod';
import type { Files } from '../../files/files';
import { pluginFile, pluginSettings } from '../config/obsidian';
import {
  optionalText,
  toFolderAndFormat,
  USUAL_FORMATS,
  type DailySettings,
  type Period,
} from './detector';

const ID = 'journals';
const VARIABLE = /\{\{\s*(\w+)\s*(?::([^{}]*))?\}\}/g;
const DATES = new Set(['date', 'start_date', 'end_date', 'current_date']);

const Names = { folder: optionalText, nameTemplate: optionalText, dateFormat: optionalText };
/** Version 1 of the plugin had one calendar, with a section for each period. */
const Section = z
  .object({ ...Names, enabled: z.boolean().nullish(), template: optionalText })
  .nullish();
const Journal = z.object({
  ...Names,
  name: optionalText,
  write: z.object({ type: z.string() }).nullish(),
  templates: z.array(z.string()).nullish(),
  rootFolder: optionalText,
  day: Section,
  week: Section,
  month: Section,
});
const Settings = z.object({ journals: z.record(z.string(), Journal).nullish() });

/** Reads the first of the plugin's journals that writes a note for each such period. */
export function journals(files: Files, period: Period | 'day' = 'day'): DailySettings | undefined {
  const [journal] = Object.values(pluginSettings(files, ID, Settings)?.journals ?? {}).flatMap(
    (each) => {
      const old = each[period];
      if (old?.enabled)
        return { ...old, name: each.name, folder: `${each.rootFolder}/${old.folder}` };
      return each.write?.type === period
        ? { ...each, template: each.templates?.find(Boolean) ?? '' }
        : [];
    },
  );
  if (!journal) return undefined;
  const dateFormat = journal.dateFormat || USUAL_FORMATS[period];
  const name = journal.nameTemplate || '{{date}}';
  const named = (text: string): string =>
    text.replace(/\{\{\s*(?:journal_)?name\s*\}\}/g, () => journal.name);
  const path = named(
    `${journal.folder.replace(/\{\{\s*(?:note_name|title)\s*\}\}/g, () => name)}/${name}`,
  ).replace(/\/+/g, '/');
  return {
    tool: 'Journals',
    file: pluginFile(ID),
    // Any other variable is left in the format, so that the settings are reported as unusable.
    ...toFolderAndFormat(path, VARIABLE, ([whole, variable = '', format]) =>
      DATES.has(variable) ? (format ?? dateFormat) : `[${whole}]`,
    ),
    template: journal.template,
    translate: (template) =>
      named(template)
        .replace(
          /\{\{\s*(?:start_|end_|current_)?date\s*([+-]\d+[dwmy])?\s*(?::([^{}]*))?\}\}/g,
          (_, shift = '', format = dateFormat) => `{{date${String(shift)}:${String(format)}}}`,
        )
        .replaceAll('{{note_name}}', '{{title}}')
        .replaceAll('{{current_time', '{{time'),
  };
}
