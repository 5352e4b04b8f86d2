import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { ignoreFailure } from '../core/failures';
import { RecentMap } from '../core/recent-map';
import { Refusal } from '../core/refusal';
import type { Buffers } from './buffers';
import { changeFile, type FileStep } from './change-file';
import { digest } from './digest';
import { describeCause, ignoreCodes } from './errors';
import { CHANGES } from './expiry';
import { isJournalOpen, type Journal, type Pending } from './journal';
import { Lock } from './lock';
import { cannotWrite, openFile, type OpenFile } from './open-file';
import { realPath } from './real-path';
import { readRecord, toRecord, Versioned } from './records';
import { rollBack } from './recovery';
import { listRescues, rescueInWords, type Rescue } from './rescues';
import { KEEPS_CHANGING, pause } from './settled';
import { inStateFolder } from './state';
import { OVERTAKEN, takeTurn } from './take-turn';
import { hasDrafts } from './turn';
import { writeWhole } from './write-whole';
import { listWrites, type Transaction, type Write } from './writes';

export type { FileMove, Transaction } from './writes';

const MOST_CONFLICTS = 20;
const MOST_REMEMBERED = 20;
const NOT_SETTLED = 'This server is read-only. Any other Freshlist command will settle it.';

/** This file names the vault whose journal has a change to this vault's notes. */
const LOAN = 'loan.json';
const Loan = Versioned.extend({ host: z.string() });

/** Gives a file's current text, or undefined if there is no such file. */
export type ReadText = (name: string) => Promise<string | undefined>;

type Prepare<T> = (read: ReadText) => Promise<T>;
/** An attempt gives the transaction that was made, or the name of a file that another program changed first. */
type Attempt<T> = { made: T } | { conflict: string };

interface WriterOptions {
  buffers?: Buffers;
  isReadOnly?: boolean;
  /** The writer calls this before each read and write, so that a long-lived process deletes old records too. */
  sweep?: () => void;
}

/** The writer changes one vault's files: all of a transaction's, or none. */
export class Writer {
  /** The writer remembers the bytes that it wrote last, since a read need not wait for those to settle. */
  private readonly written = new RecentMap<string, Buffer | undefined>(MOST_REMEMBERED);
  private readonly locks = new Map<string, Lock>();
  readonly buffers: Buffers | undefined;

  /** Files are named relative to `root`. With no root, their names are absolute. */
  constructor(
    readonly stateFolder: string,
    private readonly root: string | undefined,
    private readonly options: WriterOptions = {},
  ) {
    this.buffers = options.buffers;
  }

  /** This folder has the journal and the records. A link to the vault leads to the same folder. */
  get folder(): string {
    const { root } = this;
    const real = root && (ignoreCodes(['ENOENT', 'ENOTDIR'], () => realPath(root)) ?? root);
    return join(this.stateFolder, CHANGES, digest(real ?? ''));
  }

  locate(name: string): string {
    return resolve(this.root ?? '', name);
  }

  hasRemoved(name: string): boolean {
    return this.written.has(name) && !this.written.get(name);
  }

  lastWritten(name: string): Buffer | undefined {
    return this.written.get(name);
  }

  /**
   * The lock keeps other Freshlist processes out. Editors and sync tools ignore it, so each
   * file is compared just before it is written, and `prepare` is called again if one differs.
   * `prepare` must not start a read of the vault, which may wait for this very lock.
   */
  commit<T extends Transaction>(prepare: Prepare<T>): Promise<T> {
    this.options.sweep?.();
    const { folder } = this;
    const lock = this.findLock(folder);
    return lock.run(async () => {
      for (let conflicts = 1; ; conflicts++) {
        const attempt = await this.attempt(prepare, folder, lock);
        if ('made' in attempt) return attempt.made;
        if (conflicts === MOST_CONFLICTS)
          throw cannotWrite(attempt.conflict, new Refusal('busy', KEEPS_CHANGING));
        await pause();
      }
    });
  }

  /** Holds this vault's lock while `host` changes its files, as a part of a change to several vaults. */
  lendTo<T>(host: Writer, job: () => Promise<T>): Promise<T> {
    const { folder } = this;
    const lock = this.findLock(folder);
    const loan = toRecord({ host: host.root });
    const lend = async ({ turn }: Journal): Promise<T> => {
      await this.settleLoan(folder);
      inStateFolder(folder, () => writeWhole(join(folder, LOAN), loan, { flush: true }));
      return job().finally(() => {
        // A loan that is left behind only makes the next reader look at the host's journal.
        if (!turn.isOver && !isJournalOpen(host.folder))
          ignoreFailure(() => rmSync(join(folder, LOAN)));
      });
    };
    return lock.run(() => takeTurn(folder, lock, lend));
  }

  /** Lets a reader wait for a change that is under way, and finishes or rolls back a killed writer's. */
  async recover(): Promise<Rescue[]> {
    this.options.sweep?.();
    const { folder } = this;
    const { isReadOnly } = this.options;
    const isUnsettled = (): boolean => isJournalOpen(folder) || existsSync(join(folder, LOAN));
    const isNeeded = (): boolean => isUnsettled() || (!isReadOnly && hasDrafts(folder));
    if (isNeeded()) {
      const lock = this.findLock(folder);
      const settle = (): Promise<void> =>
        isReadOnly
          ? Promise.reject(new Refusal('busy', NOT_SETTLED))
          : takeTurn(folder, lock, () => this.settleLoan(folder));
      await lock.run(settle, isNeeded).catch((error: unknown) => {
        // Drafts that cannot be deleted, as in a read-only state folder, are no fault of any note.
        if (isUnsettled()) throw error;
      });
    }
    return listRescues(folder);
  }

  /** A killed writer may have left this vault's notes half changed, with the journal in a vault that is not open. */
  private async settleLoan(folder: string): Promise<void> {
    const file = join(folder, LOAN);
    if (!existsSync(file)) return;
    const loan = readRecord(file, Loan);
    if (loan) await new Writer(this.stateFolder, loan.host).recover();
    rmSync(file, { force: true });
  }

  private attempt<T extends Transaction>(
    prepare: Prepare<T>,
    folder: string,
    lock: Lock,
  ): Promise<Attempt<T>> {
    let begun: { pending: Pending; made: T } | undefined;
    return takeTurn(folder, lock, async (journal) => {
      // Another process took over from an earlier turn, and has since finished or taken back its change.
      if (begun && journal.isRecorded(begun.pending)) return begun;
      if (begun) throw new Refusal('busy', OVERTAKEN);

      await this.settleLoan(folder);
      const opened = new Map<string, OpenFile>();
      const made = await prepare(async (name) => {
        const file = opened.get(name) ?? (await this.open(name));
        opened.set(name, file);
        return file.text;
      });
      const writes = listWrites(made, opened);
      const pending = { steps: listDiskSteps(writes), records: made.records };
      journal.turn.check();
      begun = { pending, made };
      if (writes.length > 0) journal.open(pending);
      else journal.stage(made.records);

      const conflict = await this.writeAll(writes, journal);
      if (conflict !== undefined) return { conflict };
      journal.close(made.records);
      for (const { step } of writes) this.written.set(step.name, step.after);
      return { made };
    });
  }

  private open(name: string): Promise<OpenFile> {
    return openFile(this.locate(name), name, this.buffers, this.written.get(name));
  }

  /** Returns the name of a file that another program changed first, with everything taken back. */
  private async writeAll(writes: Write[], journal: Journal): Promise<string | undefined> {
    for (const [index, write] of writes.entries()) {
      const failure = await this.write(write, journal).then(
        (hasLanded) => (hasLanded ? undefined : 'conflict'),
        (error: unknown) => ({ error }),
      );
      journal.turn.check();
      if (!failure) continue;
      const begun = writes.slice(0, failure === 'conflict' ? index : index + 1);
      const [left] = await rollBack(listDiskSteps(begun), journal);
      const { name } = write.open;
      if (left) {
        const cause = failure === 'conflict' ? KEEPS_CHANGING : describeCause(failure.error);
        throw new Refusal(
          'unwritable',
          `Cannot write ${name}: ${cause}. ${left.name}: ${rescueInWords(left)}`,
        );
      }
      if (failure === 'conflict') return name;
      throw cannotWrite(name, failure.error);
    }
    return undefined;
  }

  private async write({ open, text, step }: Write, { turn }: Journal): Promise<boolean> {
    if (this.buffers && open.buffer && text !== undefined) {
      const hasLanded = await this.buffers.replace(open.buffer, text);
      if (hasLanded) turn.checkAfterWrite(step.file);
      return hasLanded;
    }
    const { hasLanded, mayBeDamaged } = await changeFile(step, turn);
    // The rollback then finds the note edited, and keeps its earlier text.
    if (mayBeDamaged) throw new Refusal('busy', 'another program saved it at the same moment');
    return hasLanded;
  }

  private findLock(folder: string): Lock {
    const lock = this.locks.get(folder) ?? new Lock(this.stateFolder, folder);
    this.locks.set(folder, lock);
    return lock;
  }
}

/** Unsaved text is not on the disk, so a journal could neither lose nor restore it. */
const listDiskSteps = (writes: Write[]): FileStep[] =>
  writes
    .filter(({ open, text }) => !open.buffer?.isDirty || text === undefined)
    .map(({ step }) => step);
