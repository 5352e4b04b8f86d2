import type { CacheFile } from '../../disk/cache';
import { readIndex, writeIndex, type StoredNote } from './stored-notes';

/** A smaller vault is read as fast as its index would be, so none of its text is copied. */
const FEWEST_INDEXED = 100;
/** It is written again once this share of it is outdated, or any of it is and it has reached this age. */
const OUTDATED_SHARE = 0.01;
const OUTDATED_MS = 600_000;

/** Parsed notes, kept in the state folder for the next process. */
export class NoteIndex {
  /** How many notes have been parsed or have gone since it was read or written. */
  outdated = 0;
  private writtenAt = 0;
  private isUnread = true;
  private isJustTaken = false;

  constructor(private readonly file: CacheFile) {}

  /** Its notes, the first time that it is asked. */
  take(): Iterable<StoredNote> {
    const index = this.isUnread ? readIndex(this.file) : undefined;
    this.isUnread = false;
    this.isJustTaken = index !== undefined;
    if (index) this.writtenAt = index.writtenAt;
    return index?.notes ?? [];
  }

  /** A note that is gone is waited for, in case it is being saved. Only one new process should pay for that. */
  countGone(count: number): void {
    this.outdated += this.isJustTaken && count > 0 ? Infinity : count;
  }

  /** For Refresh, which trusts no earlier read. */
  ignore(): void {
    this.isUnread = false;
  }

  writeIfDue(size: number, notes: () => StoredNote[]): void {
    const { outdated, writtenAt } = this;
    const isDue = outdated > size * OUTDATED_SHARE || Date.now() - writtenAt > OUTDATED_MS;
    if (outdated === 0 || !isDue || (size < FEWEST_INDEXED && writtenAt === 0)) return;
    writeIndex(this.file, notes());
    this.outdated = 0;
    this.writtenAt = Date.now();
  }
}
