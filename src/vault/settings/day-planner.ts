import * as z from 'zod';
import type { Files } from '../files/files';
import { pluginSettings } from './config/obsidian';

const Settings = z.object({ plannerHeading: z.string().default('Day planner') });

/** Finds the heading under which the Day Planner plugin looks for a day's blocks. With none set, it reads the whole note. */
export const findPlannerHeading = (files: Files): string | undefined =>
  pluginSettings(files, 'obsidian-day-planner', Settings)?.plannerHeading.trim();
