// The index's format: a line with every note, then the stamps that vouch for them, then each note's entries.
import type { Day } from '../../core/day';
import { asciiJson, readCache, writeCache, type CacheFile } from '../../disk/cache';
import type { Entry } from '../../markdown/tasks/entry';
import { blankNote, NOTHING, type Note } from './note';
import { STAMP_BYTES, Stamps, type Stamp } from './stamps';
import { packEntries, unpackEntries, type PackedEntries } from './stored-entries';

export interface StoredNote extends Stamp {
  note: Note;
  /** Whether unchanged stats are enough to show that the content is unchanged. If not, its checksum does. */
  canTrustStats: boolean;
}

/** A list of values, since those are read twice as fast as objects. */
type ParsedRow = [
  path: string,
  canTrustStats: boolean,
  day: Day | null,
  checksum: string | null,
  /** Where its entries are, counted from the end of the stamps. */
  start: number,
  end: number,
  rest?: Pick<Note, 'subheadings' | 'flaws' | 'filtered'>,
];

/** Only the path, for the many notes in which nothing was found. */
type NoteRow = ParsedRow | string;

export function readIndex(
  file: CacheFile,
): { notes: Iterable<StoredNote>; writtenAt: number } | undefined {
  const cached = readCache(file);
  return cached && { notes: notesIn(cached.bytes), writtenAt: cached.writtenAt };
}

function* notesIn(bytes: Buffer): Generator<StoredNote> {
  const stampsStart = bytes.indexOf('\n') + 1;
  const rows = JSON.parse(bytes.toString('latin1', 0, stampsStart)) as NoteRow[];
  const stampsEnd = stampsStart + rows.length * STAMP_BYTES;
  // A copy, since numbers must be aligned in memory.
  const stamps = new Stamps(new Uint8Array(bytes.subarray(stampsStart, stampsEnd)).buffer);
  const packed = bytes.subarray(stampsEnd);
  let index = 0;
  for (const row of rows) {
    const { size, mtimeMs, ctimeMs, ino } = stamps.at(index++);
    const isBlank = typeof row === 'string';
    const note = isBlank ? blankNote(row, mtimeMs) : new IndexedNote(row, mtimeMs, packed);
    yield { note, size, mtimeMs, ctimeMs, ino, canTrustStats: isBlank || row[1] };
  }
}

export function writeIndex(file: CacheFile, notes: StoredNote[]): void {
  const memory = new ArrayBuffer(notes.length * STAMP_BYTES);
  const stamps = new Stamps(memory);
  let packed = '';
  const rows = notes.map((stored, index) => {
    stamps.set(index, stored);
    const start = packed.length;
    if (stored.note.hasEntries) packed += asciiJson(packEntries(stored.note.entries));
    return toRow(stored, start, packed.length);
  });
  const line = Buffer.from(`${asciiJson(rows)}\n`, 'latin1');
  writeCache(file, Buffer.concat([line, Buffer.from(memory), Buffer.from(packed, 'latin1')]));
}

function toRow({ note, canTrustStats }: StoredNote, start: number, end: number): NoteRow {
  const { path, day, checksum, subheadings, flaws, filtered } = note;
  const isUnusual = subheadings.length + flaws.length > 0 || filtered;
  if (canTrustStats && !isUnusual && !day && !note.hasEntries) return path;
  const row: ParsedRow = [path, canTrustStats, day ?? null, checksum ?? null, start, end];
  if (isUnusual) row.push({ subheadings, flaws, filtered });
  return row;
}

/** A note that unpacks its entries when they are first used. */
class IndexedNote implements Note {
  /** Each note's own property, so that a copy has it too. One getter for all keeps them small. */
  static readonly #ENTRIES: PropertyDescriptor = {
    enumerable: true,
    get(this: IndexedNote) {
      return (this.#entries ??= this.#unpack());
    },
  };

  declare readonly entries: Entry[];
  readonly path: string;
  readonly day: Day | undefined;
  readonly checksum: string | undefined;
  readonly hasEntries: boolean;
  readonly subheadings: Note['subheadings'];
  readonly flaws: Note['flaws'];
  readonly filtered: Note['filtered'];
  text: string | undefined = undefined;
  readonly #packed: Buffer;
  readonly #start: number;
  readonly #end: number;
  #entries: Entry[] | undefined;

  constructor(
    { 0: path, 2: day, 3: checksum, 4: start, 5: end, 6: rest }: ParsedRow,
    readonly modifiedAt: number,
    packed: Buffer,
  ) {
    this.path = path;
    this.day = day ?? undefined;
    this.checksum = checksum ?? undefined;
    this.hasEntries = end > start;
    this.subheadings = rest?.subheadings ?? NOTHING.subheadings;
    this.flaws = rest?.flaws ?? NOTHING.flaws;
    this.filtered = rest?.filtered;
    this.#packed = packed;
    this.#start = start;
    this.#end = end;
    Object.defineProperty(this, 'entries', IndexedNote.#ENTRIES);
  }

  #unpack(): Entry[] {
    if (!this.hasEntries) return [];
    const json = this.#packed.toString('latin1', this.#start, this.#end);
    return unpackEntries(JSON.parse(json) as PackedEntries);
  }
}
