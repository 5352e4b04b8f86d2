import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { MINUTE_MS } from '../../core/clock';
import type { SourceName } from '../../core/task';
import { withBriefLock } from '../../disk/brief-lock';
import { digest } from '../../disk/digest';
import { removeUnused } from '../../disk/kept';
import { namesIn } from '../../disk/lenient-reads';
import { readRecord } from '../../disk/records';
import { unusableState } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';
import type { Problem } from '../../core/answers';
import { summarizeError } from '../../core/refusal';

const LONGEST_WAIT_MS = 65 * MINUTE_MS;
const nameWait = (quota?: string): string => (quota ? `wait-length-${quota}` : 'wait-length');
const Wait = z.object({ format: z.literal(1), until: z.number(), length: z.number() });

export interface Account {
  /** The API's address has no trailing slash. */
  base: string;
  token: string;
}

/**
 * All of a machine's processes share these records about one account, in a folder named by a hash
 * of its address and token. Each record is replaced whole, so it needs no lock. An unreadable
 * record counts as absent.
 */
export class AccountCache {
  /** This problem is set once a record could not be written. */
  problem: Problem | undefined;
  private readonly folder: string;

  constructor(
    private readonly stateFolder: string,
    source: SourceName,
    { base, token }: Account,
  ) {
    this.folder = join(stateFolder, source, digest(`${base}\n${token}`));
  }

  names(): string[] {
    return namesIn(this.folder).map((file) => file.replace(/\.json$/, ''));
  }

  read<T>(name: string, schema: z.ZodType<T>): T | undefined {
    return readRecord(join(this.folder, `${name}.json`), schema);
  }

  write(name: string, value: unknown): void {
    try {
      writeWhole(join(this.folder, `${name}.json`), JSON.stringify(value));
    } catch (error) {
      this.problem = summarizeError(unusableState(this.stateFolder, error));
    }
  }

  /** Runs a step that reads a record and then writes it, while other processes are kept out. */
  whileLocked<T>(name: string, step: () => T): T {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    return withBriefLock(join(this.folder, `${name}.lock`), step);
  }

  /**
   * Returns when the account may next send a request. The wait is stored, so that every process obeys
   * it. `quota` names the requests that have a limit of their own.
   */
  findWaitEnd(quota?: string): number {
    const { until = 0, length = 0 } = this.read(nameWait(quota), Wait) ?? {};
    // If the clock has gone back since, the wait lasts its own length from now, and no more.
    return until - Date.now() > length ? this.startWait(length, quota) : until;
  }

  /** Starts a wait, and returns when it ends. */
  startWait(wantedMs: number, quota?: string): number {
    const length = Math.min(wantedMs, LONGEST_WAIT_MS);
    const until = Date.now() + length;
    this.write(nameWait(quota), { format: 1, until, length });
    return until;
  }

  /** Deletes this account's other records, and other accounts' folders, after a week without a write. */
  prune(kept: ReadonlySet<string>): void {
    removeUnused(this.folder, (name) => kept.has(basename(name, '.json')));
    removeUnused(dirname(this.folder), (name) => name === basename(this.folder));
  }
}
