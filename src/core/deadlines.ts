// Postponing leaves a deadline where it is, so the user is told of those that it passes.

import type { Change } from './answers';
import { type Day, isAhead } from './day';
import { type Edit, scheduledDayIn } from './edit';
import { summarize, type Effect } from './notices';
import { isOpen, type Task } from './task';
import { quoteTitle } from './words';

/** Adds to an answer the tasks, of any source, that its edits have scheduled for after their deadline. */
export function withPassedDeadlines(change: Change, edits: Edit[], today: Day): Change {
  const day = edits.map(scheduledDayIn).findLast(Boolean);
  if (!day) return change;
  const late = (change.tasks ?? []).filter((task) => passesDeadline(day, task, today));
  if (late.length === 0) return change;
  return {
    ...change,
    passedDeadlines: { day, ids: late.map(({ id }) => id) },
    notices: [...change.notices, ...summarize(late.map(describePassedDeadline), { isBatch: true })],
  };
}

/** A task that is scheduled for today passes no deadline, even if it is overdue, since no earlier day is left. */
export const passesDeadline = (day: Day, task: Pick<Task, 'status' | 'due'>, today: Day): boolean =>
  isAhead(day, today) && isOpen(task) && task.due !== undefined && task.due < day;

/** The sentence names its task even outside a batch, since the editor offers to move that deadline. */
export const describePassedDeadline = (task: Pick<Task, 'title' | 'due'>): Effect => ({
  subject: quoteTitle(task),
  isNamed: true,
  one: `${quoteTitle(task)} is scheduled for after its deadline, ${task.due ?? ''}.`,
  several: 'are scheduled for after their deadlines.',
});
