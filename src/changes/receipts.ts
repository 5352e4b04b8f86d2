import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { DAY_MS } from '../core/day';
import { selectExpired } from '../disk/expiry';
import type { Task } from '../core/task';
import { uniqueName } from '../disk/digest';
import { ignoreCodes } from '../disk/errors';
import { KEPT_MS, type Records } from '../disk/journal';
import { readRecord } from '../disk/records';
import type { FileMove } from '../disk/writer';
import type { Hunk } from '../markdown/edit/reversal';
import type { HistoryChange, Plan, Step } from '../sources/contract/plan';

const FORMAT = 1;
const FOLDER = 'receipts';
const LATEST = 'receipts.json';
/** The time in base 36, so that ids sort by age, and a random part that no other vault's will have. */
const ID = /^[0-9a-z]{9}[0-9a-f]{3}$/;
const TIME_LENGTH = 9;

/** All that it takes to undo a change. */
export interface Receipt {
  id: string;
  message: string;
  files: ReceiptFile[];
  /** Each with the folders that it made. */
  moves?: (FileMove & { folders: string[] })[];
  /** Each with its task's revision afterwards. */
  steps: (Step & { revision: string })[];
  /** As they were before the change. A new one is as it was added. */
  tasks: Task[];
  sameAs: Plan['sameAs'];
  history: HistoryChange;
}

export interface ReceiptFile {
  path: string;
  hunks: Hunk[];
  /** For a file that the change made: the digest of its text, and the folders that it made too. */
  created?: { digest: string; folders: string[] };
}

/** Only Freshlist writes these, and whole, so the format's version vouches for the rest. */
const Stored = z.object({ format: z.literal(FORMAT), receipt: z.custom<Receipt>() });
const Latest = z.object({ format: z.literal(FORMAT), time: z.number(), prunedAt: z.number() });

const timeOf = (id: string): number => parseInt(id.slice(0, TIME_LENGTH), 36);
const isKept = (id: string): boolean => Date.now() - timeOf(id) < KEPT_MS;
const nameOf = (id: string): string => `${FOLDER}/${id}.json`;

/** One vault's receipts. Only the holder of its lock may use the records that this returns. */
export class Receipts {
  constructor(private readonly folder: string) {}

  get(id: string): Receipt | undefined {
    return ID.test(id) && isKept(id)
      ? readRecord(join(this.folder, nameOf(id)), Stored)?.receipt
      : undefined;
  }

  /** The newest first. */
  ids(): string[] {
    return this.allIds().filter(isKept).sort().reverse();
  }

  /** The notes that were moved from this time on, the latest first. */
  listMoves(since: number): FileMove[] {
    return this.ids()
      .filter((id) => timeOf(id) >= since)
      .flatMap((id) => this.get(id)?.moves ?? []);
  }

  add(parts: Omit<Receipt, 'id'>): { id: string; records: Records } {
    const latest = readRecord(join(this.folder, LATEST), Latest) ?? { time: 0, prunedAt: 0 };
    // Never earlier than the last, so that a clock which goes back does not reorder the changes.
    const time = Math.max(Date.now(), latest.time + 1);
    const id = time.toString(36).padStart(TIME_LENGTH, '0') + uniqueName().slice(0, 3);
    const isPruning = Math.abs(Date.now() - latest.prunedAt) > DAY_MS;
    if (isPruning) this.prune();
    return {
      id,
      records: {
        [nameOf(id)]: JSON.stringify({ format: FORMAT, receipt: { id, ...parts } }),
        [LATEST]: JSON.stringify({
          format: FORMAT,
          time,
          prunedAt: isPruning ? Date.now() : latest.prunedAt,
        }),
      },
    };
  }

  remove(id: string): Records {
    return { [nameOf(id)]: null };
  }

  private prune(): void {
    const receipts = this.allIds().map((id) => {
      const file = join(this.folder, nameOf(id));
      // Once the clock has been ahead, ids go on from that time. A file's own time does not.
      return { file, at: timeOf(id) > Date.now() ? statSync(file).mtimeMs : timeOf(id) };
    });
    for (const { file } of selectExpired(receipts, KEPT_MS)) rmSync(file, { force: true });
  }

  private allIds(): string[] {
    const names =
      ignoreCodes(['ENOENT', 'ENOTDIR'], () => readdirSync(join(this.folder, FOLDER))) ?? [];
    return names.map((name) => name.replace(/\.json$/, '')).filter((id) => ID.test(id));
  }
}
