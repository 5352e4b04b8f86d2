import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../core/refusal';
import type { FileStep } from './change-file';
import { digest, uniqueName } from './digest';
import { ignoreCodes } from './errors';
import { readRecord, toRecord, Versioned } from './records';
import { inStateFolder } from './state';
import type { Turn } from './turn';

const NAME = 'journal.json';

/**
 * Records are files of Freshlist's own, by name, that are written in order once the change is
 * whole. Null deletes a file. The first record marks the change as made, so only this change may
 * add or delete it.
 */
export type Records = Record<string, string | null>;

/** A pending change has begun, and may not be finished. */
export interface Pending {
  /** The steps are ordered so that stopping after any of them loses nothing: a line arrives before it leaves. */
  steps: FileStep[];
  records: Records;
}

const bytes = z
  .string()
  .optional()
  .transform((text) => (text === undefined ? undefined : Buffer.from(text, 'base64')));
const Step = z
  .object({
    file: z.string(),
    name: z.string(),
    before: bytes,
    after: bytes,
    attributes: z.object({ mode: z.number(), mtimeMs: z.number() }).optional(),
  })
  .transform((step): FileStep => ({ ...step, before: step.before, after: step.after }));
const Stored = Versioned.extend({
  steps: z.array(Step),
  records: z.record(z.string(), z.string().nullable()),
});

export const isJournalOpen = (vaultFolder: string): boolean =>
  fs.existsSync(join(vaultFolder, NAME));

/**
 * The journal records the change that is under way in one vault. Each of its files arrives from the
 * turn's folder, or leaves into it, so a turn that is over can alter nothing.
 */
export class Journal {
  /** `pending` is the change that this turn last opened or found. */
  pending: Pending | undefined;

  constructor(
    readonly folder: string,
    readonly turn: Turn,
  ) {}

  /** Reads the change that an earlier turn left unfinished, if there is one. */
  read(): Pending | undefined {
    if (!isJournalOpen(this.folder)) return undefined;
    const file = join(this.folder, NAME);
    this.pending = readRecord(file, Stored);
    if (this.pending) return this.pending;
    throw new Refusal(
      'unsupported',
      `${file} records an unfinished change in a form that this version cannot read. Update Freshlist, or move that file away.`,
    );
  }

  /** Says whether a change's first record is in place, from when the change is never taken back. */
  isRecorded({ records }: Pending): boolean {
    const [name, text] = Object.entries(records)[0] ?? [];
    return name !== undefined && fs.existsSync(join(this.folder, name)) === (text !== null);
  }

  /** Writes the journal before any file is changed, so that a killed writer's work can be rolled back. */
  open(pending: Pending): void {
    const steps = pending.steps.map((step) => ({
      ...step,
      before: step.before?.toString('base64'),
      after: step.after?.toString('base64'),
    }));
    this.stage(pending.records);
    const text = toRecord({ ...pending, steps });
    inStateFolder(this.folder, () => this.draft(NAME, text, { flush: true }));
    inStateFolder(this.folder, () => this.publish(NAME));
    this.pending = pending;
  }

  /** Writes the records under temporary names, so that a full disk fails while rollback is still possible. */
  stage(records: Records): void {
    inStateFolder(this.folder, () => {
      for (const [name, text] of Object.entries(records)) if (text !== null) this.draft(name, text);
    });
  }

  /** Publishes these records, which must have been staged, and ends the change. */
  close(records: Records): void {
    for (const [name, text] of [...Object.entries(records), [NAME, null] as const])
      inStateFolder(this.folder, () => (text === null ? this.remove(name) : this.publish(name)));
  }

  private draft(name: string, text: string, { flush = false } = {}): void {
    fs.mkdirSync(dirname(join(this.folder, name)), { recursive: true, mode: 0o700 });
    fs.writeFileSync(join(this.turn.folder, digest(name)), text, { mode: 0o600, flush });
  }

  private publish(name: string): void {
    fs.renameSync(join(this.turn.folder, digest(name)), join(this.folder, name));
  }

  private remove(name: string): void {
    const file = join(this.folder, name);
    ignoreCodes(['ENOENT'], () => fs.renameSync(file, join(this.turn.folder, uniqueName())));
    // That rename also fails if the turn's folder is gone, which is no success.
    if (fs.existsSync(file)) this.turn.check();
  }
}
