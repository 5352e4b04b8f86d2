import * as z from 'zod';
import { tidyPath } from '../../../disk/paths';
import type { Files } from '../../files/files';
import { isCorePluginOn } from '../config/obsidian';
import { optionalText, type Detector } from './detector';

const FILE = '.obsidian/daily-notes.json';

const Settings = z.object({
  folder: optionalText,
  format: optionalText,
  template: optionalText,
  autorun: z.unknown().optional(),
});
const AppSettings = z.object({ newFileLocation: optionalText, newFileFolderPath: optionalText });

export const dailyNotes: Detector = (files) => {
  if (!isCorePluginOn(files, 'daily-notes')) return undefined;
  const settings = files.settings(FILE, Settings);
  if (!settings) return undefined;
  const { autorun, ...paths } = settings;
  const defaultFolder = paths.folder ? undefined : findNewNotesFolder(files);
  const isMadeAtStart = autorun === true;
  return { tool: 'Obsidian daily notes', file: FILE, ...paths, defaultFolder, isMadeAtStart };
};

/** With no daily folder set, Obsidian puts a daily note where it puts any new note. */
function findNewNotesFolder(files: Files): string | undefined {
  const { newFileLocation, newFileFolderPath = '' } =
    files.settings('.obsidian/app.json', AppSettings) ?? {};
  const folder = tidyPath(newFileFolderPath);
  return newFileLocation === 'folder' && folder && files.has(folder) ? folder : undefined;
}
