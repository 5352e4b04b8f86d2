// Postponing leaves a deadline where it is, so the user is told of each one that it passes.

import type { Change } from './answers';
import { type Day, isAhead } from './day';
import { type Edit, scheduledDayIn } from './edit';
import { isOpen, type Task } from './task';
import { plainTitle, shorten } from './words';

const LONGEST_TITLE = 120;

/** Adds to an answer the tasks, of any source, that its edits have scheduled for after their deadline. */
export function withPassedDeadlines(change: Change, edits: Edit[], today: Day): Change {
  const day = edits.map(scheduledDayIn).findLast(Boolean);
  if (!day) return change;
  const late = (change.tasks ?? []).filter((task) => passesDeadline(day, task, today));
  if (late.length === 0) return change;
  return {
    ...change,
    passedDeadlines: { day, ids: late.map(({ id }) => id) },
    notices: [...change.notices, ...late.map(describePassedDeadline)],
  };
}

/** Taking up an overdue task today passes nothing, since no earlier day is left. */
export const passesDeadline = (day: Day, task: Pick<Task, 'status' | 'due'>, today: Day): boolean =>
  isAhead(day, today) && isOpen(task) && task.due !== undefined && task.due < day;

export const describePassedDeadline = ({ title, due = '' }: Pick<Task, 'title' | 'due'>): string =>
  `“${shorten(plainTitle(title), LONGEST_TITLE)}” is scheduled for after its deadline, ${due}.`;
