import * as z from 'zod';
import { findFrontMatter } from '../../../markdown/text/front-matter';
import { parseMapping } from '../../../markdown/text/yaml';
import type { Files } from '../../files/files';
import { dailyNotes } from './daily-notes';
import { optionalText, type Detector } from './detector';
import { periodicNotes } from './periodic-notes';

const FILE = '_system/PARA-conventions.md';

export const PARA_DAILY_FOLDER = '0-Inbox/Daily';
export const PARA_TEMPLATE = 'Templates/Daily Note.md';

const Conventions = z.object({
  'daily-notes-folder': optionalText,
  'inbox-folder': optionalText,
  'projects-folder': optionalText,
  'capture-section': optionalText,
  'work-log-section': optionalText,
  'end-of-day-check-section': optionalText,
});

export type Conventions = z.infer<typeof Conventions>;

export const readConventions = (files: Files): Conventions | undefined =>
  files.settings(FILE, Conventions, (text) => parseMapping(findFrontMatter(text)?.yaml ?? ''));

export const para: Detector = (files) => {
  const conventions = readConventions(files);
  if (!conventions) return undefined;
  const folder = conventions['daily-notes-folder'] || PARA_DAILY_FOLDER;
  // The conventions have no key for a template, so Obsidian's own still counts.
  const template = files.has(PARA_TEMPLATE)
    ? PARA_TEMPLATE
    : (periodicNotes(files) ?? dailyNotes(files))?.template;
  return { tool: 'PARA conventions', file: FILE, folder, template };
};
