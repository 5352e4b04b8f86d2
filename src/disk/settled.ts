// Editors and sync tools save in place: for a moment the file is empty, short or missing.
import { statSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoreCodes } from './errors';
import { readContent, type FileContent } from './read';

/** How long a save is waited for. */
export const LONGEST_SAVE_MS = 1000;
/** How long a file that has just changed must stay as it is, unless it looks whole. */
export const QUIET_MS = 25;
/** The same for a file that looks cut short. */
const CUT_SHORT_MS = 350;
/** A note that shrinks below this share of its length is more likely half saved than edited. */
const LEAST_SHARE_KEPT = 0.8;
/** Longer than `QUIET_MS`, since a save that overlapped a write looks whole before it is. */
const QUIET_AFTER_OVERLAP_MS = 75;
const POLL_MS = 4;

export const KEEPS_CHANGING = 'another program keeps changing it';

/** In milliseconds. A time in the future comes from another machine's clock, so it counts as old too. */
export const measureAge = ({ mtimeMs }: Stats): number => Math.abs(Date.now() - mtimeMs);

export const pause = (): Promise<void> => sleep(POLL_MS);

/** False while another program may be part-way through saving it. `known` is what it last held. */
export function isSettled(file: string, { bytes, stats }: FileContent, known?: Buffer): boolean {
  if (bytes.length !== stats.size) return false;
  const age = measureAge(stats);
  if (age >= LONGEST_SAVE_MS || known?.equals(bytes)) return true;
  const now = statSync(file);
  const isUnchanged =
    now.mtimeMs === stats.mtimeMs && now.size === stats.size && now.ino === stats.ino;
  return isUnchanged && age >= quietNeeded(bytes, known);
}

function quietNeeded(bytes: Buffer, known: Buffer | undefined): number {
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
  /** Undefined if there is no such file. The bytes are the caller's own. */
  content: FileContent | undefined;
  /** The file never held still, so the content may be part of a save. */
  keepsChanging: boolean;
}

/** Reads a file, waiting out a save. One that stays empty is empty, and one that stays gone is gone. */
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

/** For a folder: whether an entry of it has come or gone within the time that a save takes. */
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
