// This file finds the note that a new daily note is made from.
import * as z from 'zod';
import { once } from '../../../core/once';
import { folded, isWithin, tidyPath, withExtension } from '../../../disk/paths';
import { withLiveTitle } from '../../../markdown/dates/template';
import type { Files } from '../../files/files';
import type { Config } from '../config/config';
import { pluginSettings } from '../config/obsidian';
import { optionalText, type DailySettings } from './detector';
import { spellIn, type DailyLocation } from './location';
import { PARA_TEMPLATE } from './para';

const TEMPLATER = 'templater-obsidian';
const DAILY_NAME =
  /^(?:template[-_ ]*)?(?:daily|journal|day)(?:[-_ ]*(?:notes?|journal|template))*\.md$/i;

const Templater = z.object({
  trigger_on_file_creation: z.boolean().nullish(),
  enable_folder_templates: z.boolean().nullish(),
  folder_templates: z.array(z.object({ folder: optionalText, template: optionalText })).nullish(),
});

export interface DailyTemplate {
  /** The path is undefined for a template that is no note of its own. */
  path: string | undefined;
  read(): string | undefined;
}

export function findTemplate(
  files: Files,
  { dailyTemplate }: Config,
  { period, journal, dailyFolder }: DailyLocation,
  tool: DailySettings | undefined,
): DailyTemplate | undefined {
  const { translate = (text: string) => text, templateText } = tool ?? {};
  const toPlaceholders = (text: string | undefined): string | undefined =>
    text === undefined ? undefined : withLiveTitle(translate(text));
  const named = dailyTemplate || (period ?? tool)?.template;
  if (!named && templateText)
    return { path: undefined, read: once(() => toPlaceholders(templateText())) };
  const template = named || (!period && !journal && findUsualTemplate(files, dailyFolder));
  if (!template) return undefined;
  const stated = spellIn(files, withExtension(template));
  const path = dailyTemplate ? stated : followMove(files, stated);
  return { path, read: () => toPlaceholders(files.text(path)) };
}

/** Lists the top-level folders named Templates, with any prefix such as `_` or `99 `. */
export const listTemplateFolders = (files: Files): string[] =>
  files.entries('').flatMap(({ name }) => (/^(?!\.)\P{L}*templates$/iu.test(name) ? name : []));

/** Finds Templater's template for the daily folder or one above it, or else a note named like a daily template. */
function findUsualTemplate(files: Files, dailyFolder: string): string | undefined {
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
  return listTemplateFolders(files).flatMap((folder) => findDailyTemplate(files, folder) ?? [])[0];
}

/** A template may have Templater rename or move each new note, which then differs from the setting on purpose. */
export function isRenamedByTemplate(
  files: Files,
  template: string | undefined,
  dailyFolder: string,
): boolean {
  const path = tidyPath(template || (findUsualTemplate(files, dailyFolder) ?? ''));
  const text = path ? files.peek(followMove(files, withExtension(path))) : '';
  return /\btp\.file\.(?:rename|move)\(/.test(text);
}

/** Finds the note in this folder that is named like a daily template. */
export function findDailyTemplate(files: Files, folder: string): string | undefined {
  const name = files.namesIn(folder).find((each) => DAILY_NAME.test(each));
  return name && `${folder}/${name}`;
}

/** A tool's setting outlives a renamed folder, so a missing template is looked for by name in the template folders. */
function followMove(files: Files, path: string): string {
  if (files.has(path)) return path;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const [found, rival] = listTemplateFolders(files)
    .map((folder) => `${folder}/${name}`)
    .filter((each) => files.has(each));
  return found && !rival ? files.spell(found) : path;
}
