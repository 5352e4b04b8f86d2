// This file deletes what the state folder holds of notes once it is a week old.
import { rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { DAY_MS } from '../core/day';
import { ignoreFailure } from '../core/failures';
import { removeOldCaches } from './cache';
import { parseReceiptTime, RECEIPTS } from './receipts';
import { KEPT_MS, removeUnused } from './kept';
import { namesIn } from './lenient-reads';
import { readRecord, toRecord, Versioned } from './records';
import { writeWhole } from './write-whole';

/** A longer time without any record is more likely a clock with the wrong year than an absence. */
const LONGEST_ABSENCE_MS = 180 * DAY_MS;
const SWEEP_EVERY_MS = 60_000;

/** Each vault has a folder in each of these two. The activity has a file for each day. */
export const CHANGES = 'changes';
export const ACTIVITY = 'activity';
/** The output of the runner's commands has a folder for each day. */
export const OUTPUT_LOGS = 'logs';
/** Each feed or file that a source keeps a copy of has a folder here. */
export const COPIES = 'copies';

const DOUBT = 'expiry.json';
const Doubt = Versioned.extend({ since: z.number() });

/** Selects the records that may be deleted, which is none if the clock seems to have jumped ahead. */
export function selectExpired<T extends { at: number }>(records: T[]): T[] {
  const expired = records.filter(({ at }) => Date.now() - at > KEPT_MS);
  return expired.some(({ at }) => Date.now() - at < LONGEST_ABSENCE_MS) ? expired : [];
}

/** Returns a function that every read and write can call, since it sweeps at most once a minute. */
export function makeSweeper(stateFolder: string): () => void {
  let sweptAt = 0;
  return () => {
    if (Math.abs(Date.now() - sweptAt) < SWEEP_EVERY_MS) return;
    sweptAt = Date.now();
    removeOldCaches(stateFolder);
    removeUnused(join(stateFolder, COPIES));
    // A state folder that cannot be changed must not stop a read, and a write will name the fault.
    ignoreFailure(() => removeExpired(stateFolder));
  };
}

/**
 * Deletes the old logs, and the old receipts and activity of every vault, since a vault may never be opened again.
 * When the clock is in doubt, that moment is stored, and they go once a week has borne the clock out.
 */
function removeExpired(stateFolder: string): void {
  const now = Date.now();
  const old = listRecords(stateFolder).filter(({ at }) => now - at > KEPT_MS);
  const doubtFile = join(stateFolder, DOUBT);
  const doubtedMs = now - (readRecord(doubtFile, Doubt)?.since ?? Infinity);
  const expired = doubtedMs > KEPT_MS ? old : selectExpired(old);
  for (const { file } of expired) ignoreFailure(() => rmSync(file, { recursive: true }));
  if (expired.length === old.length) rmSync(doubtFile, { force: true });
  else if (doubtedMs < 0) writeWhole(doubtFile, toRecord({ since: now }));
}

function listRecords(stateFolder: string): { file: string; at: number }[] {
  const listPaths = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
  const receipts = listPaths(join(stateFolder, CHANGES))
    .flatMap((vault) => listPaths(join(vault, RECEIPTS)))
    .map((file) => {
      const time = parseReceiptTime(basename(file));
      // Once the clock has been ahead, receipts go on from that time. A file's own time does not.
      return { file, at: time > Date.now() ? statSync(file).mtimeMs : time };
    });
  const days = listPaths(join(stateFolder, ACTIVITY))
    .flatMap(listPaths)
    .concat(listPaths(join(stateFolder, OUTPUT_LOGS)))
    .map((file) => ({ file, at: Date.parse(basename(file, '.jsonl')) + DAY_MS }));
  return [...receipts, ...days];
}
