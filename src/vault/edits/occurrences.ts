// A repeating task and the note of one of its instances are finished, and reopened, together.
import type { Day } from '../../core/day';
import { isOpen, type Task } from '../../core/task';
import { quoteTitle } from '../../core/words';
import type { Splice } from '../../markdown/text/splice';
import type { SettledOccurrence } from '../../markdown/task-files/series';
import { editTaskFile, followOccurrence } from '../../markdown/task-files/write';
import type { TaskChange } from '../../sources/contract/plan';
import type { Note } from '../notes/note';
import type { Occurrences } from '../tasks/occurrences';
import { toTask } from '../tasks/tasks';
import type { DraftNote, EditScope } from './draft';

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
    const other = occurrence
      ? occurrences.findParent(after.path ?? '')
      : findOccurrence(before, after, occurrences);
    if (occurrence && !other)
      draft.notices.push({
        subject,
        one: `Its repeating task, ${occurrence.parent}, was not found.`,
        several: 'are instances of repeating tasks that were not found.',
      });
    if (!other) continue;
    const note = await draft.open(other);
    const splices = occurrence
      ? followOccurrence(note.text, note.path, describeChange(occurrence.day, after), scope)
      : followSeries(note, after, scope);
    if (draft.revise(note, splices, { isNewTask: () => true }) === note) continue;
    if (note.entries[0]) draft.sameAs.push(toTask(note, note.entries[0], scan));
    draft.notices.push({
      subject,
      one: `${occurrence ? 'Its repeating task' : "That instance's note"}, ${note.path}, changed too.`,
      several: `had ${occurrence ? 'their repeating tasks' : "their instances' notes"} changed too.`,
    });
  }
}

const describeChange = (day: Day, task: Task): SettledOccurrence | { reopened: Day } =>
  isOpen(task)
    ? { reopened: day }
    : { day, scheduled: task.scheduled, isSkipped: task.status === 'cancelled' };

/**
 * Finds the note of the instance that was finished or reopened. A task that repeats from its
 * completion records today as that instance, so its scheduled day is tried too.
 */
function findOccurrence(before: Task, after: Task, occurrences: Occurrences): Note | undefined {
  const days = after.status === 'done' ? [after.doneOn, before.scheduled] : [before.doneOn];
  return days.map((day) => occurrences.findOccurrence(after.path ?? '', day)).find(Boolean)?.note;
}

function followSeries(
  { path, text, entries: [entry] }: DraftNote,
  series: Task,
  scope: EditScope,
): Splice[] {
  const edit = { kind: 'status', status: series.status === 'done' ? 'done' : 'open' } as const;
  return entry?.kind === 'file' ? editTaskFile(text, path, entry, edit, scope).splices : [];
}
