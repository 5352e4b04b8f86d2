// From the ids that a caller gives to the lines that a change is to land on.
import { problemInWords } from '../../core/answers';
import type { Day } from '../../core/day';
import type { TaskRef } from '../../core/edit';
import { Refusal, TaskRefusal } from '../../core/refusal';
import { answersTo, qualifyId } from '../../core/address';
import { isOpen, type Task } from '../../core/task';
import type { Entry } from '../../markdown/tasks/entry';
import { findAnchor } from '../../markdown/fields/facts';
import { daysRepeatedFrom } from '../../markdown/styles/logseq';
import { earlierInstances } from '../../markdown/task-files/read';
import type { Reading } from '../../sources/contract/source';
import { Copies } from '../tasks/copies';
import { noteAsTask, toTask } from '../tasks/tasks';
import type { VaultContents } from '../tasks/read-contents';
import { noteDayOf, type Note, type NoteEntry } from '../notes/notes';
import type { VaultScan } from '../notes/scan';
import { ambiguous, type TaskFinder } from './finder';
import { computeId, computeLoneId } from '../tasks/ids';
import { traceOf } from './traces';

/** How long a repeater may have been overdue, and still be found by its old id once it is finished. */
const LONGEST_OVERDUE_DAYS = 400;

export interface ReadNotes {
  scan: VaultScan;
  contents: VaultContents;
  finder: TaskFinder;
}

export interface FoundTask {
  ref: TaskRef;
  /** The line that has the id. */
  named: NoteEntry;
  /** Its latest rolled-over copy, which an edit goes to, or why that cannot be told. */
  live: NoteEntry | Refusal;
  /** The id is that of a repeater before it was finished. */
  hasMovedOn?: true;
}

export interface FoundNote {
  ref: TaskRef;
  inboxNote: Note;
}

export type Found = FoundTask | FoundNote;

export const taskOf = (found: Found, { scan }: Pick<ReadNotes, 'scan'>): Task =>
  'inboxNote' in found
    ? noteAsTask(found.inboxNote, scan)
    : toTask(found.named.note, found.named.entry, scan);

export function findTargets(
  refs: TaskRef[],
  notes: ReadNotes,
  today: Day,
): (Found | Refusal | undefined)[] {
  const liveCopiesOf = liveCopyFinder(notes.contents, today);
  return refs.map((ref) => {
    const id = notes.finder.ids.toLocalId(ref.id);
    if (id === undefined) return undefined;
    const named = notes.finder.find(ref);
    if (!named) return explainAbsence(ref, id, notes, today);
    if (named instanceof Refusal) return named;
    const copies = liveCopiesOf(named);
    return {
      ref,
      named,
      live: copies.length > 1 ? ambiguous(ref.id, copies, notes.scan.label) : (copies[0] ?? named),
    };
  });
}

export function claimFollower(
  contents: VaultContents,
  finder: TaskFinder,
  today: Day,
): Pick<Reading, 'traceOf' | 'follow'> {
  const liveCopiesOf = liveCopyFinder(contents, today);
  const followed = new Map<string, string[]>();
  return {
    traceOf({ id, path }) {
      const local = finder.ids.toLocalId(id);
      const note = contents.notes.find((each) => each.path === path);
      const entry = note?.entries.find((each) => computeId(note.path, each) === local);
      return note && entry && traceOf({ note, entry });
    },
    follow(ref) {
      const ids =
        followed.get(ref.id) ??
        finder
          .candidates(ref)
          .flatMap(liveCopiesOf)
          .map(({ note, entry }) => qualifyId(computeId(note.path, entry), finder.ids.label));
      followed.set(ref.id, ids);
      return ids;
    },
  };
}

/** A finished line is a record, and each day's habit is a task of its own: neither has copies. */
export function liveCopyFinder(
  contents: VaultContents,
  today: Day,
): (found: NoteEntry) => NoteEntry[] {
  let copies: Copies | undefined;
  return (found) => {
    const { entry } = found;
    const day = noteDayOf(found);
    if (!day || day >= today || !isOpen(entry) || contents.isHabit(entry, day)) return [found];
    return (copies ??= new Copies(contents, today)).liveCopies(found);
  };
}

function explainAbsence(
  ref: TaskRef,
  id: string,
  { scan, contents }: ReadNotes,
  today: Day,
): Found | Refusal | undefined {
  const inboxNote = contents.inboxNotes.find((note) => answersTo(noteAsTask(note, scan).id, id));
  if (inboxNote) return { ref, inboxNote };
  const repeated = findRepeated(contents, id, today);
  if (repeated) return { ref, named: repeated, live: repeated, hasMovedOn: true };
  // A problem with no line is about a whole note or folder, which was then not read.
  const unread = scan.files.problems.find(({ line }) => line === undefined);
  return (
    unread &&
    new TaskRefusal(
      `No task has the id ${ref.id} in what could be read. It may be reworded, or here: ${problemInWords(unread)}`,
      (name) =>
        `${name(ref.id)} is not in what could be read. It may be reworded, or here: ${problemInWords(unread)}`,
    )
  );
}

/** A finished repeater of Logseq or gptme leaves nothing done behind: only itself, with a later date. */
function findRepeated({ notes }: VaultContents, id: string, today: Day): NoteEntry | undefined {
  for (const note of notes) {
    for (const entry of note.entries) {
      for (const earlier of entry.recurrence ? formerSelves(entry, today) : [])
        if (answersTo(computeLoneId(note.path, earlier), id)) return { note, entry };
    }
  }
  return undefined;
}

function formerSelves(entry: Entry, today: Day): Entry[] {
  if (entry.kind === 'file') return earlierInstances(entry, today, LONGEST_OVERDUE_DAYS);
  const anchor = findAnchor(entry);
  if (entry.style !== 'logseq' || !anchor) return [];
  return daysRepeatedFrom(entry.recurrence ?? '', anchor, today, LONGEST_OVERDUE_DAYS).map(
    (due) => ({ ...entry, due }),
  );
}
