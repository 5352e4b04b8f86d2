// This file says which folders count as the same, through a link.
// The guard may load it, so it stays light.
import { dirname, resolve } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { realPath } from '../../disk/real-path';

/** Resolves links. A folder that has gone keeps its name, so that its set-up can still be removed. */
export const resolveFolder = (folder: string): string =>
  ignoreFailure(() => realPath(folder)) ?? resolve(folder);

/** Lists a folder and those above it, the nearest first. */
export const listUpwards = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...listUpwards(dirname(folder))];
