// A repeating task and the note of one of its instances are finished, and reopened, together.
import type { Edit } from '../../core/edit';
import { isOpen, type Task } from '../../core/task';
import { quoteTitle } from '../../core/words';
import type { Splice } from '../../markdown/text/splice';
import { editTaskFile, followOccurrence } from '../../markdown/task-files/write';
import { followedBy, planOf, readAfter, type Plan } from '../../sources/contract/plan';
import { toTask } from '../tasks/tasks';
import { Occurrences } from '../tasks/occurrences';
import type { Note } from '../notes/notes';
import { CurrentNotes, type CurrentNote, type EditScope } from './current-notes';

interface Follower {
  note: Note;
  follow: (current: CurrentNote) => Splice[];
}

export async function withOccurrencesFollowed(
  plan: Plan,
  edits: Edit[],
  scope: EditScope,
): Promise<Plan> {
  const changed = plan.tasks.flatMap(({ before, after }) =>
    before?.kind === 'file' && before.status !== after.status ? { before, after } : [],
  );
  if (changed.length === 0 || !edits.some(({ kind }) => kind === 'status')) return plan;
  const occurrences = new Occurrences(scope.contents.notes);
  const byPath = new Map(scope.contents.notes.map((note) => [note.path, note]));
  const { message, tasks } = plan;
  // A series goes on from each instance in turn, so the earliest comes first.
  changed.sort((a, b) => (a.after.scheduled ?? '').localeCompare(b.after.scheduled ?? ''));
  for (const { before, after } of changed) {
    const note = byPath.get(after.path ?? '');
    const occurrence = note?.entries[0]?.extras?.occurrence;
    const follower = occurrence
      ? findParent(occurrence.day, after, occurrences, scope)
      : findOccurrence(before, after, occurrences, scope);
    if (!follower) {
      if (occurrence)
        plan.notices.push({
          subject: quoteTitle(after),
          one: `Its repeating task, ${occurrence.parent}, was not found.`,
          several: 'are instances of repeating tasks that were not found.',
        });
      continue;
    }
    const notes = new CurrentNotes({ ...scope, read: readAfter(plan, scope.read) });
    const current = await notes.of(follower.note);
    const { path, entries } = current.note;
    const splices = follower.follow(current);
    if (splices.length === 0) continue;
    const step = planOf({
      message,
      files: [{ path, text: current.text, splices }],
      notices: [
        {
          subject: quoteTitle(after),
          one: `${occurrence ? 'Its repeating task' : "That instance's note"}, ${path}, changed too.`,
          several: `had ${occurrence ? 'their repeating tasks' : "their instances' notes"} changed too.`,
        },
      ],
      sameAs: entries
        .slice(0, 1)
        .map((entry) => toTask({ path, day: undefined, entries }, entry, scope.scan)),
    });
    plan = { ...followedBy(plan, step), message, tasks };
  }
  return plan;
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
  const follow = ({ note: { path, entries }, text }: CurrentNote): Splice[] =>
    entries[0]?.kind === 'file'
      ? editTaskFile(text, path, entries[0], { kind: 'status', status }, scope).splices
      : [];
  return note && { note, follow };
}
