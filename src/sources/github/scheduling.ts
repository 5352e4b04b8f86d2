// This file turns edits of an issue into a schedule on this machine. Nothing is sent to GitHub.
import { isDay, type Day } from '../../core/day';
import type { Edit, TaskRef } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import type { Phrasing } from '../../core/notices';
import { Refusal, refuseTask, TaskRefusal } from '../../core/refusal';
import { isOpen, type Task } from '../../core/task';
import { quoteTitle, shorten } from '../../core/words';
import { editInWords } from '../contract/edit-words';
import { createPlan, mergePlans, type Plan, type Step } from '../contract/plan';
import { checkRevision, type Located } from '../contract/source';
import type { KnownIssues } from './known';
import { toCandidates } from './lists';
import { findWhen, SOMEDAY } from './schedules';

/** A step gives this for an issue that has no schedule. */
const UNSCHEDULED = 'inbox';

const COMES_BACK: Phrasing = {
  one: 'That is kept on this machine, and ends if somebody else speaks.',
  several: 'are put off on this machine, until somebody else speaks.',
};

export function locateIssues(known: KnownIssues, refs: TaskRef[]): Located {
  const today = known.clock.day;
  const tasks = new Map(toCandidates(known, today).map(({ task }) => [task.id, task]));
  const readWhen = (id: string): string => findWhen(known.schedules.get(id), today) ?? UNSCHEDULED;
  const planAll = (edits: Edit[]): Plan =>
    mergePlans(
      [...new Map(refs.map((ref) => [ref.id, ref])).values()].flatMap((ref) => {
        const task = tasks.get(ref.id);
        return task ? planIssue({ ref, task, was: readWhen(task.id) }, edits, today) : [];
      }),
    );
  return {
    tasks: refs.map(({ id }) => tasks.get(id) ?? refuseUnlisted(id, known)),
    isInForce: ({ id, edit }) => tasks.has(id) && readWhen(id) === edit.when,
    plan: (edits) => Promise.resolve(edits).then(planAll),
  };
}

function refuseUnlisted(id: string, { problems: [problem] }: KnownIssues): Refusal {
  const cause = `is not among the issues that are assigned to you or ask for your review.${problem ? ` ${problem.message}` : ''} Nothing was written.`;
  return new TaskRefusal(
    'not-found',
    `${shorten(id, 60)} ${cause}`,
    (name) => `${name(id)} ${cause}`,
  );
}

function planIssue(
  { ref, task, was }: { ref: TaskRef; task: Task; was: string },
  edits: Edit[],
  today: Day,
): Plan {
  const when = edits.reduce(applyEdit, was);
  checkRevision(ref, task);
  if (!isOpen(task)) throw refuseTask('unsupported', task, 'is closed. Nothing was written.');
  const [edit, another] = edits;
  const step = { source: task.source, id: task.id, edit: { when }, inverse: { when: was } };
  const isPutOff = when !== was && when !== today && when !== UNSCHEDULED;
  return createPlan({
    message: edit && !another ? editInWords(edit, when !== was, today) : 'Updated',
    steps: when === was ? [] : [step],
    tasks: [{ before: task, after: task }],
    notices: isPutOff ? [{ ...COMES_BACK, subject: quoteTitle(task) }] : [],
  });
}

function applyEdit(when: string, edit: Edit): string {
  if (edit.kind === 'postpone') return edit.day;
  if (edit.kind === 'someday' && edit.isOn) return SOMEDAY;
  if (edit.kind === 'date' && edit.name === 'scheduled') return edit.day ?? UNSCHEDULED;
  if (edit.kind === 'time' || edit.kind === 'estimate')
    throw refuseWrite(
      'unsupported',
      `An issue can have a day, but no ${edit.kind}. To plan it, add a task that links to it.`,
    );
  throw refuseWrite(
    'unsupported',
    'Freshlist only reads GitHub. An issue can be postponed or put in Today. Comment on it or close it there.',
  );
}

/** Stores a step's schedule, and returns its issue as it then is. */
export function applyStep(known: KnownIssues, { id, edit: { when = UNSCHEDULED } }: Step): Task {
  const { scheduleStore, clock } = known;
  const [issue, state] = [known.issues.get(id), known.replyStates.get(id)];
  const schedule = state && (when === SOMEDAY || isDay(when)) && { id, when, heard: state.heard };
  const [after] = toCandidates(
    {
      ...known,
      issues: new Map(issue ? [[id, issue]] : []),
      schedules: new Map(schedule ? [[id, { format: 1, ...schedule }]] : []),
    },
    clock.day,
  );
  if (!after) throw refuseUnlisted(id, known);
  if (schedule) scheduleStore.save(schedule);
  else scheduleStore.clear(id);
  return after.task;
}
