// This file gives a task its notes, cut for a list or whole, whatever its source.
import type { Task } from './task';

const LONGEST_IN_LIST = 200;
const MOST_BYTES = 16 * 1024;
const ELLIPSIS = '…';

export type TaskNotes = Pick<Task, 'notes' | 'notesRevision' | 'notesTruncated'>;

/** Gives a text plain line breaks and no blank lines at either end. An empty text is no notes. */
export const tidyNotes = (text: string | null | undefined): string | undefined =>
  text
    ?.replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd() || undefined;

export const cutNotes = (notes: string): string =>
  notes.length <= LONGEST_IN_LIST ? notes : cutBefore(notes, LONGEST_IN_LIST - ELLIPSIS.length);

/** Cuts a text before the character at an offset, with its accents or all the parts of its emoji. */
function cutBefore(text: string, at: number): string {
  // Starting a segmenter takes milliseconds, and a cut between two ASCII characters never splits a character.
  if (/^\p{ASCII}*$/u.test(text.slice(at - 1, at + 1))) return text.slice(0, at) + ELLIPSIS;
  const character = new Intl.Segmenter().segment(text.slice(0, at + 2)).containing(at);
  return text.slice(0, character?.index) + ELLIPSIS;
}

/** Gives a task its whole notes in place of the cut ones, up to 16 KiB. */
export function withWholeNotes(task: Task, notes: string | undefined): Task {
  if (notes === undefined) return task;
  const kept = cutToBytes(notes, MOST_BYTES);
  return { ...task, notes: kept, notesTruncated: kept === notes ? undefined : true };
}

export function cutToBytes(text: string, most: number): string {
  if (Buffer.byteLength(text) <= most) return text;
  const room = new Uint8Array(most - Buffer.byteLength(ELLIPSIS));
  return cutBefore(text, new TextEncoder().encodeInto(text, room).read);
}

/**
 * Mixes the fingerprint of a task's notes into its revision by XOR, so a second call takes it out. A task with no
 * notes keeps its revision, and records that hold a revision without the notes can still be matched.
 */
export const mixRevision = (revision: string, notesRevision: string | undefined): string =>
  notesRevision === undefined
    ? revision
    : ((parseInt(revision, 16) ^ parseInt(notesRevision, 16)) >>> 0)
        .toString(16)
        .padStart(revision.length, '0');

/** Says whether notes end with these very lines, so that a request which is sent twice adds them once. */
export const endsWithLines = (notes: string | undefined, lines: string): boolean =>
  `\n${notes ?? ''}`.endsWith(`\n${lines}`);
