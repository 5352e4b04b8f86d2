import { type Day, daysBetween } from './day';
import { isOpen, type Task } from './task';

const RECENT_DAYS = 7;

/**
 * A task is `due` on the day of its deadline, and `overdue` after it. A task with no deadline has
 * `slipped` once the day that it was scheduled for has passed.
 */
export type Lateness = 'due' | 'overdue' | 'slipped';

export function judgeLateness(task: Task, today: Day): Lateness | undefined {
  const { due, scheduled } = task;
  if (!isOpen(task)) return undefined;
  if (due) return due > today ? undefined : due === today ? 'due' : 'overdue';
  return scheduled && scheduled < today && !isTakenUp(task, today) ? 'slipped' : undefined;
}

export function isOverdue(task: Task, today: Day): boolean {
  const lateness = judgeLateness(task, today);
  return lateness === 'overdue' || lateness === 'slipped';
}

/** A task is pressing if its deadline passed in the last week, or earlier and the user has taken it up again. */
export const isPressing = (task: Task, today: Day): boolean =>
  judgeLateness(task, today) === 'overdue' &&
  (daysBetween(task.due ?? today, today) <= RECENT_DAYS || isTakenUp(task, today));

export const isTakenUp = ({ status, scheduled, noteDay }: Task, today: Day): boolean =>
  status === 'in-progress' || scheduled === today || noteDay === today;
