import { refuseWrite } from '../../core/failures';
import { appendToBody } from '../../markdown/edit/body-notes';
import { Nesting } from '../../markdown/edit/nesting';
import { parseNote } from '../../markdown/notes/note';
import { stampTaskFile } from '../../markdown/task-files/write';
import type { Entry } from '../../markdown/tasks/entry';
import { inOrder } from '../../markdown/text/splice';
import { toNoteKind } from '../notes/note';
import type { Draft, DraftNote } from './draft';

/** Adds text to the notes of these entries. `findUsualStep` gives the vault's indent. */
export function addNotes(
  note: DraftNote,
  entries: Entry[],
  notes: string,
  draft: Draft,
  findUsualStep: () => string,
): DraftNote {
  const { path, text } = note;
  const { syntax } = draft.scan;
  // A draft's entries have their notes cut.
  const whole = parseNote(text, toNoteKind(note, syntax)).entries;
  const byLine = new Map(whole.map((entry) => [entry.item.line, entry.notes]));
  const items = entries.filter(({ kind }) => kind !== 'file');
  const under = new Nesting(text, findUsualStep).addNotes(items, notes, syntax, ({ item }) =>
    byLine.get(item.line),
  );
  const inBody = items.length < entries.length ? appendToBody(text, notes, syntax) : [];
  const stamp = inBody.length > 0 ? stampTaskFile(note, syntax, draft.clock) : [];
  const revised = draft.revise(note, inOrder([...stamp, ...under, ...inBody]));

  // Below a code block that is never closed, the new lines would be part of something else.
  const changed = entries.filter((entry) => {
    const after = draft.findLatest({ note, entry })?.entry;
    return after?.notes !== entry.notes || after?.notesRevision !== entry.notesRevision;
  });
  if (changed.length < under.length || revised.entries.length !== note.entries.length)
    throw refuseWrite('unsafe', `In ${path}, that text would not be read as the task's notes.`);
  return revised;
}
