import { statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Day } from '../../core/day';
import { textDigest, type UnsavedText } from '../../disk/buffers';
import { digest } from '../../disk/digest';
import { ignoreCodes } from '../../disk/errors';
import { readContent, reusingOneBuffer, type FileContent } from '../../disk/read';
import { isSettled, KEEPS_CHANGING, readSettled } from '../../disk/settled';
import { decode, mayHoldCheckbox } from '../../markdown/text/encoding';
import { hasOnlyCheckboxes, parseNote } from '../../markdown/notes/note';
import { buildHeadingReader, type HeadingReader } from '../../markdown/tasks/sections';
import type { Syntax } from '../../markdown/fields/syntax';
import { toNoteKind, makeNote, NOTHING, getNoteText, type Note } from './note';
import { hasStamp, NoteIndex, toStamp, type StoredNote } from './note-index';
import type { Flaw } from '../../core/answers';

export interface VaultPlace {
  root: string;
  stateFolder: string;
  /** Gives what Freshlist itself last wrote to a note, since that save need not be waited for. */
  lastWritten(path: string): Buffer | undefined;
}

interface Remembered {
  note: Note;
  /** A note that was read too soon after a save has no proof, and is read again. */
  proof: StoredNote['proof'] | undefined;
  /** A note that is read in full keeps its bytes, which are compared faster than they are hashed. */
  bytes?: Buffer;
}

/** Some disks keep time in 2 s steps, so a newer note can change again without its stats showing it. */
const COARSEST_CLOCK_MS = 2000;

const NOT_UTF8: Flaw = {
  code: 'malformed',
  line: 1,
  message:
    'This note is not valid UTF-8, so some text may be misread and it cannot be changed. Save it as UTF-8.',
};

const UNSETTLED: Flaw = {
  code: 'busy',
  line: 1,
  message: `Some of this note may be missing: ${KEEPS_CHANGING}.`,
};
const CHANGED_ON_DISK: Flaw = {
  code: 'conflict',
  line: 1,
  message:
    'This note has unsaved text and has also changed on disk. Only the unsaved text was read. Save it, or revert it.',
};

/** The note cache keeps parsed notes between requests, and serves none without asking the disk first. */
export class NoteCache {
  private readonly remembered = new Map<string, Remembered>();
  private readonly readSection: HeadingReader;
  private readonly buffer = reusingOneBuffer();
  private readonly index: NoteIndex;

  constructor(
    private readonly place: VaultPlace,
    readonly syntax: Syntax,
    readonly fingerprint: string,
    usesIndex: boolean,
  ) {
    const file = { folder: place.stateFolder, name: `notes ${place.root}` };
    this.index = new NoteIndex(file, fingerprint, usesIndex);
    this.readSection = buildHeadingReader(syntax);
  }

  /** Takes in what earlier processes have parsed. `check` holds each note to its stats, as it does any other. */
  readIndex(): void {
    for (const stored of this.index.take())
      if (!this.remembered.has(stored.note.path)) this.remembered.set(stored.note.path, stored);
  }

  updateIndex(): void {
    this.index.writeIfDue(this.remembered.size, () =>
      [...this.remembered.values()].filter((each): each is StoredNote => each.proof !== undefined),
    );
  }

  /** Stats the note, and reads it only if that shows that it may have changed. */
  check(path: string, day: Day | undefined): Note | Promise<Note> {
    const old = this.remembered.get(path);
    if (Array.isArray(old?.proof) && old.note.day === day) {
      const stats = statSync(this.toFile(path), { throwIfNoEntry: false });
      if (stats && hasStamp(stats, old.proof)) return old.note;
    }
    return this.whenSettled(path, ({ bytes, stats }, startedAt) => {
      const canTrustStats = startedAt - Math.max(stats.mtimeMs, stats.ctimeMs) > COARSEST_CLOCK_MS;
      if (canTrustStats) this.index.outdated++;
      const note = this.parse(bytes, path, day, stats.mtimeMs, false);
      this.remembered.set(path, { note, proof: canTrustStats ? toStamp(stats) : undefined });
      return note;
    });
  }

  /** Reads every byte of the note, and parses it again only if they have changed. */
  read(path: string, day: Day | undefined): Note | Promise<Note> {
    return this.whenSettled(path, ({ bytes, stats }) => {
      const old = this.remembered.get(path);
      const mayBeSame =
        old !== undefined && old.note.day === day && old.note.modifiedAt === stats.mtimeMs;
      if (mayBeSame && old.bytes?.equals(bytes)) return old.note;
      const proof = digest(bytes);
      // The index holds no text, so a note from there is given its own before anything uses it.
      const isIndexed = mayBeSame && old.proof === proof;
      if (!isIndexed) this.index.outdated++;
      const note = isIndexed
        ? Object.assign(old.note, { text: decode(bytes).text })
        : this.parse(bytes, path, day, stats.mtimeMs, true);
      this.remembered.set(path, { note, proof, bytes: Buffer.from(bytes) });
      return note;
    });
  }

  /** Reads the note as an editor has it, and adds a flaw if the disk has changed under that editor. */
  async readUnsaved(
    { text, savedAs }: UnsavedText,
    path: string,
    day: Day | undefined,
  ): Promise<Note> {
    const saved = await this.read(path, day);
    const note = this.parse(Buffer.from(text), path, day, saved.modifiedAt, true);
    const hidesChange =
      savedAs.length > 0 &&
      ![...savedAs, textDigest(text)].includes(textDigest(getNoteText(saved)));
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

  /**
   * Hands a note's bytes to `use`, at once unless another program may be saving the note. The next
   * read overwrites those bytes.
   */
  private whenSettled(
    path: string,
    use: (content: FileContent, startedAt: number) => Note,
  ): Note | Promise<Note> {
    const startedAt = Date.now();
    const old = this.remembered.get(path);
    const file = this.toFile(path);
    const written = this.place.lastWritten(path);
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
  private toFile(path: string): string {
    return this.place.root + sep + path;
  }

  parse(
    bytes: Buffer,
    path: string,
    day: Day | undefined,
    modifiedAt: number,
    keepsText: boolean,
  ): Note {
    const kind = { ...toNoteKind({ path, day }, this.syntax), readSection: this.readSection };
    let parsed = NOTHING;
    const mayHaveEntries = !hasOnlyCheckboxes(kind) || mayHoldCheckbox(bytes);
    const decoded = mayHaveEntries || keepsText ? decode(bytes) : undefined;
    if (decoded && mayHaveEntries) {
      const { text, encode } = decoded;
      parsed = parseNote(text, kind);
      if (!encode && (parsed.entries.length > 0 || parsed.events || text.includes('\0')))
        parsed.flaws.unshift(NOT_UTF8);
    }
    const text = keepsText ? decoded?.text : undefined;
    return makeNote({ path, day, modifiedAt }, parsed, this.syntax, text);
  }
}
