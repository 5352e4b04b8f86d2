// This file keeps what all of a machine's processes know of one calendar. Each file is private to
// the user and is replaced whole, and one that is damaged or of another format counts as absent.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Problem } from '../../core/answers';
import type { FoundEvents } from '../../core/events';
import { ignoreFailure } from '../../core/failures';
import { summarizeError } from '../../core/refusal';
import { digest } from '../../disk/digest';
import { COPIES } from '../../disk/expiry';
import { readRecord, toRecord, Versioned } from '../../disk/records';
import { unusableState } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';

const TEXT = 'text.ics';

const RECORDS = {
  /** This describes the last good download, which began at `at`. */
  copy: Versioned.extend({
    at: z.number(),
    version: z.string(),
    validators: z.object({ etag: z.string().optional(), lastModified: z.string().optional() }),
  }),
  /** The last download failed at `at`, and ordinary reads try again `waitMs` later. */
  failure: Versioned.extend({
    at: z.number(),
    waitMs: z.number(),
    problem: z.custom<Problem>(
      (value) => z.object({ message: z.string() }).safeParse(value).success,
    ),
  }),
  /** These are the events of the days that were last asked about. Only the build that wrote them reads them. */
  days: Versioned.extend({
    version: z.string(),
    build: z.string(),
    answers: z.array(z.tuple([z.string(), z.custom<FoundEvents>()])),
  }),
};

type Name = keyof typeof RECORDS;
export type Stored<Which extends Name> = Omit<z.infer<(typeof RECORDS)[Which]>, 'format'>;

export class CalendarStore {
  /** This problem is set while the files cannot be written. */
  problem: Problem | undefined;
  private readonly folder: string;
  /** What could not be written still serves this process. */
  private readonly unwritten = new Map<Name, unknown>();

  constructor(
    private readonly stateFolder: string,
    address: string,
  ) {
    this.folder = join(stateFolder, COPIES, digest(address));
  }

  read<Which extends Name>(name: Which): Stored<Which> | undefined {
    const file = join(this.folder, `${name}.json`);
    const record = this.unwritten.get(name) ?? readRecord<unknown>(file, RECORDS[name]);
    return record as Stored<Which> | undefined;
  }

  write<Which extends Name>(name: Which, record: Stored<Which>): void {
    if (this.writeFile(`${name}.json`, toRecord(record))) this.unwritten.delete(name);
    else this.unwritten.set(name, record);
  }

  readText(): string | undefined {
    return ignoreFailure(() => readFileSync(join(this.folder, TEXT), 'utf8'));
  }

  writeText(text: string): void {
    this.writeFile(TEXT, text);
  }

  private writeFile(name: string, content: string): boolean {
    try {
      writeWhole(join(this.folder, name), content);
      this.problem = undefined;
    } catch (error) {
      this.problem = summarizeError(unusableState(this.stateFolder, error));
    }
    return !this.problem;
  }
}
