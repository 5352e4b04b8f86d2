import { type Day, daysBetween, isAhead } from './day';

export const PRIORITIES = ['highest', 'high', 'medium', 'low', 'lowest'] as const;

export type Priority = (typeof PRIORITIES)[number];
/** A source's name is `vault`, or the name of a row in the table of sources. */
export type SourceName = string;
export const STATUSES = ['open', 'in-progress', 'done', 'cancelled', 'moved'] as const;
export type Status = (typeof STATUSES)[number];

/** A user can put a task into these states. */
export type NewStatus = Extract<Status, 'open' | 'done' | 'cancelled'>;

/** A task's own text gives it these fields. They go from the parser to every answer as one set. */
export interface Fields {
  title: string;
  status: Status;
  due?: Day;
  scheduled?: Day;
  start?: Day;
  /** The task begins at this time of its day, written `HH:mm` in the vault's zone. */
  time?: string;
  /** An end that is before `time` is on the next date. The midnight that ends a day may be `24:00`. */
  endTime?: string;
  /** The time is that of the deadline, so it does not say when the task is to be done. */
  isTimeDue?: true;
  /** The time was written with its date, so it is on that date even if the user's day starts later. */
  isTimeDated?: true;
  doneOn?: Day;
  priority?: Priority;
  recurrence?: string;
}

export type TimeFields = Pick<Fields, 'time' | 'endTime' | 'isTimeDue' | 'isTimeDated'>;

/** Copies the fields out of something that has more. The compiler refuses this while it lacks one. */
export function copyFields(from: Fields): Fields {
  const {
    title,
    status,
    due,
    scheduled,
    start,
    time,
    endTime,
    isTimeDue,
    isTimeDated,
    doneOn,
    priority,
    recurrence,
  } = from;
  const fields = {
    title,
    status,
    due,
    scheduled,
    start,
    time,
    endTime,
    isTimeDue,
    isTimeDated,
    doneOn,
    priority,
    recurrence,
  };
  return fields satisfies Record<keyof Fields, unknown>;
}

/** Scripts and agents read a task's fields. Add to them, and never rename one. */
export interface Task extends Fields {
  id: string;
  /** The revision is a fingerprint of the task's text and place, and not of its line number. */
  revision: string;
  source: SourceName;
  /** A task names its vault while several are open. */
  vault?: string;
  /** A `capture` is a plain bullet, a `check` an End-of-Day check, a `note` a whole inbox note, a `file` a note that is one task. */
  kind: 'task' | 'capture' | 'check' | 'note' | 'file' | 'to-do' | 'issue';
  tags: string[];
  /**
   * The notes are the text under a task's line, the body of a task file or an issue, or a to-do's
   * notes. A list has them cut by `cutNotes`, and the revision covers the whole of them.
   */
  notes?: string;
  /** The fingerprint of the whole notes shows a change to them, even beyond the cut. */
  notesRevision?: string;
  /** The notes are longer than what is here. */
  notesTruncated?: true;
  /** The path is relative to the vault, with `/`. */
  path?: string;
  /** Lines count from 1. */
  line?: number;
  url?: string;
  /** This project or repository holds the task. In a vault, a project holds the tasks of its note and folder. */
  project?: string;
  parentId?: string;
  /** The task is estimated to take this long. */
  minutes?: number;
  /** The task is in the daily note of this day. */
  noteDay?: Day;
  /** The task is carried over from the daily note of this earlier day. */
  carriedFrom?: Day;
  /**
   * Upcoming has the task under this day, if no date of its own gives that: its note's, its
   * parent's or its next repeat's.
   */
  comesUpOn?: Day;
  /** A habit is a task that the daily template itself holds. */
  habit?: true;
  /** A marker's box is only an icon, as in `[i]`, so no list offers it as work. */
  marker?: true;
  /** Obsidian's global filter or excluded files hide the task, so it can only be opened. */
  filtered?: true;
  /** The task was read from an editor's unsaved text. */
  unsaved?: true;
  claimedBy?: string;
  claimedUntil?: string;
  /** The claim's own id differs from the task's when the task was claimed under another of its ids. */
  claimId?: string;
  /** Shared claims say that the task is finished, though this copy of the note does not. */
  finishedElsewhere?: true;
  /** These say what went wrong when agents held the task, oldest first. */
  failures?: Failure[];
  /** After a failure, no agent is handed the task until this time. */
  restingUntil?: string;
  /** After three failures, no agent is handed the task until it is retried. */
  parked?: true;
  /** The user spoke last on the issue, so no agent is handed it until somebody else speaks or it is retried. */
  inHand?: true;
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

/** Gives the day after today on which a task comes up: the day that it is scheduled for, or else its deadline. */
export const upcomingDay = (
  { due, scheduled, comesUpOn }: Pick<Task, 'due' | 'scheduled' | 'comesUpOn'>,
  today: Day,
): Day | undefined =>
  comesUpOn ?? (isAhead(scheduled, today) ? scheduled : isAhead(due, today) ? due : undefined);

const LONG_OVERDUE_DAYS = 30;

/** Gives a task's latest date, if even that is over 30 days ago. */
export function longOverdueSince(
  { due, scheduled }: Pick<Task, 'due' | 'scheduled'>,
  today: Day,
): Day | undefined {
  const latest = due && scheduled && scheduled > due ? scheduled : (due ?? scheduled);
  return latest && latest < today && daysBetween(latest, today) > LONG_OVERDUE_DAYS
    ? latest
    : undefined;
}

/** A task is forgotten if it is long overdue, and has not been taken up again since. */
export const isForgotten = (task: Task, today: Day): boolean =>
  task.status === 'open' && task.noteDay !== today && longOverdueSince(task, today) !== undefined;
