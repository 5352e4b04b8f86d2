// This file says how long Freshlist's own files are kept. It needs no zod, so that the script which starts the program is small.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../core/day';
import { ignoreFailure } from '../core/failures';
import { namesIn } from './lenient-reads';

/** Receipts, activity, caches and whatever else may hold a note's text are kept for this long. */
export const KEPT_MS = 7 * DAY_MS;

interface SweptEntry {
  name: string;
  /** The entry was last written this long ago. The age is negative if the clock has been set back since. */
  ageMs: number;
  /** This many of the folder's entries were written later. */
  newerCount: number;
}

/**
 * Deletes each file or folder in a folder that has expired. Other processes may be doing so too.
 * This function trusts the clock, so it is only for files that can be made again.
 */
export function sweep(folder: string, hasExpired: (entry: SweptEntry) => boolean): void {
  const now = Date.now();
  const measureAge = (name: string): number =>
    ignoreFailure(() => now - statSync(join(folder, name)).mtimeMs) ?? 0;
  const newestFirst = namesIn(folder)
    .map((name) => ({ name, ageMs: measureAge(name) }))
    .sort((a, b) => a.ageMs - b.ageMs);
  for (const [newerCount, { name, ageMs }] of newestFirst.entries())
    if (hasExpired({ name, ageMs, newerCount }))
      ignoreFailure(() => rmSync(join(folder, name), { recursive: true }));
}

/** Deletes whatever in a folder has not been written for a week. */
export function removeUnused(
  folder: string,
  isKept: (name: string) => boolean = () => false,
): void {
  sweep(folder, ({ name, ageMs }) => ageMs > KEPT_MS && !isKept(name));
}
