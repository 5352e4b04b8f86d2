import * as z from 'zod';
import type { Files } from '../../files/files';

export const TASKS_PLUGIN = 'obsidian-tasks-plugin';

const Enabled = z.array(z.unknown());

/** Older vaults list the enabled core plugins. Newer vaults say of each plugin whether it is on. */
const CorePlugins = z.union([Enabled, z.record(z.string(), z.unknown())]);

/** Says whether a core plugin is on, taking it to be so unless the user has turned it off. */
export function isCorePluginOn(files: Files, id: string): boolean {
  const plugins = files.settings('.obsidian/core-plugins.json', CorePlugins);
  return Array.isArray(plugins) ? plugins.includes(id) : plugins?.[id] !== false;
}

export const pluginFile = (id: string): string => `.obsidian/plugins/${id}/data.json`;

/** Reads a community plugin's settings only if it is enabled, since a disabled plugin leaves them behind. */
export function pluginSettings<T>(files: Files, id: string, schema: z.ZodType<T>): T | undefined {
  const enabled = files.settings('.obsidian/community-plugins.json', Enabled);
  if (!enabled?.includes(id)) return undefined;
  // A plugin whose settings were never changed has no file.
  return files.has(pluginFile(id))
    ? files.settings(pluginFile(id), schema)
    : schema.safeParse({}).data;
}
