// These reads give nothing if they fail. They suit a file that can be made again, or a folder that
// another process may be emptying. The guard loads this file on every tool call, so it is light.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../core/failures';

/** Lists a folder, and gives no names if it cannot be listed. */
export const namesIn = (folder: string): string[] => ignoreFailure(() => readdirSync(folder)) ?? [];

export const pathsIn = (folder: string): string[] =>
  namesIn(folder).map((name) => join(folder, name));

/** Reads JSON without checking its shape. Code that may load zod uses `readRecord` instead. */
export const readJson = (file: string): unknown =>
  ignoreFailure((): unknown => JSON.parse(readFileSync(file, 'utf8')));
