import { problemInWords } from '../../core/answers';
import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { Refusal, messageOf } from '../../core/refusal';
import { answersTo, isOpen } from '../../core/task';
import { dayInWords } from '../../core/words';
import { checkWritable, rewrite, type Writer } from '../../disk/rewrite';
import { editEntry, type Edit } from '../../markdown/edits';
import { anchorOf } from '../../markdown/facts';
import { keyOf, parseNote, type Entry } from '../../markdown/note';
import { daysRepeatedFrom, logseq } from '../../markdown/styles/logseq';
import { linkIn } from '../links';
import { STATUS_WORDS, type StatusChange } from '../source';
import { readContents } from './contents';
import type { Contents } from './lists';
import type { Note } from './notes';
import { idOf, noteAsTask, toTask } from './tasks';
import type { Visit } from './visit';

interface Found {
  note: Note;
  entry: Entry;
}

/** How long a Logseq repeater may have been overdue, and still be known after it has moved on. */
const LONGEST_OVERDUE_DAYS = 400;

/** Edits the task with this id, and every line that shares its 🆔. Undefined if there is none. */
export async function changeTask(
  visit: Visit,
  id: string,
  edit: Edit,
  clock: Clock,
  writer: Writer,
): Promise<StatusChange | undefined> {
  const contents = await readContents(visit, clock.day);
  const found = findEntry(contents, id);
  if (!found) return explainAbsence(visit, contents, id, edit, clock.day);
  const { note, entry } = found;
  if ('postponeTo' in edit && !isOpen(entry))
    throw new Refusal(`That task is ${entry.status}. Reopen it first.`);

  const isTwin = (other: Entry): boolean =>
    other === entry ||
    (entry.sharedId !== undefined &&
      other.sharedId === entry.sharedId &&
      ('status' in edit || isOpen(other)));
  const others = contents.notes.filter((other) => other !== note && other.entries.some(isTwin));
  for (const { path } of others) checkWritable(visit.files.absolute(path), path);

  const own = await editNote(visit, note, note.entries.filter(isTwin), edit, clock.day, writer);
  let { changed } = own;
  const notices: string[] = [];
  const isPutOff = 'postponeTo' in edit && edit.postponeTo > clock.day;
  if (isPutOff && note.day && contents.isHabit(entry, note.day))
    notices.push("It is a habit, so this line will not come back: that day's note has its own.");
  for (const other of others) {
    try {
      changed =
        (await editNote(visit, other, other.entries.filter(isTwin), edit, clock.day, writer))
          .changed || changed;
    } catch (error) {
      notices.push(`Its line in ${other.path} is as it was. ${messageOf(error)}`);
    }
  }

  // A repeater or a postponed instance has a new id now, and the old one is among these.
  const twins = [note, ...others].flatMap((each) =>
    each.entries.filter(isTwin).map((twin) => toTask(each, twin)),
  );
  const after =
    own.entries.find((other) => keyOf(other) === keyOf(entry)) ??
    own.entries.find(({ item }) => item.line === entry.item.line);
  const link = linkIn(entry.name);
  const message = describe(edit, changed, clock.day);
  return {
    changed,
    message,
    task: toTask(note, after ?? entry),
    sameAs: link ? [...twins, link] : twins,
    notices,
  };
}

function explainAbsence(
  { files }: Visit,
  contents: Contents,
  id: string,
  edit: Edit,
  today: Day,
): StatusChange | undefined {
  if (contents.inboxNotes.some((note) => answersTo(noteAsTask(note).id, id))) {
    throw new Refusal('That is a whole note in the inbox, not a task. Move the note to file it.');
  }
  const repeated = 'status' in edit && edit.status === 'done' && findRepeated(contents, id, today);
  if (repeated) {
    const task = toTask(repeated.note, repeated.entry);
    return {
      changed: false,
      message: 'Already moved on to its next date',
      task,
      sameAs: [],
      notices: [],
    };
  }
  // A problem with no line is about a whole note or folder, which was then not read.
  const unread = files.problems.find(({ line }) => line === undefined);
  if (!unread) return undefined;
  throw new Refusal(
    `No task has the id ${id} in what could be read. It may be reworded, or here: ${problemInWords(unread)}`,
  );
}

export function findEntry({ notes }: Contents, id: string): Found | undefined {
  const matches = notes.flatMap((note) =>
    note.entries
      .filter((entry) => answersTo(idOf(note.path, entry), id))
      .map((entry) => ({ note, entry })),
  );
  if (matches.length > 1)
    throw new Refusal(
      `${matches.length} tasks have an id that starts with ${id}. Give more of it.`,
    );
  return matches[0];
}

/** A finished Logseq repeater leaves no done line behind: only itself, with a later date. */
function findRepeated({ notes }: Contents, id: string, today: Day): Found | undefined {
  for (const note of notes) {
    for (const entry of note.entries) {
      const anchor = anchorOf(entry);
      if (entry.style !== logseq || !entry.recurrence || !anchor) continue;
      for (const day of daysRepeatedFrom(entry.recurrence, anchor, today, LONGEST_OVERDUE_DAYS)) {
        if (answersTo(idOf(note.path, { ...entry, due: day }), id)) return { note, entry };
      }
    }
  }
  return undefined;
}

/** Finds the lines again in the note's current text, since they may have moved or gone since the read. */
async function editNote(
  { files, syntax }: Visit,
  { path, day }: Note,
  wanted: Entry[],
  edit: Edit,
  today: Day,
  writer: Writer,
): Promise<{ changed: boolean; entries: Entry[] }> {
  const kind = { syntax, isDaily: day !== undefined };
  const byKey = (text: string): Map<string, Entry> =>
    new Map(parseNote(text, kind).entries.map((entry) => [keyOf(entry), entry]));
  let edited = '';
  const revise = (text = ''): string => {
    let current = byKey(text);
    const keys = wanted
      .map(keyOf)
      .sort((a, b) => (current.get(b)?.item.line ?? 0) - (current.get(a)?.item.line ?? 0));
    // From the bottom up, an edit leaves the places of the rest as they were, unless it adds a line.
    for (const key of keys) {
      const entry = current.get(key);
      if (!entry)
        throw new Refusal(`That task was reworded or removed in ${path}. Nothing was written.`);
      text = editEntry(text, entry, edit, kind, today);
      if (entry.recurrence !== undefined && keys.length > 1) current = byKey(text);
    }
    return (edited = text);
  };
  const changed = await rewrite(files.absolute(path), path, revise, writer);
  return { changed, entries: parseNote(edited, kind).entries };
}

function describe(edit: Edit, changed: boolean, today: Day): string {
  if ('status' in edit) return STATUS_WORDS[edit.status][changed ? 'changed' : 'unchanged'];
  if ('priority' in edit) return `Priority set to ${edit.priority ?? 'none'}`;
  return edit.postponeTo === today
    ? 'Scheduled for today'
    : `Postponed to ${dayInWords(edit.postponeTo, today)}`;
}
