import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { whenUnlocked } from '../../disk/locked';
import { writeWhole } from '../../disk/write-whole';

/** Installed hooks hold this path, so the copy of the command line must stay there. */
const locateCopy = (stateFolder: string): string => join(stateFolder, 'bin', 'freshlist.cjs');

/** Copies the command line: the script that starts it, and the bundle beside that script. Returns the copy's path. */
export async function keepCopy(script: string, stateFolder: string): Promise<string> {
  const copy = locateCopy(stateFolder);
  await copyWhole(join(dirname(script), 'main.cjs'), join(dirname(copy), 'main.cjs'));
  await copyWhole(script, copy);
  return copy;
}

/** Brings the copy up to date after an update, if the hook has ever been installed. */
export async function updateKeptCopy(script: string, stateFolder: string): Promise<void> {
  if (existsSync(locateCopy(stateFolder))) await keepCopy(script, stateFolder);
}

async function copyWhole(from: string, to: string): Promise<void> {
  const [current, kept] = await Promise.all([readFile(from), readFile(to).catch(() => undefined)]);
  if (!kept?.equals(current)) await whenUnlocked(() => writeWhole(to, current));
}
