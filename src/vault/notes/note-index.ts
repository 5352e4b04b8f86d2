// The index is lines of JSON. The first lists every note, and each later one has the entries of one note.
import type { Stats } from 'node:fs';
import { asciiJson, readCache, writeCache, type CacheFile } from '../../disk/cache';
import type { Entry } from '../../markdown/tasks/entry';
import { blankNote, NOTHING, type Note } from './note';

const FORMAT = 2;
/** A smaller vault is read as fast as its index would be, so none of its text is copied. */
const FEWEST_INDEXED = 100;
/** The index is written again once this share of it is outdated, or once any of it is and it has reached this age. */
const OUTDATED_SHARE = 0.01;
const OUTDATED_MS = 600_000;

/** A stamp is the stats that vouch for a note's content. */
export type Stamp = [size: number, mtimeMs: number, ctimeMs: number, ino: number];

export const toStamp = ({ size, mtimeMs, ctimeMs, ino }: Stats): Stamp => [
  size,
  mtimeMs,
  ctimeMs,
  ino,
];

export interface StoredNote {
  note: Note;
  /** The note holds while its file has this stamp, or while its bytes have this checksum. */
  proof: Stamp | string;
}

type Head = Omit<Note, 'entries' | 'text'>;

/** Most notes hold nothing but prose, and their rows need no head. */
type Row = [path: string, proof: StoredNote['proof'], head?: Head];

/** Parsed notes, kept in the state folder for the next process. */
export class NoteIndex {
  /** The number of notes that have been parsed or have gone since the index was read or written. */
  outdated = 0;
  private writtenAt = 0;
  private isUnread = true;
  private isJustTaken = false;

  constructor(private readonly file: CacheFile) {}

  /** Returns the stored notes the first time that it is called, and none after that. */
  take(): StoredNote[] {
    const cached = this.isUnread ? readCache(this.file) : undefined;
    this.isUnread = false;
    this.isJustTaken = cached !== undefined;
    if (cached) this.writtenAt = cached.writtenAt;
    return cached ? parseIndex(cached.bytes) : [];
  }

  /** A note that is gone is waited for, in case it is being saved. Only one new process should pay for that. */
  countGone(count: number): void {
    this.outdated += this.isJustTaken && count > 0 ? Infinity : count;
  }

  /** Leaves the stored notes unread, since Refresh trusts no earlier read. */
  ignore(): void {
    this.isUnread = false;
  }

  writeIfDue(size: number, listNotes: () => StoredNote[]): void {
    const { outdated, writtenAt } = this;
    const isDue = outdated > size * OUTDATED_SHARE || Date.now() - writtenAt > OUTDATED_MS;
    if (outdated === 0 || !isDue || (size < FEWEST_INDEXED && writtenAt === 0)) return;
    writeCache(this.file, formatIndex(listNotes()));
    this.outdated = 0;
    this.writtenAt = Date.now();
  }
}

export function formatIndex(notes: StoredNote[]): Buffer {
  const lines: string[] = [];
  const rows = notes.map(({ note, proof }): Row => {
    const { entries, text, ...head } = note;
    if (note.summary) lines.push(asciiJson(entries));
    const isBlank = !(note.summary ?? note.day ?? text) && note.flaws.length === 0;
    return isBlank && typeof proof !== 'string' ? [note.path, proof] : [note.path, proof, head];
  });
  return Buffer.from([asciiJson({ format: FORMAT, rows }), ...lines, ''].join('\n'), 'latin1');
}

export function parseIndex(bytes: Buffer): StoredNote[] {
  let end = -1;
  const takeLine = (): (() => unknown) => {
    const [from, to] = [end + 1, (end = bytes.indexOf(0x0a, end + 1))];
    return () => JSON.parse(bytes.toString('latin1', from, to)) as unknown;
  };
  const { format, rows } = takeLine()() as { format: number; rows: Row[] };
  if (format !== FORMAT) return [];
  return rows.map(({ 0: path, 1: proof, 2: head }) => {
    if (!head) return { note: blankNote(path, Number(proof[1])), proof };
    return { note: IndexedNote.make(head, head.summary && takeLine()), proof };
  });
}

/** A note that parses its entries when they are first used. */
class IndexedNote {
  /** `entries` is each note's own property, so that a copy has it too. One getter for all keeps them small. */
  static readonly #ENTRIES: PropertyDescriptor = {
    enumerable: true,
    get(this: IndexedNote) {
      return (this.#entries ??= (this.#parse?.() as Entry[] | undefined) ?? NOTHING.entries);
    },
  };

  #parse: (() => unknown) | undefined;
  #entries: Entry[] | undefined;

  static make(head: Head, parse: (() => unknown) | undefined): Note {
    const note = Object.defineProperty(new IndexedNote(), 'entries', IndexedNote.#ENTRIES);
    note.#parse = parse;
    return Object.assign(note as IndexedNote & Pick<Note, 'entries'>, head);
  }
}
