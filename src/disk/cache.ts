// Cache files only save time, so one that is damaged, or from another build, counts as missing.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { ignoreFailure } from '../core/failures';
import { digest } from './digest';
import { KEPT_MS, removeUnused } from './kept';
import { writeWhole } from './write-whole';

const CHECKSUM_BYTES = 4;

export interface CacheFile {
  /** `folder` is the state folder. */
  folder: string;
  name: string;
}

/** The build writes a hash of the source here, since any change to the code may change what is cached. */
export const nameBuild = (): string => process.env.FRESHLIST_BUILD ?? 'unbuilt';

export const cacheFolderIn = (stateFolder: string): string => join(stateFolder, 'saved-work');

const locateCache = ({ folder, name }: CacheFile): string =>
  join(cacheFolderIn(folder), digest(`${nameBuild()} ${name}`));

const computeChecksum = (bytes: Buffer): Buffer => Buffer.from(Uint32Array.of(crc32(bytes)).buffer);

export function readCache(file: CacheFile): { bytes: Buffer; writtenAt: number } | undefined {
  const stats = ignoreFailure(() => statSync(locateCache(file)));
  if (!stats?.isFile() || Date.now() - stats.mtimeMs > KEPT_MS) return undefined;
  const whole = ignoreFailure(() => readFileSync(locateCache(file))) ?? Buffer.of();
  const bytes = whole.subarray(CHECKSUM_BYTES);
  const isIntact = computeChecksum(bytes).equals(whole.subarray(0, CHECKSUM_BYTES));
  return isIntact ? { bytes, writtenAt: stats.mtimeMs } : undefined;
}

/** Writes a cache file. A failure costs only time, so it fails no request. */
export function writeCache(file: CacheFile, bytes: Buffer): void {
  ignoreFailure(() =>
    writeWhole(locateCache(file), Buffer.concat([computeChecksum(bytes), bytes])),
  );
}

export const removeOldCaches = (stateFolder: string): void =>
  removeUnused(cacheFolderIn(stateFolder));
