import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Refusal } from '../core/refusal';
import { describeCause } from './errors';
import { whenUnlockedSync } from './locked';

export type Environment = Record<string, string | undefined>;

/** Finds the folder for caches, claims and locks, which is on this machine and never in a synced vault. */
export function stateFolder(env: Environment, platform = process.platform): string {
  if (env.FRESHLIST_STATE_DIR) return absolutePath(env.FRESHLIST_STATE_DIR);
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'freshlist');
  if (platform === 'win32') {
    return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'freshlist');
  }
  return join(env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'freshlist');
}

export const unusableState = (folder: string, error: unknown): Refusal =>
  new Refusal(
    'unwritable',
    `Cannot use the state folder ${folder}: ${describeCause(error)}. FRESHLIST_STATE_DIR can name another.`,
  );

/** Runs a step on Freshlist's own files, waiting for a lock if `isPatient`. A failure names the folder. */
export function inStateFolder<T>(folder: string, step: () => T, isPatient = true): T {
  try {
    return isPatient ? whenUnlockedSync(step) : step();
  } catch (error) {
    throw error instanceof Refusal ? error : unusableState(folder, error);
  }
}

/** No shell expands a `~` that comes from a setting or from an MCP client's configuration. */
export const absolutePath = (path: string): string =>
  resolve(path.replace(/^~(?=$|[/\\])/, () => homedir()));
