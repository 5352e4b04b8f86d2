import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { ignoreCodes } from './errors';

/** One of Freshlist's own JSON files. Undefined if it is missing, damaged or of another format. */
export function readRecord<T>(file: string, schema: z.ZodType<T>): T | undefined {
  try {
    // Many are absent on most requests, and an exception costs more than checking first.
    return existsSync(file) ? parseRecord(readFileSync(file, 'utf8'), schema) : undefined;
  } catch {
    return undefined;
  }
}

export function parseRecord<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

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
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    try {
      if (!isKept(name) && Date.now() - statSync(path).mtimeMs > keptMs)
        rmSync(path, { recursive: true });
    } catch {
      // It is tried again the next time.
    }
  }
}

/** None if the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
