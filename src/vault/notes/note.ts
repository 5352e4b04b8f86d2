import type { Day } from '../../core/day';
import { cutNotes } from '../../core/task-notes';
import { DEFAULT_SYNTAX, type Syntax } from '../../markdown/fields/syntax';
import type { NoteKind, ParsedNote } from '../../markdown/notes/note';
import type { Entry } from '../../markdown/tasks/entry';
import { copyText } from '../../markdown/tasks/place';
import { summarizeNotes } from '../../sources/contract/notes';
import { summarize, type Summary } from './summary';

/**
 * A note is plain data, and an edit of its file makes a new one. A note from the index parses its
 * entries when they are first used, so whatever passes over every note goes by its summary.
 */
export interface Note extends ParsedNote {
  path: string;
  /** Only a daily note has a day. */
  day: Day | undefined;
  modifiedAt: number;
  /** A note with no entries has no summary. */
  summary: Summary | undefined;
  /** Only the notes that are read in full on every request keep their text. */
  text?: string | undefined;
  /** For a note that was read from an editor's unsaved text, these are the entries that the disk has. */
  savedBlocks?: Record<string, true>;
}

export interface NoteEntry {
  note: Note;
  entry: Entry;
}

/** The many notes that have no tasks share these empty lists. */
export const NOTHING: ParsedNote = { entries: [], subheadings: [], flaws: [] };

export const makeNote = (
  { path, day, modifiedAt }: Pick<Note, 'path' | 'day' | 'modifiedAt'>,
  { entries, subheadings, flaws, filtered, events }: ParsedNote,
  syntax: Syntax,
  text?: string,
): Note => ({
  path,
  day,
  modifiedAt,
  summary: entries.length > 0 ? summarize(path, day, entries, syntax) : undefined,
  entries: cutLongNotes(entries),
  subheadings,
  flaws,
  filtered,
  events,
  text,
});

/** Only the start of long notes is kept, so that they fill neither the memory nor the index. */
function cutLongNotes(entries: Entry[]): Entry[] {
  for (const entry of entries) {
    if (entry.notes === undefined) continue;
    const cut = cutNotes(entry.notes);
    if (cut !== entry.notes) entry.notesRevision = summarizeNotes(entry.notes).notesRevision;
    entry.notes = copyText(cut);
  }
  return entries;
}

export const blankNote = (path: string, modifiedAt: number): Note =>
  makeNote({ path, day: undefined, modifiedAt }, NOTHING, DEFAULT_SYNTAX);

export const toNoteKind = (
  { path, day }: Pick<Note, 'path' | 'day'>,
  syntax: Syntax,
): NoteKind => ({
  syntax,
  path,
  isDaily: day !== undefined,
  day,
});

/** Whether a note is a daily note or the journal, whose entries each belong to a day. */
export const holdsDays = ({ path, day }: Note, { journal }: Syntax): boolean =>
  day !== undefined || path === journal;

/** Returns the day of the daily note, or of the journal's section, that an entry is in. */
export const getNoteDay = ({
  note,
  entry,
}: {
  note: Pick<Note, 'day'>;
  entry: Entry;
}): Day | undefined => entry.day ?? note.day;

/** Returns no text for a note that was not read in full. */
export const getNoteText = ({ text = '' }: Note): string => text;
