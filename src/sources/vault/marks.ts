import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** What notes tools leave at the top of a vault. */
const MARKS = [
  '.freshlist',
  '.obsidian',
  '.foam',
  'logseq/config.edn',
  'dendron.yml',
  '_system/PARA-conventions.md',
];

export const isMarkedVault = (folder: string): boolean =>
  MARKS.some((mark) => existsSync(join(folder, mark)));

export function nearestVault(folder: string): string | undefined {
  if (isMarkedVault(folder)) return folder;
  return dirname(folder) === folder ? undefined : nearestVault(dirname(folder));
}

/** No shell expands a `~` that comes from a setting or from an MCP client's configuration. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[/\\])/, () => homedir());
