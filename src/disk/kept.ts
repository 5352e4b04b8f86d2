// This file says how long Freshlist's own files are kept. It needs no zod, so that the script which starts the program is small.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../core/day';
import { ignoreFailure } from '../core/failures';

/** Receipts, activity, caches and whatever else may hold a note's text are kept for this long. */
export const KEPT_MS = 7 * DAY_MS;

/**
 * Deletes whatever in a folder has not been written for a week. Other processes may be doing so
 * too. This function trusts the clock, so it is only for files that can be made again.
 */
export function removeUnused(
  folder: string,
  isKept: (name: string) => boolean = () => false,
): void {
  for (const path of namesIn(folder).flatMap((name) => (isKept(name) ? [] : join(folder, name))))
    ignoreFailure(() => {
      if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path, { recursive: true });
    });
}

/** Lists a folder, and gives no names if it cannot be listed. */
export const namesIn = (folder: string): string[] => ignoreFailure(() => readdirSync(folder)) ?? [];
