import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { ignoreFailure } from '../core/failures';
import { ignoreCodes } from './errors';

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
