// This file names the records of a vault's changes, and deletes old ones. changes/log.ts knows what
// they hold.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { uniqueName } from './digest';
import { selectExpired } from './expiry';
import { KEPT_MS } from './journal';
import { namesIn, readRecord } from './records';
import { writeWhole } from './write-whole';

/** Each file in this folder is named by its change's receipt and an ending. */
export const RECEIPTS = 'receipts';

/** A receipt is a time in base 36, so that receipts sort by age, and a random part. */
const RECEIPT = /^[0-9a-z]{9}[0-9a-f]{3}$/;
const TIME_LENGTH = 9;

const DOUBT = 'expiry.json';
const FORMAT = 1;
const Doubt = z.object({ format: z.literal(FORMAT), since: z.number() });

export const isReceipt = (text: string): boolean => RECEIPT.test(text);

export const makeReceipt = (time: number): string =>
  time.toString(36).padStart(TIME_LENGTH, '0') + uniqueName().slice(0, 3);

export const parseReceiptTime = (name: string): number => parseInt(name.slice(0, TIME_LENGTH), 36);

/**
 * Deletes the records of changes that are over a week old. When `selectExpired` doubts the clock,
 * that moment is written down, and the records go once another week has borne the clock out.
 */
export function expireReceipts(vaultFolder: string): void {
  const now = Date.now();
  const folder = join(vaultFolder, RECEIPTS);
  const old = namesIn(folder).flatMap((name) => {
    const time = parseReceiptTime(name);
    // Once the clock has been ahead, receipts go on from that time. A file's own time does not.
    const at = time > now ? statSync(join(folder, name)).mtimeMs : time;
    return now - at > KEPT_MS ? { name, at } : [];
  });
  const doubtFile = join(vaultFolder, DOUBT);
  const doubtedMs = now - (readRecord(doubtFile, Doubt)?.since ?? Infinity);
  const expired = doubtedMs > KEPT_MS ? old : selectExpired(old, KEPT_MS);
  for (const { name } of expired) rmSync(join(folder, name), { force: true });
  if (expired.length === old.length) rmSync(doubtFile, { force: true });
  else if (doubtedMs < 0) writeWhole(doubtFile, JSON.stringify({ format: FORMAT, since: now }));
}
