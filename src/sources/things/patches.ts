// This file turns edits of a to-do into the fields that Things is asked to set, and into those that undo them.

import { type Day, hasCome, isDay } from '../../core/day';
import { type Edit, type TaskRef, needsOpenTask } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import { editInWords } from '../contract/edit-words';
import { refuseTask } from '../../core/refusal';
import { type Task, isOpen } from '../../core/task';
import { endsWithLines, tidyNotes } from '../../core/task-notes';
import { count, quoteTitle } from '../../core/words';
import { type Patch, type Plan, createPlan } from '../contract/plan';
import { WAS_CANCELLED, checkRevision } from '../contract/source';
import { readStatus } from './lists';
import { PROJECT, type ToDoRecord } from './records';

export interface FoundToDo {
  ref: TaskRef;
  row: ToDoRecord;
  task: Task;
  /** A project has this many open to-dos. For a to-do it is zero. */
  openInside: number;
}

/** Plans all of the edits as one step, so that one inverse step takes them all back. */
export function planToDo(
  { ref, row, task, openInside }: FoundToDo,
  edits: Edit[],
  today: Day,
): Plan {
  checkRevision(ref, task);
  const isReopened = edits.some((edit) => edit.kind === 'status' && edit.status === 'open');
  if (!isOpen(task) && !isReopened && edits.some(needsOpenTask))
    throw refuseTask('unsupported', task, `is ${task.status}. Reopen it first.`);
  const now = toPatch(row, today);
  const asked = edits.reduce<Patch>(
    (patch, edit) => ({ ...patch, ...patchFor(edit, { ...now, notes: patch.notes ?? now.notes }) }),
    {},
  );
  const changed = listDifferences(asked, now);
  if (changed.includes('status') && asked.status !== 'open' && openInside > 0)
    throw refuseTask(
      'unsupported',
      task,
      `is a project with ${count(openInside, 'open to-do')}, which Things would finish with it. Finish it in Things.`,
    );

  const part = (fields: Patch): Patch =>
    Object.fromEntries(changed.map((key) => [key, fields[key]]));
  const { when } = part(asked);
  checkPossible(row, { when });
  const { nextCopyDate } = row;
  if (when && when === nextCopyDate)
    throw refuseTask(
      'unsupported',
      task,
      `repeats on ${when}, and Things would then list it twice. Choose another day, or cancel this copy. Nothing was written.`,
    );

  const [edit, another] = edits;
  const due = asked.due === undefined ? now.due : asked.due;
  return createPlan({
    message: edit && !another ? editInWords(edit, changed.length > 0, today) : 'Updated',
    steps:
      changed.length > 0
        ? [{ source: task.source, id: task.id, edit: part(asked), inverse: part(now) }]
        : [],
    tasks: [{ before: task, after: task }],
    notices: [
      now.status === 'cancelled' && asked.status === 'done' && WAS_CANCELLED,
      when &&
        isDay(when) &&
        hasCome(nextCopyDate, when) && {
          one: `It repeats, so Things still makes its next copy on ${nextCopyDate ?? ''}.`,
          several: 'repeat, so Things still makes their next copies.',
        },
      when &&
        isImpossible(row, now) && {
          one: 'Only Things itself can put a project back in Anytime, so Undo cannot take this back.',
          several:
            'are projects, which only Things itself can put back in Anytime, so Undo cannot take this back.',
        },
      asked.when === 'someday' &&
        hasCome(due ?? undefined, today) && {
          one: 'It is due, so Things may keep it in Today.',
          several: 'are due, so Things may keep them in Today.',
        },
    ].flatMap((phrasing) => (phrasing ? { ...phrasing, subject: quoteTitle(task) } : [])),
  });
}

/** Asked to move a project to Anytime, Things reports success and does nothing. */
const isImpossible = ({ type }: ToDoRecord, { when }: Patch): boolean =>
  type === PROJECT && when === 'anytime';

/** Refuses a patch of which Things would make only a part, or none. */
export function checkPossible(row: ToDoRecord, patch: Patch): void {
  if (isImpossible(row, patch))
    throw refuseTask(
      'unsupported',
      { id: row.uuid, title: row.title ?? '' },
      `is a project, which only Things itself can move to Anytime. Nothing was written.`,
    );
}

/** Lists the fields of a patch that a to-do does not have yet. */
export const listDifferences = (patch: Patch, now: Patch): (keyof Patch)[] =>
  (['status', 'title', 'notes', 'when', 'due'] as const).filter(
    (key) => patch[key] !== undefined && patch[key] !== now[key],
  );

/** Things has no start date in the past, since a to-do that has started is in Today. */
export const toPatch = (row: ToDoRecord, today: Day): Patch => ({
  status: readStatus(row),
  title: row.title ?? '',
  notes: row.notes ?? '',
  when: row.startDate
    ? notBefore(row.startDate, today)
    : ['inbox', 'anytime', 'someday'][row.start],
  due: row.deadline ?? null,
});

export const notBefore = (when: string, today: Day): string =>
  isDay(when) && when < today ? today : when;

function addNotes(text: string, { notes }: Patch): Patch {
  if (endsWithLines(tidyNotes(notes), text)) return {};
  return { notes: notes?.trim() ? `${notes.trimEnd()}\n\n${text}` : text };
}

function patchFor(edit: Edit, now: Patch): Patch {
  switch (edit.kind) {
    case 'status':
      return { status: edit.status, ...(edit.note && addNotes(edit.note, now)) };
    case 'postpone':
      return { when: edit.day };
    case 'someday':
      return edit.isOn ? { when: 'someday' } : {};
    case 'title':
      return { title: edit.title };
    case 'notes':
      return addNotes(edit.text, now);
    case 'date':
      if (edit.name === 'due') return { due: edit.day ?? null };
      return { when: edit.day ?? (isDay(now.when ?? '') ? 'anytime' : now.when) };
    case 'time':
    case 'estimate':
      throw refuseWrite(
        'unsupported',
        edit.kind === 'time'
          ? 'Freshlist can give a to-do a day, but no time. Set a reminder in Things.'
          : 'Things has no estimates.',
      );
    default:
      throw refuseWrite(
        'unsupported',
        'A to-do can be finished, reworded, scheduled, given a deadline or notes, or kept for someday. Anything else is done in Things.',
      );
  }
}
