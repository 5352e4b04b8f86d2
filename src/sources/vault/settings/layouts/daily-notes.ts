import * as z from 'zod';
import { isCorePluginOn } from '../obsidian';
import { optionalText, type Detector } from './detector';

const FILE = '.obsidian/daily-notes.json';

const Settings = z.object({ folder: optionalText, format: optionalText, template: optionalText });

export const dailyNotes: Detector = (files) => {
  if (!isCorePluginOn(files, 'daily-notes')) return undefined;
  const settings = files.settings(FILE, Settings);
  return settings && { tool: 'Obsidian daily notes', file: FILE, ...settings };
};
