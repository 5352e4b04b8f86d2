import { type Day, daysBetween, isAhead } from './day';

export const PRIORITIES = ['highest', 'high', 'medium', 'low', 'lowest'] as const;

export type Priority = (typeof PRIORITIES)[number];
/** `vault`, or the name of a row in the table of sources. */
export type SourceName = string;
export const STATUSES = ['open', 'in-progress', 'done', 'cancelled', 'moved'] as const;
export type Status = (typeof STATUSES)[number];

/** The states that a user can put a task into. */
export type NewStatus = Extract<Status, 'open' | 'done' | 'cancelled'>;

/** The fields that a task's own text gives it. They go from the parser to every answer as one set. */
export interface Fields {
  title: string;
  status: Status;
  due?: Day;
  scheduled?: Day;
  start?: Day;
  doneOn?: Day;
  priority?: Priority;
  recurrence?: string;
}

/** Copies the fields out of something that has more. The compiler refuses this while it lacks one. */
export function copyFields(from: Fields): Fields {
  const { title, status, due, scheduled, start, doneOn, priority, recurrence } = from;
  const fields = { title, status, due, scheduled, start, doneOn, priority, recurrence };
  return fields satisfies Record<keyof Fields, unknown>;
}

/** Public: scripts and agents read these fields. Add to them; never rename one. */
export interface Task extends Fields {
  id: string;
  /** A fingerprint of its text and place, and not of its line number. */
  revision: string;
  source: SourceName;
  /** The name of its vault, while several are open. */
  vault?: string;
  /** A `capture` is a plain bullet, a `check` an End-of-Day check, a `note` a whole inbox note, a `file` a note that is one task. */
  kind: 'task' | 'capture' | 'check' | 'note' | 'file' | 'to-do' | 'issue';
  tags: string[];
  /** Relative to the vault, with `/`. */
  path?: string;
  /** From 1. */
  line?: number;
  url?: string;
  /** The project or repository that holds it. In a vault, the project whose note or folder does. */
  project?: string;
  parentId?: string;
  /** How long it is estimated to take. */
  minutes?: number;
  /** The day of the daily note that it is in. */
  noteDay?: Day;
  /** The day of the earlier daily note that it is carried over from. */
  carriedFrom?: Day;
  /** In Upcoming, the day that it is under, if no date of its own gives that: its note's, its parent's or its next repeat's. */
  comesUpOn?: Day;
  /** The daily template itself holds it. */
  habit?: true;
  /** Its box is only an icon, as in `[i]`, so no list offers it as work. */
  marker?: true;
  /** Obsidian's global filter or excluded files hide it, so it can only be opened. */
  filtered?: true;
  /** It was read from an editor's unsaved text. */
  unsaved?: true;
  claimedBy?: string;
  claimedUntil?: string;
  /** The claim's own id, which differs from the task's when it was claimed under another of its ids. */
  claimId?: string;
  /** Shared claims say that it is finished, though this copy of the note does not. */
  finishedElsewhere?: true;
  /** What went wrong when agents held it, oldest first. */
  failures?: Failure[];
  /** After a failure, no agent is handed it until then. */
  restingUntil?: string;
  /** After three failures, no agent is handed it until it is retried. */
  parked?: true;
}

export interface Failure {
  at: string;
  owner: string;
  reason: string;
}

export const isOpen = ({ status }: { status: Status }): boolean =>
  status === 'open' || status === 'in-progress';

export const isFinished = ({ status }: { status: Status }): boolean =>
  status === 'done' || status === 'cancelled';

/** The day after today on which a task comes up: the one that it is scheduled for, or else its deadline. */
export const upcomingDay = (
  { due, scheduled, comesUpOn }: Pick<Task, 'due' | 'scheduled' | 'comesUpOn'>,
  today: Day,
): Day | undefined =>
  comesUpOn ?? (isAhead(scheduled, today) ? scheduled : isAhead(due, today) ? due : undefined);

const LONG_OVERDUE_DAYS = 30;

/** A task's latest date, if even that is over 30 days ago. */
export function longOverdueSince(
  { due, scheduled }: Pick<Task, 'due' | 'scheduled'>,
  today: Day,
): Day | undefined {
  const latest = due && scheduled && scheduled > due ? scheduled : (due ?? scheduled);
  return latest && latest < today && daysBetween(latest, today) > LONG_OVERDUE_DAYS
    ? latest
    : undefined;
}

/** Long overdue, and not taken up again since. */
export const isForgotten = (task: Task, today: Day): boolean =>
  task.status === 'open' && task.noteDay !== today && longOverdueSince(task, today) !== undefined;
