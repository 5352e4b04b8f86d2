// This file keeps what all of a machine's processes know of one calendar. Each file is private to
// the user and is replaced whole, and one that is damaged or of another format counts as absent.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Problem } from '../../core/answers';
import { ignoreFailure } from '../../core/failures';
import { summarizeError } from '../../core/refusal';
import { nameBuild } from '../../disk/cache';
import { digest } from '../../disk/digest';
import { COPIES } from '../../disk/expiry';
import { sweep } from '../../disk/kept';
import { readRecord, toRecord, Versioned } from '../../disk/records';
import { unusableState } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';
import type { FoundEvents } from '../contract/source';

const TEXT = 'text.ics';
/** Each range of days has a file in this folder, so that a year's agenda does not slow the hook. */
const DAYS = 'days';
/** The events of this many ranges of days are kept. */
export const KEPT_RANGES = 12;

/** Only the build that wrote the events reads them, so their shape needs no check. */
const Days = Versioned.extend({ found: z.custom<FoundEvents>() });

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
  /** The text of this version has been parsed, so it is a calendar. */
  sound: Versioned.extend({ version: z.string() }),
};

type Name = keyof typeof RECORDS;
export type Stored<Which extends Name> = Omit<z.infer<(typeof RECORDS)[Which]>, 'format'>;

const nameDays = (key: string): string => join(DAYS, `${digest(`${nameBuild()} ${key}`)}.json`);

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

  readDays(key: string): FoundEvents | undefined {
    return readRecord(join(this.folder, nameDays(key)), Days)?.found;
  }

  writeDays(key: string, found: FoundEvents): void {
    this.writeFile(nameDays(key), toRecord({ found }));
    sweep(join(this.folder, DAYS), ({ newerCount }) => newerCount >= KEPT_RANGES);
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
