import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { ignoreCodes, ignoreFailure } from './errors';

/** One of Freshlist's own JSON files. Undefined if it is missing, damaged or of another format. */
export function readRecord<T>(file: string, schema: z.ZodType<T>): T | undefined {
  // Many are absent on most requests, and an exception costs more than checking first.
  const text = existsSync(file) && ignoreFailure(() => readFileSync(file, 'utf8'));
  return text ? parseRecord(text, schema) : undefined;
}

export const parseRecord = <T>(text: string, schema: z.ZodType<T>): T | undefined =>
  ignoreFailure(() => schema.safeParse(JSON.parse(text)).data);

/** The texts of a folder's files that have this ending, by name. Other processes may be deleting them. */
export const textsIn = (folder: string, ending: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(ending))
    .sort()
    .flatMap(
      (name) => ignoreCodes(['ENOENT'], () => readFileSync(join(folder, name), 'utf8')) ?? [],
    );

/**
 * Deletes whatever in a folder has not been written for this long. Other processes may be doing so too.
 * It trusts the clock, so it is only for what can be made again.
 */
export function removeUnused(
  folder: string,
  keptMs: number,
  isKept: (name: string) => boolean = () => false,
): void {
  for (const path of namesIn(folder).flatMap((name) => (isKept(name) ? [] : join(folder, name))))
    ignoreFailure(() => {
      if (Date.now() - statSync(path).mtimeMs > keptMs) rmSync(path, { recursive: true });
    });
}

/** None if the folder cannot be listed. */
export const namesIn = (folder: string): string[] => ignoreFailure(() => readdirSync(folder)) ?? [];
