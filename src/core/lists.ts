import { addDays, hasCome, type Day } from './day';
import { DEFERRALS, type Deferral } from './edit';
import { isTagUnder } from './tags';
import { upcomingDay, type Task } from './task';
import { countsInWords } from './words';

export const REASONS = {
  logbook: 'finished today',
  superseded: 'listed as another copy',
  'not-started': 'not started yet',
  moved: 'marked as moved',
  archived: 'in an archive',
  'done-lane': "in a board's lane of finished cards",
  blocked: 'blocked by another task',
  waiting: 'waiting for somebody',
  someday: 'kept for someday',
  'inactive-project': 'in an inactive project',
  'cancelled-parent': 'under a cancelled task',
  marker: 'marked with an icon',
  'left-running': 'left running for over 30 days',
  'folder-note': "the inbox folder's own note",
  filtered: "hidden by Obsidian's settings",
} as const;

/** A reason says why an open task is in neither Today nor the Inbox, or is not offered as work. */
export type Reason = keyof typeof REASONS;

/** A candidate is a task as its source offers it, with the facts that placing and ranking it need. */
export interface Candidate {
  task: Task;
  /** Aliases are other names of the same item. Candidates that share one stand for a single item. */
  aliases?: string[];
  /** A line in a note stands for this to-do or issue. */
  linksTo?: Pick<Task, 'id' | 'source'>;
  /** The source's own rules leave the task out for this reason. */
  leftOut?: Reason;
  /** This phrase names the task or the date that decided `leftOut`. */
  because?: string;
  /** A hold is the reason why a task outside the pool is never offered as something to do. */
  hold?: Reason | undefined;
  /** This is the title of the task that the candidate is nested in. */
  parent?: string;
  /** A step is a checkbox in a task file, and is done with that file's task. */
  isStep?: boolean | undefined;
  /** An item of the Inbox has the text under its title, in which the review looks for a project's name. */
  body?: string;
  planned?: boolean;
  waitingSince?: Day | undefined;
  /** A source adds these points to the score, for what only that source knows. */
  sourcePoints?: SourcePoints | undefined;
  /** The user spoke last on the issue. This text identifies that comment, so that `retry` frees the issue for it alone. */
  answer?: string | undefined;
  /** A task that is `pending` must be checked afresh before it is chosen. A trusted task has no value here. */
  verification?: 'pending' | 'unverifiable' | undefined;
}

/** Points are one part of a score. Programs go by `code`, and people read `why`. */
export interface Points {
  code: string;
  points: number;
  why: string;
}

export interface SourcePoints extends Points {
  /** The points lapse at this instant. */
  until?: number;
}

/** A day task is a candidate as the day view gives it out, with its owner on its task. */
export interface DayTask extends Candidate {
  /** The old captures are a part of Anytime. */
  list?: 'today' | 'inbox' | 'anytime' | 'old-captures' | undefined;
  /** The item goes by all these ids, and may be claimed under any of them. */
  allIds?: string[];
}

export interface Omission {
  task: Task;
  reason: Reason;
  /** This phrase names the task or the date that decided the reason. */
  because?: string;
}

/** A hindrance keeps an open task from being done now, whichever list it is in. A task can have several. */
export type Hindrance = Deferral | 'blocked';

export interface HinderedCandidate extends Candidate {
  hindrances: readonly Hindrance[];
}

export const readTagHindrances = (tags: string[]): Hindrance[] =>
  DEFERRALS.filter((hindrance) => tags.some((tag) => isTagUnder(tag, hindrance)));

/**
 * An item of Anytime is an open task that its source has in no list. A vault can hold tens of
 * thousands, so an item has only what counting, grouping and ranking need, and its task is made on
 * request.
 */
export interface AnytimeItem
  extends Pick<Task, 'source' | 'vault' | 'path' | 'project'>, Pick<Candidate, 'aliases'> {
  facts: Pick<Task, 'title' | 'status' | 'due' | 'scheduled' | 'priority'>;
  /** An item with a hold is never offered as something to do. */
  hold?: Reason;
  /** The item is in this week's or this month's note. */
  period?: 'week' | 'month' | undefined;
  /** The item is in a daily note that is too old to carry over. */
  isTooOld?: boolean;
  /** The item is too old, and would be in the Inbox otherwise: nobody has dealt with it. */
  isOldCapture?: boolean;
  candidate(): Candidate;
}

export type AnytimeCounts = Record<'anytime' | 'tooOld' | 'oldCaptures', number>;

export function addCounts(
  sum: AnytimeCounts,
  { anytime, tooOld, oldCaptures }: AnytimeCounts,
): void {
  sum.anytime += anytime;
  sum.tooOld += tooOld;
  sum.oldCaptures += oldCaptures;
}

/** This is what was finished or cancelled on one day. */
export interface FinishedDay {
  day: Day;
  logbook: Candidate[];
}

/** Upcoming looks this many days ahead. */
export const UPCOMING_DAYS = 7;

/** Says whether a task is in Upcoming. A near or past deadline keeps a task in sight, however far it was postponed. */
export function isUpcoming(
  task: Pick<Task, 'due' | 'scheduled' | 'comesUpOn'>,
  today: Day,
): boolean {
  const day = upcomingDay(task, today);
  if (day === undefined) return false;
  const last = addDays(today, UPCOMING_DAYS);
  return day <= last || hasCome(task.due, last);
}

export const toTasks = (candidates: { task: Task }[]): Task[] => candidates.map(({ task }) => task);

export function countReasons(omitted: { reason: string }[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { reason } of omitted) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}

/** Writes counts by reason, as in "2 not started yet, 1 claimed". */
export const omittedInWords = (counts: Record<string, number>): string =>
  countsInWords(counts, REASONS);
