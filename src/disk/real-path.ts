import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ignoreFailure } from '../core/failures';
import { Refusal } from '../core/refusal';
import { findErrorCode, ignoreCodes } from './errors';

/** Resolves links. The system's call also gives the disk's own letter case, but fails on some virtual drives. */
export const realPath = (path: string): string =>
  ignoreCodes(['EISDIR', 'EINVAL', 'UNKNOWN'], () => realpathSync.native(path)) ??
  realpathSync(path);

/** Resolves links. A folder that has gone or cannot be read keeps its name. */
export const resolveFolder = (folder: string): string =>
  ignoreFailure(() => realPath(folder)) ?? resolve(folder);

/** Resolves the links in a path whose file, or some of whose folders, may not exist yet. */
export function futureRealPath(file: string): string {
  try {
    return realPath(file);
  } catch (error) {
    if (findErrorCode(error) !== 'ENOENT' || dirname(file) === file) throw error;
    const isLink = ignoreCodes(['ENOENT'], () => lstatSync(file).isSymbolicLink());
    if (isLink) throw new Refusal('not-found', 'it is a link to something that does not exist');
    return join(futureRealPath(dirname(file)), basename(file));
  }
}
