import type { Day } from '../../core/day';
import type { ParsedNote } from '../../markdown/notes/note';

/**
 * Plain data, like its entries. One that comes from the index unpacks its entries when they are first
 * used, so whatever passes over every note on every request goes by its other fields.
 */
export interface Note extends ParsedNote {
  path: string;
  /** Set for a daily note. */
  day: Day | undefined;
  modifiedAt: number;
  /** Of its bytes, for a note that is read in full. */
  checksum: string | undefined;
  hasEntries: boolean;
  /** Kept for the notes that are read in full on every request. */
  text?: string;
  /** Set when it was read from an editor's unsaved text: the entries that the disk has. */
  savedBlocks?: Record<string, true>;
}

/** Shared by the many notes that have no tasks. */
export const NOTHING: ParsedNote = { entries: [], subheadings: [], flaws: [] };

export const makeNote = (
  { path, day, modifiedAt }: Pick<Note, 'path' | 'day' | 'modifiedAt'>,
  { entries, subheadings, flaws, filtered }: ParsedNote,
  checksum?: string,
  text?: string,
): Note => ({
  path,
  day,
  modifiedAt,
  checksum,
  hasEntries: entries.length > 0,
  entries,
  subheadings,
  flaws,
  filtered,
  text,
});

/** A note in which nothing was found. */
export const blankNote = (path: string, modifiedAt: number): Note =>
  makeNote({ path, day: undefined, modifiedAt }, NOTHING);
