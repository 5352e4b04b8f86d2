// Editors and sync tools save in place: for a moment the file is empty, short or missing.
import { statSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoreCodes } from './errors';
import { readContent, type FileContent } from './read';

/** A read waits this long at most for another program's save. */
export const LONGEST_SAVE_MS = 1000;
/** A file that has just changed must stay as it is for this long, unless it looks whole. */
export const QUIET_MS = 25;
/** A file that looks cut short must stay as it is for this long. */
const CUT_SHORT_MS = 350;
/** A note that shrinks below this share of its length is more likely half saved than edited. */
const LEAST_SHARE_KEPT = 0.8;
/** This wait is longer than `QUIET_MS`, since a save that overlapped a write looks whole before it is. */
const QUIET_AFTER_OVERLAP_MS = 75;
const POLL_MS = 4;

export const KEEPS_CHANGING = 'another program keeps changing it';

/** Returns a file's age in milliseconds. A future time is from another machine's clock, so it counts as old. */
export const measureAge = ({ mtimeMs }: Stats): number => Math.abs(Date.now() - mtimeMs);

export const pause = (): Promise<void> => sleep(POLL_MS);

/** Returns false while another program may be saving the file. `known` is what the file last held. */
export function isSettled(file: string, { bytes, stats }: FileContent, known?: Buffer): boolean {
  if (bytes.length !== stats.size) return false;
  const age = measureAge(stats);
  if (age >= LONGEST_SAVE_MS || known?.equals(bytes)) return true;
  const now = statSync(file);
  const isUnchanged =
    now.mtimeMs === stats.mtimeMs && now.size === stats.size && now.ino === stats.ino;
  return isUnchanged && age >= chooseQuietTime(bytes, known);
}

function chooseQuietTime(bytes: Buffer, known: Buffer | undefined): number {
  // Zeros at the start are a gap that a write after a truncation has not filled yet.
  if (!bytes[0]) return LONGEST_SAVE_MS;
  if (!known) return QUIET_MS;
  const endsAlike = bytes.at(-1) === known.at(-1);
  if (bytes.length >= known.length) return endsAlike ? 0 : QUIET_MS;
  // A save may have started from an older text than `known`, so its first part need not match.
  const looksCut =
    !endsAlike ||
    bytes.length < known.length * LEAST_SHARE_KEPT ||
    known.subarray(0, bytes.length).equals(bytes);
  return looksCut ? CUT_SHORT_MS : QUIET_MS;
}

export interface Settled {
  /** The content is undefined if there is no such file. Its bytes are the caller's own. */
  content: FileContent | undefined;
  /** The file never held still, so the content may be part of a save. */
  keepsChanging: boolean;
}

/** Reads a file, waiting out a save. A file that stays empty or missing for that long is taken to be so. */
export async function readSettled(file: string, known?: Buffer): Promise<Settled> {
  const giveUpAt = performance.now() + LONGEST_SAVE_MS;
  let first: Stats | undefined;
  let keepsChanging = false;
  for (let round = 0; ; round++) {
    const content = ignoreCodes(['ENOENT'], () => readContent(file));
    const hasSettled = content
      ? ignoreCodes(['ENOENT'], () => isSettled(file, content, known))
      : !isYoung(dirname(file));
    if (hasSettled) return { content, keepsChanging: false };
    if (round === 0) first = content?.stats;
    keepsChanging ||= content?.stats.mtimeMs !== first?.mtimeMs;
    if (round > 0 && performance.now() >= giveUpAt) return { content, keepsChanging };
    await pause();
  }
}

/** Says whether a folder has gained or lost an entry within the time that a save takes. */
export function isYoung(path: string): boolean {
  const stats = ignoreCodes(['ENOENT', 'ENOTDIR'], () => statSync(path));
  return stats !== undefined && measureAge(stats) < LONGEST_SAVE_MS;
}

/** Waits until a file has not been written for a while, or for as long as a save may take. */
export async function untilQuiet(file: string): Promise<void> {
  const giveUpAt = performance.now() + LONGEST_SAVE_MS;
  while (performance.now() < giveUpAt) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats || measureAge(stats) >= QUIET_AFTER_OVERLAP_MS) return;
    await pause();
  }
}
