import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { DAY_MS } from '../core/day';
import { ignoreFailure } from '../core/failures';
import { ignoreCodes } from './errors';

/** Receipts, activity, caches and whatever else may hold a note's text are kept for this long. */
export const KEPT_MS = 7 * DAY_MS;

/** Each stored record has the version of its format, and its schema extends this one. */
export const Versioned = z.object({ format: z.literal(1) });

export const toRecord = (fields: object): string => JSON.stringify({ format: 1, ...fields });

/** Reads one of Freshlist's own JSON files. Returns undefined if it is missing, damaged or of another format. */
export function readRecord<T>(file: string, schema: z.ZodType<T>): T | undefined {
  // Many records are absent on most requests, and an exception costs more than checking first.
  const text = existsSync(file) && ignoreFailure(() => readFileSync(file, 'utf8'));
  return text ? parseRecord(text, schema) : undefined;
}

export const parseRecord = <T>(text: string, schema: z.ZodType<T>): T | undefined =>
  ignoreFailure(() => schema.safeParse(JSON.parse(text)).data);

/** Reads a folder's files that have this ending, in order of name. Other processes may be deleting them. */
export const textsIn = (folder: string, ending: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(ending))
    .sort()
    .flatMap(
      (name) => ignoreCodes(['ENOENT'], () => readFileSync(join(folder, name), 'utf8')) ?? [],
    );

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
