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

/** Why a candidate for Today or Inbox is in neither. */
export type Reason = keyof typeof REASONS;

/** A task as its source offers it, with the facts that the pool and the ranking need. */
export interface Candidate {
  task: Task;
  /** Other names of the same item. Candidates that share one stand for a single item. */
  aliases?: string[];
  /** The to-do or issue that a line in a note stands for. */
  linksTo?: Pick<Task, 'id' | 'source'>;
  /** Set when the source's own rules leave it out. */
  leftOut?: Reason;
  /** The task or date that decided that, as a phrase. */
  because?: string;
  /** The title of the task that it is nested in. */
  parent?: string;
  /** A checkbox of a task file, which is done with that task. */
  isStep?: boolean | undefined;
  /** In the Inbox: the text under its title, in which the review looks for a project's name. */
  body?: string;
  planned?: boolean;
  waitingSince?: Day | undefined;
  /** What its source adds to its score. */
  sourcePoints?: SourcePoints | undefined;
  /** Absent when the task can be trusted as read. `pending` asks for a fresh check before a choice. */
  verification?: 'pending' | 'unverifiable' | undefined;
}

/** One part of a score. Programs go by `code`, and people read `why`. */
export interface Points {
  code: string;
  points: number;
  why: string;
}

export interface SourcePoints extends Points {
  /** The instant at which these points lapse. */
  until?: number;
  /** While these points count, no agent is handed the task, and `code` is given as the reason. */
  holdsBack?: true;
}

/** A candidate as the day view gives it out, with its owner on its task. */
export interface DayTask extends Candidate {
  /** The old captures are a part of Anytime. */
  list?: 'today' | 'inbox' | 'anytime' | 'old-captures' | undefined;
  /** Every id that the item goes by, under any of which it may be claimed. */
  allIds?: string[];
  /** Why a task of Anytime is never offered as something to do. */
  hold?: Reason | undefined;
}

export interface Omission {
  task: Task;
  reason: Reason;
  /** The task or date that decided it, as a phrase. */
  because?: string;
}

/** What keeps an open task from being done now, whichever list it is in. It can have several. */
export type Mark = Deferral | 'blocked';

export interface MarkedCandidate extends Candidate {
  marks: readonly Mark[];
}

export const marksOfTags = (tags: string[]): Mark[] =>
  DEFERRALS.filter((mark) => tags.some((tag) => isTagUnder(tag, mark)));

/**
 * An open task that its source has in no list. A vault can hold tens of thousands, so this has only
 * what counting, grouping and ranking need, and the task itself is made on request.
 */
export interface AnytimeItem
  extends Pick<Task, 'source' | 'vault' | 'path' | 'project'>, Pick<Candidate, 'aliases'> {
  facts: Pick<Task, 'title' | 'status' | 'due' | 'scheduled' | 'priority'>;
  /** Why it is never offered as something to do. */
  hold?: Reason;
  /** It is in this week's or this month's note. */
  period?: 'week' | 'month' | undefined;
  /** It is in a daily note that is too old to carry over. */
  isTooOld?: boolean;
  /** It is too old, and would be in the Inbox otherwise: nobody has dealt with it. */
  isOldCapture?: boolean;
  candidate(): Candidate;
}

/** What was finished or cancelled on one day. */
export interface FinishedDay {
  day: Day;
  logbook: Candidate[];
}

/** How many days ahead Upcoming looks. */
export const UPCOMING_DAYS = 7;

/** Whether a task is in Upcoming. A near or past deadline keeps a task in sight, however far it was postponed. */
export function isUpcoming(
  task: Pick<Task, 'due' | 'scheduled' | 'comesUpOn'>,
  today: Day,
): boolean {
  const day = upcomingDay(task, today);
  if (day === undefined) return false;
  const last = addDays(today, UPCOMING_DAYS);
  return day <= last || hasCome(task.due, last);
}

export interface Lists {
  today: Candidate[];
  inbox: Candidate[];
  logbook: Candidate[];
  /** Names of items that were finished before today. A line that stands for one is outdated. */
  finishedEarlier?: string[];
}

export const tasksOf = (candidates: { task: Task }[]): Task[] => candidates.map(({ task }) => task);

export function countReasons(omitted: { reason: string }[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { reason } of omitted) counts[reason] = (counts[reason] ?? 0) + 1;
  return counts;
}

/** "2 not started yet, 1 claimed". */
export const omittedInWords = (counts: Record<string, number>): string =>
  countsInWords(
    Object.fromEntries(
      Object.entries(counts).map(([reason, amount]) => [
        reason in REASONS ? REASONS[reason as Reason] : reason,
        amount,
      ]),
    ),
  );
