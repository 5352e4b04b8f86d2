import type { Change } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { addDays, type Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { answersTo, isOpen, type Task } from '../../core/task';
import { dayInWords } from '../../core/words';
import { rewrite, type Writer } from '../../disk/rewrite';
import { editEntry, type Edit } from '../../markdown/edits';
import { anchorOf } from '../../markdown/facts';
import { keyOf, parseNote, type Entry } from '../../markdown/note';
import { logseq } from '../../markdown/styles/logseq';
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

/** How far back to look for the date that a repeater had before it was finished. */
const LONGEST_REPEAT_DAYS = 800;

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
  if (!found) {
    if (contents.inboxNotes.some((note) => answersTo(noteAsTask(note).id, id))) {
      throw new Refusal('That is a whole note in the inbox, not a task. Move the note to file it.');
    }
    const repeated = 'status' in edit && edit.status === 'done' && findRepeated(contents, id);
    if (!repeated) return undefined;
    const message = 'Already moved on to its next date';
    return {
      changed: false,
      message,
      task: toTask(repeated.note, repeated.entry),
      sameAs: [],
      notices: [],
    };
  }
  if ('postponeTo' in edit && !isOpen(found.entry)) {
    throw new Refusal(`That task is ${found.entry.status}. Reopen it first.`);
  }

  const twins = twinsOf(contents, found).filter(({ entry }) => 'status' in edit || isOpen(entry));
  const own = await editLine(visit, found, edit, clock.day, writer);
  let { changed } = own;
  for (const twin of twins)
    changed = (await editLine(visit, twin, edit, clock.day, writer)).changed || changed;

  const link = linkIn(found.entry.name);
  const sameAs = [...twins.map(({ note, entry }) => toTask(note, entry)), ...(link ? [link] : [])];
  // A repeater or a postponed instance has a new id, and what was claimed is the old one.
  if (own.task.id !== idOf(found.note.path, found.entry))
    sameAs.push(toTask(found.note, found.entry));
  return {
    changed,
    message: describe(edit, changed, clock.day),
    task: own.task,
    sameAs,
    notices: [],
  };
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

function twinsOf({ notes }: Contents, { entry: own }: Found): Found[] {
  if (own.sharedId === undefined) return [];
  return notes.flatMap((note) =>
    note.entries
      .filter((entry) => entry.sharedId === own.sharedId && entry !== own)
      .map((entry) => ({ note, entry })),
  );
}

/** A finished Logseq repeater leaves no done line behind: only itself, with a later date. */
function findRepeated({ notes }: Contents, id: string): Found | undefined {
  for (const note of notes) {
    for (const entry of note.entries) {
      const anchor = entry.style === logseq && entry.recurrence && anchorOf(entry);
      for (let back = 1; anchor && back <= LONGEST_REPEAT_DAYS; back++) {
        if (answersTo(idOf(note.path, { ...entry, due: addDays(anchor, -back) }), id))
          return { note, entry };
      }
    }
  }
  return undefined;
}

/** Finds the line again in the note's current text, since it may have moved or gone since the read. */
async function editLine(
  { files, syntax }: Visit,
  { note, entry }: Found,
  edit: Edit,
  today: Day,
  writer: Writer,
): Promise<Pick<Change, 'changed'> & { task: Task }> {
  const kind = { syntax, isDaily: note.day !== undefined };
  const isIt = (other: Entry): boolean =>
    other.name === entry.name && keyOf(other) === keyOf(entry);
  let task = toTask(note, entry);
  const changed = await rewrite(
    files.absolute(note.path),
    note.path,
    (text = '') => {
      const current = parseNote(text, kind).entries.find(isIt);
      if (!current)
        throw new Refusal(
          `That task was reworded or removed in ${note.path}. Nothing was written.`,
        );
      const edited = editEntry(text, current, edit, kind, today);
      const { entries } = parseNote(edited, kind);
      task = toTask(
        note,
        entries.find(isIt) ??
          entries.find(({ item }) => item.line === current.item.line) ??
          current,
      );
      return edited;
    },
    writer,
  );
  return { changed, task };
}

function describe(edit: Edit, changed: boolean, today: Day): string {
  if ('status' in edit) return STATUS_WORDS[edit.status][changed ? 'changed' : 'unchanged'];
  if ('priority' in edit) return `Priority set to ${edit.priority ?? 'none'}`;
  return edit.postponeTo === today
    ? 'Scheduled for today'
    : `Postponed to ${dayInWords(edit.postponeTo, today)}`;
}
