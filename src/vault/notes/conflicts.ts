import type { Files } from '../files/files';
import type { Note } from './note';

/** iCloud adds a number to a copy's name, and OneDrive the machine's name. */
const SUFFIX = /^(?: \d{1,2}|-[^/]+)$/;
const LEAST_SHARED = 0.5;

/**
 * Finds the notes that are named like a daily note with a suffix, and have much the same text as
 * that note. `2026-03-10-standup.md` is named like a copy too, so the name alone decides nothing.
 */
export function findConflictCopies(notes: Note[], files: Files): Set<Note> {
  const copies = new Set<Note>();
  const toStem = ({ path }: Note): string => path.slice(0, path.lastIndexOf('.'));
  // The notes are sorted by path, in which a space or a dash comes before the original's dot.
  let original: Note | undefined;
  for (const note of notes.toReversed()) {
    const stem = original && toStem(original);
    if (
      original &&
      stem &&
      note.path.startsWith(stem) &&
      SUFFIX.test(toStem(note).slice(stem.length))
    ) {
      if (areAlike(note, original, files)) copies.add(note);
    } else if (note.day) original = note;
  }
  return copies;
}

/** The tasks are compared first, since those need no reading. */
function areAlike(copy: Note, original: Note, files: Files): boolean {
  const names = ({ entries }: Note): string[] =>
    entries.filter(({ kind }) => kind === 'task').map(({ name }) => name);
  const lines = ({ path }: Note): string[] =>
    files
      .peek(path)
      .split(/[\r\n]+/)
      .map((line) => line.replace(/\[.\]|✅.*/gu, '').trim())
      .filter(Boolean);
  return (
    measureShared(names(copy), names(original)) > 0 &&
    measureShared(lines(copy), lines(original)) >= LEAST_SHARED
  );
}

function measureShared(these: string[], those: string[]): number {
  const known = new Set(those);
  return these.filter((each) => known.has(each)).length / Math.max(1, these.length, those.length);
}
