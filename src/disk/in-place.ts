// Changes a file's own bytes, so that its inode, creation time, attributes and hard links stay,
// and a program that holds it open goes on writing to the right file.
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoreCodes } from './errors';
import { whenUnlocked } from './locked';
import { firstDifference, padded } from './padding';
import { LONGEST_SAVE_MS } from './settled';
import type { Turn } from './turn';

/**
 * The outcome of a write in place says when another program saved the file, if one did:
 *
 * - `conflict`: beforehand, so nothing was written.
 * - `padded`: after the blank line was added, and before any text had moved.
 * - `overlapped`: at the very moment of the write.
 * - `followed`: just after it, perhaps from a read that began before it.
 */
export type Overwritten = 'written' | 'conflict' | 'padded' | 'overlapped' | 'followed';

/**
 * Many programs take a file's size, and then read that many bytes. If the text grew between the
 * two, they would miss its end, and save the note without it. A write gives them this long to finish a
 * read, and afterwards as long to save what they read.
 */
const OTHERS_TIME_MS = 10;

/**
 * Writes a file in place. The length changes in a step of its own, in which only a blank line comes
 * or goes. So the file is never empty, a full disk shows before any text has moved, and a program
 * that reads or appends between the steps meets a whole note.
 */
export async function overwrite(
  path: string,
  before: Buffer,
  after: Buffer,
  turn: Turn,
): Promise<Overwritten> {
  const file = await whenUnlocked(() => ignoreCodes(['ENOENT'], () => new HeldFile(path, turn)));
  if (!file) return 'conflict';
  try {
    const change = after.length > before.length ? writeLonger : writeShorterOrEqual;
    return await change(file, before, after);
  } finally {
    file.close();
  }
}

/** What another program appends meanwhile lands beyond the padding, so it is no conflict. */
async function writeLonger(file: HeldFile, before: Buffer, after: Buffer): Promise<Overwritten> {
  const from = padded(before, after.length);
  if (!(await whenUnlocked(() => file.append(before, from.subarray(before.length)))))
    return 'conflict';
  await sleep(OTHERS_TIME_MS);
  const { size } = file;
  if (!(await whenUnlocked(() => file.replace(from, after, { mayGoOn: true })))) return 'padded';
  const isAlone = file.size === size && file.holds(after, { mayGoOn: true });
  file.flush();
  if (!isAlone) return 'overlapped';
  await sleep(OTHERS_TIME_MS);
  return file.holds(after, { mayGoOn: true }) ? 'written' : 'followed';
}

async function writeShorterOrEqual(
  file: HeldFile,
  before: Buffer,
  after: Buffer,
): Promise<Overwritten> {
  const to = padded(after, before.length);
  if (!(await whenUnlocked(() => file.replace(before, to)))) return 'conflict';
  if (after.length < to.length) await whenUnlocked(() => file.truncate(to, after.length));
  const isAlone = file.holds(after);
  file.flush();
  return isAlone ? 'written' : 'overlapped';
}

/** Readers take a newly emptied file for a save in progress. Backdating it spares them the wait. */
export function markAsSettled(descriptor: number): void {
  const earlier = new Date(Date.now() - LONGEST_SAVE_MS);
  fs.futimesSync(descriptor, earlier, earlier);
}

interface Comparison {
  /** With `mayGoOn`, the file may have more bytes after the expected ones. */
  mayGoOn?: boolean;
}

const STALE_AFTER_MS = 0.5;
const MOST_COMPARISONS = 5;

/** Holds a file open. Each change names the bytes that it expects, and is made only if they are there. */
class HeldFile {
  private readonly descriptor: number;

  constructor(
    private readonly path: string,
    private readonly turn: Turn,
  ) {
    this.descriptor = fs.openSync(path, 'r+');
  }

  get size(): number {
    return fs.fstatSync(this.descriptor).size;
  }

  /** Appending, unlike writing at an offset, cannot land on what another program has just appended. */
  append(expected: Buffer, bytes: Buffer): boolean {
    const flags = fs.constants.O_WRONLY | fs.constants.O_APPEND;
    const appender = ignoreCodes(['ENOENT'], () => fs.openSync(this.path, flags));
    if (appender === undefined) return false;
    try {
      return this.change(expected, {}, () => fs.writeFileSync(appender, bytes));
    } finally {
      fs.closeSync(appender);
    }
  }

  /** Writes from the first byte that differs. `expected` and `bytes` must have the same length. */
  replace(expected: Buffer, bytes: Buffer, comparison: Comparison = {}): boolean {
    const [start, end] = [firstDifference(expected, bytes), bytes.length];
    return this.change(expected, comparison, () => {
      for (let at = start; at < end;) at += fs.writeSync(this.descriptor, bytes, at, end - at, at);
    });
  }

  truncate(expected: Buffer, length: number): boolean {
    return this.change(expected, {}, () => {
      fs.ftruncateSync(this.descriptor, length);
      if (length === 0) markAsSettled(this.descriptor);
    });
  }

  /**
   * A busy system often suspends a process as a system call returns, and another program may save
   * meanwhile. So a slow comparison is repeated, in case its result is already out of date.
   */
  holds(expected: Buffer, { mayGoOn = false }: Comparison = {}): boolean {
    const actual = Buffer.allocUnsafe(expected.length + (mayGoOn ? 0 : 1));
    for (let tries = 1; ; tries++) {
      const askedAt = performance.now();
      // A program that saves by renaming leaves this descriptor on a file that is no longer the note.
      const named = fs.statSync(this.path, { throwIfNoEntry: false });
      if (named?.ino !== fs.fstatSync(this.descriptor).ino) return false;
      const length = fs.readSync(this.descriptor, actual, 0, actual.length, 0);
      if (!actual.subarray(0, length).equals(expected)) return false;
      if (performance.now() - askedAt < STALE_AFTER_MS || tries === MOST_COMPARISONS) return true;
    }
  }

  flush(): void {
    fs.fsyncSync(this.descriptor);
  }

  close(): void {
    fs.closeSync(this.descriptor);
  }

  private change(expected: Buffer, comparison: Comparison, write: () => void): boolean {
    this.turn.check();
    if (!this.holds(expected, comparison)) return false;
    write();
    this.turn.checkAfterWrite(this.path);
    return true;
  }
}
