// Which note a new daily note is made from, where the layout's own tool names none that exists.
import * as z from 'zod';
import { folded, isWithin, tidyPath, withExtension } from '../../../disk/paths';
import type { Files } from '../../files/files';
import { pluginSettings } from '../config/obsidian';
import { optionalText } from './detector';
import { PARA_TEMPLATE } from './para';

const TEMPLATER = 'templater-obsidian';
const DAILY_NAME =
  /^(?:template[-_ ]*)?(?:daily|journal|day)(?:[-_ ]*(?:notes?|journal|template))*\.md$/i;

const Templater = z.object({
  trigger_on_file_creation: z.boolean().nullish(),
  enable_folder_templates: z.boolean().nullish(),
  folder_templates: z.array(z.object({ folder: optionalText, template: optionalText })).nullish(),
});

/** The top-level folders named Templates, with any prefix such as `_` or `99 `. */
export const templateFolders = (files: Files): string[] =>
  files.entries('').flatMap(({ name }) => (/^(?!\.)\P{L}*templates$/iu.test(name) ? name : []));

/** Templater's for the nearest folder at or above the daily notes, or else a template named like a daily one. */
export function usualTemplate(files: Files, dailyFolder: string): string | undefined {
  const settings = pluginSettings(files, TEMPLATER, Templater);
  const isOn =
    settings?.trigger_on_file_creation !== false && settings?.enable_folder_templates !== false;
  const [nearest] = (isOn ? (settings?.folder_templates ?? []) : [])
    .filter(
      ({ folder, template }) =>
        folder && template && isWithin(folded(dailyFolder), folded(tidyPath(folder))),
    )
    .sort((a, b) => b.folder.length - a.folder.length);
  if (nearest) return nearest.template;
  if (files.has(PARA_TEMPLATE)) return PARA_TEMPLATE;
  return templateFolders(files).flatMap((folder) => findDailyTemplate(files, folder) ?? [])[0];
}

/** Whether the daily template has Templater rename or move each new note, which then differs from the tool's setting on purpose. */
export function isRenamedByTemplate(
  files: Files,
  template: string | undefined,
  dailyFolder: string,
): boolean {
  const path = tidyPath(template || (usualTemplate(files, dailyFolder) ?? ''));
  if (!path) return false;
  const stated = withExtension(path);
  return /\btp\.file\.(?:rename|move)\(/.test(
    files.peek(findMovedTemplate(files, stated) ?? stated),
  );
}

/** The template in this folder that is named like a daily one. */
export function findDailyTemplate(files: Files, folder: string): string | undefined {
  const name = files.namesIn(folder).find((each) => DAILY_NAME.test(each));
  return name && `${folder}/${name}`;
}

/** A tool's setting outlives a renamed folder, so a missing template is the only one of its name in the template folders. */
export function findMovedTemplate(files: Files, path: string): string | undefined {
  if (files.has(path)) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const [found, rival] = templateFolders(files)
    .map((folder) => `${folder}/${name}`)
    .filter((each) => files.has(each));
  return found && !rival ? files.spell(found) : undefined;
}
