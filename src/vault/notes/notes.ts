import { statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Day } from '../../core/day';
import { textDigest, type UnsavedText } from '../../disk/buffers';
import { digest } from '../../disk/digest';
import { ignoreCodes } from '../../disk/errors';
import { readContent, reusingOneBuffer, type FileContent } from '../../disk/read';
import { isSettled, KEEPS_CHANGING, readSettled } from '../../disk/settled';
import { decode, mayHoldCheckbox } from '../../markdown/text/encoding';
import type { Entry } from '../../markdown/tasks/entry';
import { hasOnlyCheckboxes, parseNote, type NoteKind } from '../../markdown/notes/note';
import { buildHeadingReader, type HeadingReader } from '../../markdown/tasks/sections';
import { toFingerprint, type Syntax } from '../../markdown/fields/syntax';
import { makeNote, NOTHING, type Note } from './note';
import { NoteIndex } from './note-index';
import { isSameStamp, type Stamp } from './stamps';
import type { StoredNote } from './stored-notes';

export type { Note };

export interface NoteEntry {
  note: Note;
  entry: Entry;
}

/** A note with the stats that it had when it was read. */
interface Remembered extends StoredNote {
  /** Kept for a note that is read in full, to tell whether it has to be parsed again. */
  bytes?: Buffer;
}

/** Some disks keep time in 2 s steps, so a newer note can change again without its stats showing it. */
const COARSEST_CLOCK_MS = 2000;

const NOT_UTF8 = {
  line: 1,
  message:
    'This note is not valid UTF-8, so some text may be misread and it cannot be changed. Save it as UTF-8.',
};

const UNSETTLED = { line: 1, message: `Some of this note may be missing: ${KEEPS_CHANGING}.` };
const CHANGED_ON_DISK = {
  line: 1,
  message:
    'This note has unsaved text and has also changed on disk. Only the unsaved text was read. Save it, or revert it.',
};

/** Parsed notes, kept between requests. Nothing is served without asking the disk first. */
export class Notes {
  private remembered = new Map<string, Remembered>();
  /** Of the syntax that they were parsed under. */
  readonly fingerprint: string;
  private readonly readSection: HeadingReader;
  private readonly buffer = reusingOneBuffer();
  readonly index: NoteIndex;

  constructor(
    private readonly root: string,
    private readonly syntax: Syntax,
    private readonly lastWritten: (path: string) => Buffer | undefined,
    stateFolder: string,
  ) {
    this.fingerprint = toFingerprint(syntax);
    this.index = new NoteIndex({ folder: stateFolder, name: `notes ${root} ${this.fingerprint}` });
    this.readSection = buildHeadingReader(syntax);
  }

  /** Whether these parses still hold under the vault's current settings. */
  suits(syntax: Syntax): boolean {
    return toFingerprint(syntax) === this.fingerprint;
  }

  /** Takes in what earlier processes have parsed. `check` holds each note to its stats, as it does any other. */
  readIndex(): void {
    for (const stored of this.index.take())
      if (!this.remembered.has(stored.note.path)) this.remembered.set(stored.note.path, stored);
  }

  updateIndex(): void {
    this.index.writeIfDue(this.remembered.size, () =>
      [...this.remembered.values()].filter(({ canTrustStats, bytes }) => canTrustStats || bytes),
    );
  }

  /** Stats the note, and reads it only if that shows that it may have changed. */
  check(path: string, day: Day | undefined): Note | Promise<Note> {
    const old = this.remembered.get(path);
    if (old?.canTrustStats && old.note.day === day) {
      const stamp = statSync(this.fileOf(path), { throwIfNoEntry: false });
      if (stamp && isSameStamp(stamp, old)) return old.note;
    }
    return this.whenSettled(path, ({ bytes, stats }, startedAt) => {
      const canTrustStats = startedAt - Math.max(stats.mtimeMs, stats.ctimeMs) > COARSEST_CLOCK_MS;
      if (canTrustStats) this.index.outdated++;
      return this.remember(
        this.parse(bytes, path, day, stats.mtimeMs, false),
        stats,
        canTrustStats,
      );
    });
  }

  /** Reads every byte of the note. It is parsed again only if they have changed. */
  read(path: string, day: Day | undefined): Note | Promise<Note> {
    return this.whenSettled(path, ({ bytes, stats }) => {
      const old = this.remembered.get(path);
      const mayBeSame = old !== undefined && old.note.day === day && old.mtimeMs === stats.mtimeMs;
      if (mayBeSame && old.bytes?.equals(bytes)) return old.note;
      const lacksOnlyText = mayBeSame && old.note.checksum === digest(bytes);
      if (!lacksOnlyText) this.index.outdated++;
      // Its bytes are the same, so whatever was derived from this object still holds.
      const note = lacksOnlyText
        ? Object.assign(old.note, { text: decode(bytes).text })
        : this.parse(bytes, path, day, stats.mtimeMs, true);
      return this.remember(note, stats, false, Buffer.from(bytes));
    });
  }

  /** The note as an editor has it, with a flaw if the disk has changed under that editor. */
  async readUnsaved(
    { text, savedAs }: UnsavedText,
    path: string,
    day: Day | undefined,
  ): Promise<Note> {
    const saved = await this.read(path, day);
    const note = this.parse(Buffer.from(text), path, day, saved.modifiedAt, true);
    const hidesChange =
      savedAs.length > 0 && ![...savedAs, textDigest(text)].includes(textDigest(textOf(saved)));
    return {
      ...note,
      flaws: hidesChange ? [CHANGED_ON_DISK, ...note.flaws] : note.flaws,
      savedBlocks: Object.fromEntries(saved.entries.map(({ block }) => [block, true])),
    };
  }

  /** Forgets the notes that a scan did not read, and returns their paths. */
  keepOnly(paths: string[]): string[] {
    if (this.remembered.size <= paths.length) return [];
    const kept = new Set(paths);
    const gone = [...this.remembered.keys()].filter((path) => !kept.has(path));
    for (const path of gone) this.remembered.delete(path);
    this.index.countGone(gone.length);
    return gone;
  }

  /** Synchronous, unless another program may be saving the note. The next read overwrites the bytes. */
  private whenSettled(
    path: string,
    use: (content: FileContent, startedAt: number) => Note,
  ): Note | Promise<Note> {
    const startedAt = Date.now();
    const old = this.remembered.get(path);
    const file = this.fileOf(path);
    const written = this.lastWritten(path);
    const known = old?.bytes ?? written;
    const note = ignoreCodes(['ENOENT'], () => {
      const content = readContent(file, this.buffer);
      return written?.equals(content.bytes) || isSettled(file, content, known)
        ? use(content, startedAt)
        : undefined;
    });
    return (
      note ??
      readSettled(file, known).then(({ content = readContent(file), keepsChanging }) => {
        const settled = use(content, startedAt);
        return keepsChanging ? { ...settled, flaws: [UNSETTLED, ...settled.flaws] } : settled;
      })
    );
  }

  /** `path.join` would normalise each of many thousands of paths that are already normal. */
  private fileOf(path: string): string {
    return this.root + sep + path;
  }

  private remember(
    note: Note,
    { size, mtimeMs, ctimeMs, ino }: Stamp,
    canTrustStats: boolean,
    bytes?: Buffer,
  ): Note {
    this.remembered.set(note.path, {
      note,
      bytes,
      size,
      mtimeMs,
      ctimeMs,
      ino,
      canTrustStats,
    });
    return note;
  }

  parse(
    bytes: Buffer,
    path: string,
    day: Day | undefined,
    modifiedAt: number,
    keepsText: boolean,
  ): Note {
    const kind = { ...kindOf({ path, day }, this.syntax), readSection: this.readSection };
    let { entries, subheadings, flaws, filtered } = NOTHING;
    const mayHaveEntries = !hasOnlyCheckboxes(kind) || mayHoldCheckbox(bytes);
    const decoded = mayHaveEntries || keepsText ? decode(bytes) : undefined;
    if (decoded && mayHaveEntries) {
      const { text, encode } = decoded;
      ({ entries, subheadings, flaws, filtered } = parseNote(text, kind));
      if (!encode && (entries.length > 0 || text.includes('\0'))) flaws = [NOT_UTF8, ...flaws];
    }
    const text = keepsText ? decoded?.text : undefined;
    const checksum = keepsText ? digest(bytes) : undefined;
    const parsed = { entries, subheadings, flaws, filtered };
    return makeNote({ path, day, modifiedAt }, parsed, checksum, text);
  }
}

export const kindOf = ({ path, day }: Pick<Note, 'path' | 'day'>, syntax: Syntax): NoteKind => ({
  syntax,
  path,
  isDaily: day !== undefined,
});

/** The day of the daily note, or of the journal's section, that an entry is in. */
export const noteDayOf = ({
  note,
  entry,
}: {
  note: Pick<Note, 'day'>;
  entry: Entry;
}): Day | undefined => entry.day ?? note.day;

/** Empty for a note that was not read in full. */
export const textOf = ({ text = '' }: Note): string => text;
