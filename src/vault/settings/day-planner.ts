import * as z from 'zod';
import { USUAL_TIME_FORMAT } from '../../markdown/dates/spell-times';
import type { Files } from '../files/files';
import { pluginSettings } from './config/obsidian';
import { optionalText } from './layouts/detector';

const PLUGIN = 'obsidian-day-planner';
const Settings = z.object({
  plannerHeading: z.string().default('Day planner'),
  timestampFormat: optionalText,
});

/** Finds the heading under which the Day Planner plugin looks for a day's blocks. With none set, it reads the whole note. */
export const findPlannerHeading = (files: Files): string | undefined =>
  pluginSettings(files, PLUGIN, Settings)?.plannerHeading.trim();

export const findPlannerTimeFormat = (files: Files): string =>
  pluginSettings(files, PLUGIN, Settings)?.timestampFormat || USUAL_TIME_FORMAT;
