// On Windows, a virus scanner or a sync tool can hold a file that has just changed for many seconds.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { blockFor } from './block';
import { findErrorCode, ignoreCodes } from './errors';

const LONGEST_HOLD_MS = 60_000;
const LONGEST_PAUSE_MS = 200;

/**
 * On a Mac, EPERM is a privacy setting, which no wait will change. UNKNOWN is how Windows refuses
 * to shorten a file that another process has mapped, as `git diff` does.
 */
export const LOCKED = process.platform === 'darwin' ? ['EBUSY'] : ['EBUSY', 'EPERM', 'UNKNOWN'];

/** Returns the pause before the next try. Throws the error if the file is not locked, or has been for too long. */
function pauseAfter(error: unknown, startedAt: number, patienceMs = LONGEST_HOLD_MS): number {
  const waited = performance.now() - startedAt;
  if (!LOCKED.includes(findErrorCode(error) ?? '') || waited > patienceMs) throw error;
  return Math.min(LONGEST_PAUSE_MS, 5 + waited / 4);
}

/** Runs a step again until the file that it needs is free. */
export async function whenUnlocked<T>(step: () => T | Promise<T>): Promise<T> {
  for (const startedAt = performance.now(); ;) {
    try {
      return await step();
    } catch (error) {
      await sleep(pauseAfter(error, startedAt));
    }
  }
}

/** Retries a step while blocking the thread, since steps on Freshlist's own files must not interleave. */
export function whenUnlockedSync<T>(step: () => T, patienceMs?: number): T {
  for (const startedAt = performance.now(); ;) {
    try {
      return step();
    } catch (error) {
      blockFor(pauseAfter(error, startedAt, patienceMs));
    }
  }
}

/** Whatever another program has locked, or is still filling, is left for a later turn or sweep to delete. */
export const removeUnlessLocked = (path: string): void =>
  ignoreCodes([...LOCKED, 'ENOTEMPTY'], () => rmSync(path, { recursive: true, force: true }));
