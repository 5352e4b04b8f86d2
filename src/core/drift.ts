import { type Day, daysBetween } from './day';
import type { Wording } from './wording';
import { count, shorten } from './words';

export interface Drift {
  kind:
    | 'swollen'
    | 'already-done'
    | 'behind-log'
    | 'idle'
    | 'overdue'
    | 'no-next-action'
    | 'unquoted'
    | 'unreadable';
  message: string;
  /** The drift is about the front matter field on this line. */
  line: number;
  /** For `unreadable`, this field does not parse, if that is known. */
  field?: string;
}

/** A project's note says these things about the project. */
export interface ProjectNote {
  status?: string;
  goal?: string;
  area?: string;
  nextAction?: string;
  /** The title lacks the next action's dates and other fields, as a task's title would. */
  nextActionTitle?: string;
  /** The next action names a task by these words, which include any that YAML cuts off. */
  nextActionWording?: Wording;
  due?: Day;
  updated?: Day;
  lastReviewed?: Day;
  tags: string[];
  /** This sentence says why the note or its front matter could not be read. */
  error?: string;
  dateErrors: { field: string; value: string }[];
  fieldLines: Map<string, number>;
  hasOpenTask: boolean;
  /** YAML takes this text after `next-action` for a comment, though it reads like the rest of the action. */
  cutOff?: string;
  /** This is the whole text of a `next-action` that YAML cuts off or rejects. */
  unquoted?: string;
  /** Headings and bullets of the note start with these dates. */
  logDays: Day[];
}

export type Ending = keyof typeof ENDINGS;

export const IDLE_AFTER_DAYS = 14;
const LONGEST_NEXT_ACTION = 200;
const ENDINGS = {
  done: 'next-action is already ticked',
  cancelled: 'next-action was cancelled',
};
const INACTIVE =
  /^(?:not?|done|complete[d]?|finished|closed|shipped|archived?|cancell?ed|dropped|abandoned|stopped|inactive|paused?|(?:on ?)?hold|waiting|shelved|parked|suspended|deferred|postponed|dormant|frozen|someday|maybe|later|idea|backlog|icebox|incubating)\b/;

/** An unknown status counts as active, so that no project is hidden by a word that Freshlist does not know. */
export const isActive = ({ status = '' }: ProjectNote): boolean =>
  !INACTIVE.test(
    status
      .toLowerCase()
      .replace(/\P{L}+/gu, ' ')
      .trim(),
  );

/** "Order tiles → waiting on quote" is the action "Order tiles". */
export const withoutWaiting = (action: string): string =>
  action.replace(/→\s*waiting on\b.*/is, '').trimEnd();

/** Says whether quoting `next-action` mends this drift. */
export const needsQuotes = ({ kind, field }: Drift): boolean =>
  kind === 'unquoted' || field === 'next-action';

/** Finds how a project's note is out of date, given whether its next action has `ended` and it was worked on lately. */
export function findDrift(
  note: ProjectNote,
  today: Day,
  ended: Ending | undefined,
  isWorkedOn: boolean,
): Drift[] {
  const drift: Drift[] = [];
  const add = (kind: Drift['kind'], field: string, message: string): void => {
    const line = note.fieldLines.get(field);
    const isAtFault = kind === 'unreadable' && line !== undefined;
    drift.push({ kind, message, line: line ?? 1, ...(isAtFault && { field }) });
  };
  const { nextAction, updated, due } = note;

  if (note.error) add('unreadable', 'next-action', note.error);
  for (const { field, value } of note.dateErrors) {
    add('unreadable', field, `${field} is not a date: ${value}`);
  }

  if (note.cutOff)
    add(
      'unquoted',
      'next-action',
      `next-action is cut off at "${shorten(note.cutOff, 30)}", which YAML takes for a comment. Quote it`,
    );
  const swelling = describeSwelling(note);
  if (swelling) add('swollen', 'next-action', `next-action has grown into a log: ${swelling}`);
  if (ended) add('already-done', 'next-action', ENDINGS[ended]);
  // An unreadable note's other fields are unknown, so any further drift would be a guess.
  if (note.error) return drift;
  if (nextAction === undefined && !note.cutOff && !note.hasOpenTask) {
    add('no-next-action', 'next-action', 'There is no next-action and no open task');
  }

  if (updated) {
    const logged = note.logDays.reduce((a, b) => (b > a && b <= today ? b : a), updated);
    if (logged > updated) {
      const field = nextAction ? 'next-action' : 'updated';
      add('behind-log', field, `The log runs to ${logged}, but updated says ${updated}`);
    }
    const idle = daysBetween(updated, today);
    if (idle > IDLE_AFTER_DAYS && !isWorkedOn)
      add('idle', 'updated', `Not updated for ${count(idle, 'day')}`);
  }
  if (due && due < today) add('overdue', 'due', `Was due on ${due}`);
  return drift;
}

/** Says how a next action has grown into a log, if it has. The dates in its fields do not count. */
export function describeSwelling({
  nextAction = '',
  nextActionTitle = '',
}: ProjectNote): string | undefined {
  const characters = Array.from(nextAction).length;
  const lines = nextAction.split('\n').length;
  const dates = nextActionTitle.match(/\b\d{4}[-/]\d\d[-/]\d\d/g)?.length ?? 0;
  if (characters > LONGEST_NEXT_ACTION) return count(characters, 'character');
  if (lines > 1) return count(lines, 'line');
  return dates > 1 ? count(dates, 'date') : undefined;
}
