import { statSync, type Stats } from 'node:fs';
import type { Day } from '../../core/day';
import { borrowBytes } from '../../disk/read';
import { decode, mayHoldCheckbox } from '../../markdown/encoding';
import { parseNote, type ParsedNote } from '../../markdown/note';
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

interface Remembered {
  note: Note;
  /** Absent when the file's stats cannot vouch for its content. */
  stamp?: Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>;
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

  constructor(private readonly syntax: Syntax) {
    this.fingerprint = JSON.stringify(syntax);
  }

  /** Whether these parses still hold under the vault's current settings. */
  suits(syntax: Syntax): boolean {
    return JSON.stringify(syntax) === this.fingerprint;
  }

  /** Stats the note, and reads it only if that shows that it may have changed. */
  check(file: string, path: string, day: Day | undefined): Note {
    const old = this.remembered.get(path);
    if (old?.stamp && old.note.day === day) {
      const { size, mtimeMs, ctimeMs, ino } = statSync(file);
      const { stamp } = old;
      const isSame = size === stamp.size && mtimeMs === stamp.mtimeMs && ctimeMs === stamp.ctimeMs;
      if (isSame && ino === stamp.ino) return old.note;
    }
    const startedAt = Date.now();
    const { bytes, stats } = borrowBytes(file);
    const { size, mtimeMs, ctimeMs, ino } = stats;
    const note = this.parse(bytes, path, day, mtimeMs);
    const isSettled = startedAt - Math.max(mtimeMs, ctimeMs) > SETTLED_MS;
    this.remembered.set(path, {
      note,
      stamp: isSettled ? { size, mtimeMs, ctimeMs, ino } : undefined,
    });
    return note;
  }

  /** Reads every byte of the note. Only the parsing is spared, when the bytes are the same. */
  read(file: string, path: string, day: Day | undefined): Note {
    const { bytes, stats } = borrowBytes(file);
    const old = this.remembered.get(path)?.note;
    if (old?.bytes?.equals(bytes) && old.day === day && old.modifiedAt === stats.mtimeMs)
      return old;
    const note = { ...this.parse(bytes, path, day, stats.mtimeMs), bytes: Buffer.from(bytes) };
    this.remembered.set(path, { note });
    return note;
  }

  fromUnsaved(text: string, path: string, day: Day | undefined, modifiedAt: number): Note {
    const bytes = Buffer.from(text);
    return { ...this.parse(bytes, path, day, modifiedAt), bytes, unsaved: true };
  }

  /** Forgets notes that are no longer in the vault. */
  keepOnly(paths: string[]): void {
    if (this.remembered.size <= paths.length) return;
    const kept = new Set(paths);
    this.remembered = new Map([...this.remembered].filter(([path]) => kept.has(path)));
  }

  private parse(bytes: Buffer, path: string, day: Day | undefined, modifiedAt: number): Note {
    const { syntax } = this;
    const isDaily = day !== undefined;
    let { entries, flaws } = NOTHING;
    if (isDaily || syntax.isLogseq || mayHoldCheckbox(bytes)) {
      const { text, encode } = decode(bytes);
      ({ entries, flaws } = parseNote(text, { syntax, isDaily }));
      if (!encode && (entries.length > 0 || text.includes('\0'))) flaws = [NOT_UTF8, ...flaws];
    }
    return { path, day, modifiedAt, entries, flaws };
  }
}

let lastDecoded: { note: Note; text: string } | undefined;

/** The text of a note that was read in full. Asking again for each of its entries costs nothing. */
export function textOf(note: Note): string {
  if (lastDecoded?.note !== note)
    lastDecoded = { note, text: note.bytes ? decode(note.bytes).text : '' };
  return lastDecoded.text;
}
