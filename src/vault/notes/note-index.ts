// The index is lines of JSON. The first lists every note, and each later one has the entries of one note.
import type { Stats } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { once } from '../../core/once';
import { readCache, writeCache, type CacheFile } from '../../disk/cache';
import { blankNote, type Note } from './note';

const FORMAT = 6;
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

export const hasStamp = ({ size, mtimeMs, ctimeMs, ino }: Stats, stamp: Stamp): boolean =>
  size === stamp[0] && mtimeMs === stamp[1] && ctimeMs === stamp[2] && ino === stamp[3];

export interface StoredNote {
  note: Note;
  /** The note holds while its file has this stamp, or while its bytes have this checksum. */
  proof: Stamp | string;
}

/** A row has only the fields in which its note differs from a blank one, and most notes hold nothing but prose. */
type Row = [path: string, proof: StoredNote['proof'], fields?: Partial<Note>];

/** The first line has the fingerprint of the syntax under which the notes were parsed. */
interface Header {
  format: number;
  fingerprint: string;
  rows: Row[];
}

/**
 * The index keeps parsed notes in the state folder for the next process. A vault has one index
 * whatever its settings are, so that a change of settings leaves no copy of its tasks behind.
 */
export class NoteIndex {
  /** This many notes have been parsed or have gone since the index was read or written. */
  outdated = 0;
  private writtenAt = 0;
  private isJustTaken = false;

  constructor(
    private readonly file: CacheFile,
    private readonly fingerprint: string,
    private isToBeRead: boolean,
  ) {}

  /** Returns the stored notes the first time that it is called, and none after that. */
  take(): StoredNote[] {
    const cached = this.isToBeRead ? readCache(this.file) : undefined;
    this.isToBeRead = false;
    this.isJustTaken = cached !== undefined;
    if (!cached) return [];
    this.writtenAt = cached.writtenAt;
    const stored = parseIndex(cached.bytes, this.fingerprint);
    if (!stored) this.outdated = Infinity;
    return stored ?? [];
  }

  /** A note that is gone is waited for, in case it is being saved. Only one new process should pay for that. */
  countGone(count: number): void {
    this.outdated += this.isJustTaken && count > 0 ? Infinity : count;
  }

  writeIfDue(size: number, listNotes: () => StoredNote[]): void {
    const { outdated, writtenAt } = this;
    const isDue = outdated > size * OUTDATED_SHARE || Date.now() - writtenAt > OUTDATED_MS;
    if (outdated === 0 || !isDue || (size < FEWEST_INDEXED && writtenAt === 0)) return;
    writeCache(this.file, formatIndex(listNotes(), this.fingerprint));
    this.outdated = 0;
    this.writtenAt = Date.now();
  }
}

const makeBlank = (path: string, proof: StoredNote['proof']): Note =>
  blankNote(path, typeof proof === 'string' ? 0 : proof[1]);

export function formatIndex(notes: StoredNote[], fingerprint: string): Buffer {
  const lines: string[] = [];
  const rows = notes.map(({ note, proof }): Row => {
    if (note.summary) lines.push(JSON.stringify(note.entries));
    const blank = makeBlank(note.path, proof);
    const fields = Object.entries(note).filter(
      ([key, value]) =>
        key !== 'entries' && key !== 'text' && !isDeepStrictEqual(value, blank[key as keyof Note]),
    );
    return fields.length > 0 ? [note.path, proof, Object.fromEntries(fields)] : [note.path, proof];
  });
  const header: Header = { format: FORMAT, fingerprint, rows };
  return Buffer.from([JSON.stringify(header), ...lines, ''].join('\n'));
}

/** Returns undefined if the index has another format, or was made under another syntax. */
export function parseIndex(bytes: Buffer, fingerprint: string): StoredNote[] | undefined {
  let end = -1;
  const takeLine = (): (() => unknown) => {
    const [from, to] = [end + 1, (end = bytes.indexOf(0x0a, end + 1))];
    return () => JSON.parse(bytes.toString('utf8', from, to)) as unknown;
  };
  const header = takeLine()() as Header;
  if (header.format !== FORMAT || header.fingerprint !== fingerprint) return undefined;
  return header.rows.map(({ 0: path, 1: proof, 2: fields }) => {
    const note = Object.assign(makeBlank(path, proof), fields);
    // Most notes' entries are never looked at, so they are parsed on first use.
    if (note.summary) Object.defineProperty(note, 'entries', { get: once(takeLine()) });
    return { note, proof };
  });
}
