import type { Day } from './day';
import type { Hours } from './hours';
import type { NewStatus, Priority } from './task';

/** An edit is something to do to a task, whatever its source. */
export type Edit =
  /**
   * With `stops`, opening a task that is in progress also stops it, and otherwise leaves it alone.
   * A `note` is added to the notes of the task that was finished, and not to its next instance's.
   */
  | { kind: 'status'; status: NewStatus; stops?: true; note?: string; isNoteCut?: boolean }
  | { kind: 'start' }
  | { kind: 'postpone'; day: Day }
  | { kind: Deferral; isOn: boolean }
  | { kind: 'priority'; priority: Priority | undefined }
  | { kind: 'title'; title: string }
  | { kind: 'date'; name: 'due' | 'scheduled'; day: Day | undefined }
  /**
   * The hours replace both the start and the end. The task is scheduled for `day`, if that is given,
   * and for today if it has no day.
   */
  | { kind: 'time'; hours: Hours | undefined; day?: Day }
  | { kind: 'estimate'; minutes: number | undefined }
  | { kind: 'tags'; add: string[]; remove: string[] }
  /** The text is added to the task's notes. */
  | { kind: 'notes'; text: string }
  /** The task is to wait for the tasks with these ids, besides any that it waits for already. */
  | { kind: 'after'; ids: string[] }
  /** `to` is a project's name, a path or `today`. */
  | { kind: 'move'; to: string };

/** A line edit changes a task's own text, where it stands. */
export type LineEdit = Exclude<Edit, { kind: 'move' | 'notes' | 'after' }>;

/** A deferral sets a task aside with no date. */
export type Deferral = 'waiting' | 'someday';

export const DEFERRALS: readonly Deferral[] = ['waiting', 'someday'];

/** A ref is a task as a caller names it. */
export interface TaskRef {
  /** The id may be cut short, as it is when it is printed. */
  id: string;
  /** A write is refused if the task no longer has this revision, which the caller saw. */
  revision?: string;
  /** A claim stores a trace, by which its task is found again under another id. */
  trace?: string;
  /** A strict trace follows only a rewording that keeps every word. Marks and failures last long, and must not pass to another task. */
  isStrict?: boolean;
}

/**
 * Only an open task can be planned, so reopening comes first and finishing near the end. A new title
 * replaces the tags, so it comes before them. A time belongs to a day, so it is cleared before the
 * day changes, and set once the dates and any move have settled the day.
 */
export function inApplyingOrder(edits: Edit[]): Edit[] {
  const hasMove = edits.some(({ kind }) => kind === 'move');
  const stage = (edit: Edit): number => {
    if (edit.kind === 'status') return edit.status === 'open' ? -2 : 2;
    if (edit.kind === 'time') return edit.hours ? (hasMove ? 4 : 1) : -1;
    return STAGES[edit.kind] ?? 0;
  };
  return edits.toSorted((a, b) => stage(a) - stage(b));
}

const STAGES: Partial<Record<Edit['kind'], number>> = { title: -1, move: 3 };

/** Gives the day that an edit schedules its task for, if it does so. */
export const scheduledDayIn = (edit: Edit): Day | undefined =>
  edit.kind === 'postpone' || (edit.kind === 'date' && edit.name === 'scheduled')
    ? edit.day
    : undefined;

export const isDeferring = (edit: Edit): boolean => 'isOn' in edit && edit.isOn;

export const needsOpenTask = (edit: Edit): boolean =>
  edit.kind === 'postpone' || edit.kind === 'start' || isDeferring(edit);
