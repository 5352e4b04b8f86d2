import type { Day } from './day';
import type { NewStatus, Priority } from './task';

/** A change to a task, whatever its source. */
export type Edit =
  /** With `stops`, a task in progress does not count as open already. */
  | { kind: 'status'; status: NewStatus; stops?: true }
  | { kind: 'start' }
  | { kind: 'postpone'; day: Day }
  | { kind: Deferral; isOn: boolean }
  | { kind: 'priority'; priority: Priority | undefined }
  | { kind: 'title'; title: string }
  | { kind: 'date'; name: 'due' | 'scheduled'; day: Day | undefined }
  | { kind: 'tags'; add: string[]; remove: string[] }
  /** `to` is a project's name, a path or `today`. */
  | { kind: 'move'; to: string };

/** An edit that changes a task where it stands. */
export type LineEdit = Exclude<Edit, { kind: 'move' }>;

/** A way of setting a task aside with no date. */
export type Deferral = 'waiting' | 'someday';

export const DEFERRALS: readonly Deferral[] = ['waiting', 'someday'];

/** A task as a caller names it. */
export interface TaskRef {
  /** Its id, or the start of it. */
  id: string;
  /** The revision that the caller saw. */
  revision?: string;
  /** What its source stored with a claim, to find it again under another id. */
  trace?: string;
}

/**
 * Only an open task can be planned, so reopening comes first and finishing near the end. A new title
 * replaces the tags, so it comes before them.
 */
export function inApplyingOrder(edits: Edit[]): Edit[] {
  const stage = (edit: Edit): number =>
    edit.kind === 'status' ? (edit.status === 'open' ? -2 : 1) : (STAGES[edit.kind] ?? 0);
  return edits.toSorted((a, b) => stage(a) - stage(b));
}

const STAGES: Partial<Record<Edit['kind'], number>> = { title: -1, move: 2 };

/** The day that an edit schedules its task for, if it does so. */
export const scheduledDayIn = (edit: Edit): Day | undefined =>
  edit.kind === 'postpone' || (edit.kind === 'date' && edit.name === 'scheduled')
    ? edit.day
    : undefined;

export const isDeferring = (edit: Edit): boolean => 'isOn' in edit && edit.isOn;

export const needsOpenTask = (edit: Edit): boolean =>
  edit.kind === 'postpone' || edit.kind === 'start' || isDeferring(edit);
