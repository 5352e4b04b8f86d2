import { statSync, type Stats } from 'node:fs';
import { sep } from 'node:path';
import type { Day } from '../../core/day';
import { borrowBytes } from '../../disk/read';
import { decode, mayHoldCheckbox } from '../../markdown/encoding';
import { hasOnlyCheckboxes, parseNote, type ParsedNote } from '../../markdown/note';
import type { Syntax } from '../../markdown/syntax';

export interface Note extends ParsedNote {
  path: string;
  /** Set for a daily note. */
  day: Day | undefined;
  modifiedAt: number;
  /** Kept for the notes that are read in full on every request. */
  bytes?: Buffer;
  /** Set when it was read from an editor's unsaved text. */
  unsaved?: true;
}

/** A note with the stats that it had when it was read. */
interface Remembered extends Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'> {
  note: Note;
  file: string;
  /** False when the stats cannot vouch for the content. */
  isSettled: boolean;
}

/** Some disks keep time in 2 s steps, so a newer note can change again without its stats showing it. */
const SETTLED_MS = 2000;

const NOTHING: ParsedNote = { entries: [], flaws: [] };
const NOT_UTF8 = {
  line: 1,
  message:
    'This note is not valid UTF-8, so some text may be misread and it cannot be changed. Save it as UTF-8.',
};

/** Parsed notes, kept between requests. Nothing is served without asking the disk first. */
export class Notes {
  private remembered = new Map<string, Remembered>();
  private readonly fingerprint: string;

  constructor(
    private readonly root: string,
    private readonly syntax: Syntax,
  ) {
    this.fingerprint = JSON.stringify(syntax);
  }

  /** Whether these parses still hold under the vault's current settings. */
  suits(syntax: Syntax): boolean {
    return JSON.stringify(syntax) === this.fingerprint;
  }

  /** Stats the note, and reads it only if that shows that it may have changed. */
  check(path: string, day: Day | undefined): Note {
    const old = this.remembered.get(path);
    if (old?.isSettled && old.note.day === day) {
      const { size, mtimeMs, ctimeMs, ino } = statSync(old.file);
      const isSame = size === old.size && mtimeMs === old.mtimeMs && ctimeMs === old.ctimeMs;
      if (isSame && ino === old.ino) return old.note;
    }
    const startedAt = Date.now();
    const file = this.fileOf(path);
    const { bytes, stats } = borrowBytes(file);
    const isSettled = startedAt - Math.max(stats.mtimeMs, stats.ctimeMs) > SETTLED_MS;
    return this.remember(
      this.parse(bytes, path, day, stats.mtimeMs, undefined),
      file,
      stats,
      isSettled,
    );
  }

  /** Reads every byte of the note. Only the parsing is spared, when the bytes are the same. */
  read(path: string, day: Day | undefined): Note {
    const old = this.remembered.get(path);
    const file = old?.file ?? this.fileOf(path);
    const { bytes, stats } = borrowBytes(file);
    const isSame =
      old?.note.bytes?.equals(bytes) && old.note.day === day && old.mtimeMs === stats.mtimeMs;
    if (old && isSame) return old.note;
    return this.remember(
      this.parse(bytes, path, day, stats.mtimeMs, Buffer.from(bytes)),
      file,
      stats,
      false,
    );
  }

  fromUnsaved(text: string, path: string, day: Day | undefined): Note {
    const bytes = Buffer.from(text);
    return {
      ...this.parse(bytes, path, day, statSync(this.fileOf(path)).mtimeMs, bytes),
      unsaved: true,
    };
  }

  /** Forgets notes that are no longer in the vault. */
  keepOnly(paths: string[]): void {
    if (this.remembered.size <= paths.length) return;
    const kept = new Set(paths);
    this.remembered = new Map([...this.remembered].filter(([path]) => kept.has(path)));
  }

  /** `path.join` would normalise each of many thousands of paths that are already normal. */
  private fileOf(path: string): string {
    return this.root + sep + path;
  }

  private remember(
    note: Note,
    file: string,
    { size, mtimeMs, ctimeMs, ino }: Stats,
    isSettled: boolean,
  ): Note {
    this.remembered.set(note.path, { note, file, size, mtimeMs, ctimeMs, ino, isSettled });
    return note;
  }

  private parse(
    bytes: Buffer,
    path: string,
    day: Day | undefined,
    modifiedAt: number,
    kept: Buffer | undefined,
  ): Note {
    const kind = { syntax: this.syntax, isDaily: day !== undefined };
    let { entries, flaws } = NOTHING;
    if (!hasOnlyCheckboxes(kind) || mayHoldCheckbox(bytes)) {
      const { text, encode } = decode(bytes);
      ({ entries, flaws } = parseNote(text, kind));
      if (!encode && (entries.length > 0 || text.includes('\0'))) flaws = [NOT_UTF8, ...flaws];
    }
    return { path, day, modifiedAt, entries, flaws, bytes: kept };
  }
}

let lastDecoded: { note: Note; text: string } | undefined;

/** The text of a note that was read in full. Asking again for each of its entries costs nothing. */
export function textOf(note: Note): string {
  if (lastDecoded?.note !== note)
    lastDecoded = { note, text: note.bytes ? decode(note.bytes).text : '' };
  return lastDecoded.text;
}
