import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from 'node:fs';
import { Refusal } from '../core/refusal';
import { ignoreCodes } from './errors';

export const LARGEST_FILE = 8 * 1024 * 1024;

export interface FileContent {
  bytes: Buffer;
  stats: Stats;
}

/** Gives a buffer of at least this size to read into. */
export type Allocate = (size: number) => Buffer;

/**
 * Gives the same buffer each time, so each read overwrites the last one's bytes. Over thousands of
 * notes that is several times faster than allocating for each.
 */
export function reusingOneBuffer(): Allocate {
  let buffer = Buffer.alloc(0);
  return (size) => (size > buffer.length ? (buffer = Buffer.allocUnsafeSlow(size * 2)) : buffer);
}

/** Reads a file. The stats are from before the read, so they are never newer than the bytes. */
export function readContent(
  file: string,
  allocate: Allocate = (size) => Buffer.allocUnsafe(size),
): FileContent {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer for ever.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Refusal('unreadable', 'it is not a regular file');
    if (stats.size > LARGEST_FILE) throw new Refusal('too-large', 'it is over the limit of 8 MiB');
    // One byte more than expected is asked for, which shows a file that has grown since the stat.
    const most = stats.size + 1;
    const buffer = allocate(most);
    let length = readSync(descriptor, buffer, 0, most, 0);
    for (let got = length; got > 0 && length < stats.size; length += got) {
      got = readSync(descriptor, buffer, length, most - length, length);
    }
    return { bytes: buffer.subarray(0, length), stats };
  } finally {
    closeSync(descriptor);
  }
}

/** Returns undefined only if there is no such file, and throws any other failure. */
export const readBytes = (file: string): Buffer | undefined =>
  ignoreCodes(['ENOENT'], () => readContent(file).bytes);
