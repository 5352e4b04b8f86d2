import { hash, randomBytes } from 'node:crypto';

/** Hashes any text to a name that is safe in a path, and that says nothing about the text. */
export const digest = (text: string | Buffer, length = 32): string =>
  hash('sha256', text).slice(0, length);

export const uniqueName = (): string => randomBytes(8).toString('hex');

/** Makes a task's revision, which is a hash that changes when any of the given parts does. */
export const revisionFrom = (parts: unknown[]): string =>
  digest(JSON.stringify(parts).normalize(), 8);
