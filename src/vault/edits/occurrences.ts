// A repeating task and the note of one of its instances are finished, and reopened, together.
import { isOpen, type Task } from '../../core/task';
import { quoteTitle } from '../../core/words';
import type { Splice } from '../../markdown/text/splice';
import { editTaskFile, followOccurrence } from '../../markdown/task-files/write';
import type { TaskChange } from '../../sources/contract/plan';
import type { Note } from '../notes/note';
import type { Occurrences } from '../tasks/occurrences';
import { toTask } from '../tasks/tasks';
import type { DraftNote, EditScope } from './draft';

interface Follower {
  note: Note;
  follow: (note: DraftNote) => Splice[];
}

export async function followOccurrences(changes: TaskChange[], scope: EditScope): Promise<void> {
  const { draft, scan, contents } = scope;
  const changed = changes.flatMap(({ before, after }) =>
    before?.kind === 'file' && before.status !== after.status ? { before, after } : [],
  );
  if (changed.length === 0) return;
  const occurrences = contents.getRules(scope.today).occurrences();
  const byPath = new Map(contents.notes.map((note) => [note.path, note]));
  // A series goes on from each instance in turn, so the earliest comes first.
  changed.sort((a, b) => (a.after.scheduled ?? '').localeCompare(b.after.scheduled ?? ''));
  for (const { before, after } of changed) {
    const subject = quoteTitle(after);
    const occurrence = byPath.get(after.path ?? '')?.entries[0]?.extras?.occurrence;
    const follower = occurrence
      ? findParent(occurrence.day, after, occurrences, scope)
      : findOccurrence(before, after, occurrences, scope);
    if (occurrence && !follower)
      draft.notices.push({
        subject,
        one: `Its repeating task, ${occurrence.parent}, was not found.`,
        several: 'are instances of repeating tasks that were not found.',
      });
    if (!follower) continue;
    const note = await draft.open(follower.note);
    if (draft.revise(note, follower.follow(note), { isNewTask: () => true }) === note) continue;
    if (note.entries[0]) draft.sameAs.push(toTask(note, note.entries[0], scan));
    draft.notices.push({
      subject,
      one: `${occurrence ? 'Its repeating task' : "That instance's note"}, ${note.path}, changed too.`,
      several: `had ${occurrence ? 'their repeating tasks' : "their instances' notes"} changed too.`,
    });
  }
}

function findParent(
  day: string,
  task: Task,
  occurrences: Occurrences,
  scope: EditScope,
): Follower | undefined {
  const note = occurrences.findParent(task.path ?? '');
  const change = isOpen(task)
    ? { reopened: day }
    : { day, scheduled: task.scheduled, isSkipped: task.status === 'cancelled' };
  return note && { note, follow: ({ text }) => followOccurrence(text, note.path, change, scope) };
}

function findOccurrence(
  before: Task,
  after: Task,
  occurrences: Occurrences,
  scope: EditScope,
): Follower | undefined {
  const status = after.status === 'done' ? 'done' : 'open';
  const { path = '', doneOn } = status === 'done' ? after : before;
  // A series that counts from its completion records today, whichever day its note is for.
  const { note } =
    occurrences.findOccurrence(path, doneOn) ??
    (status === 'done' ? occurrences.findOccurrence(path, before.scheduled) : undefined) ??
    {};
  const follow = ({ path, entries, text }: DraftNote): Splice[] =>
    entries[0]?.kind === 'file'
      ? editTaskFile(text, path, entries[0], { kind: 'status', status }, scope).splices
      : [];
  return note && { note, follow };
}
