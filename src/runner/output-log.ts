// This file keeps what a command prints in a file, so that a person can see why it did what it did.
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { utcDay } from '../core/day';
import { describeCause } from '../disk/errors';
import { OUTPUT_LOGS } from '../disk/expiry';

/** A log has this many characters of the output's start, and as many of its end, so endless output cannot fill the disk. */
export const KEPT_CHARACTERS = 500_000;

/** The start is written as it comes, so that it can be followed. The end is known only when the command has gone. */
export class OutputLog {
  readonly path: string;
  private received = 0;
  private end = '';
  private hasFailed = false;

  constructor(
    stateFolder: string,
    owner: string,
    private readonly warn: (message: string) => void,
  ) {
    const day = utcDay(Date.now());
    this.path = join(stateFolder, OUTPUT_LOGS, day, `${owner}.log`);
    this.write('');
  }

  add(text: string): void {
    const room = Math.max(0, KEPT_CHARACTERS - this.received);
    this.received += text.length;
    if (room > 0) this.write(text.slice(0, room));
    this.end += text.slice(room);
    // Cutting copies the text, so it waits until there is much to cut.
    if (this.end.length > 2 * KEPT_CHARACTERS) this.end = this.end.slice(-KEPT_CHARACTERS);
  }

  close(): void {
    const leftOut = this.received - 2 * KEPT_CHARACTERS;
    const gap = leftOut > 0 ? `\n[Freshlist left out ${leftOut} characters here.]\n` : '';
    if (this.end) this.write(gap + this.end.slice(-KEPT_CHARACTERS));
  }

  /** The task matters more than its log, so a failure is only told. */
  private write(text: string): void {
    if (this.hasFailed) return;
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      appendFileSync(this.path, text, { mode: 0o600 });
    } catch (error) {
      this.hasFailed = true;
      this.warn(`Output cannot be kept in ${dirname(this.path)}: ${describeCause(error)}.`);
    }
  }
}
