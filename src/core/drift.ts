import { type Day, daysBetween } from './day';
import { type Status, isOpen } from './task';
import { count, plainTitle, shorten } from './words';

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
  /** The line of the front matter field that it is about. */
  line: number;
}

/** What a project's note says about itself. */
export interface ProjectNote {
  status?: string;
  goal?: string;
  area?: string;
  nextAction?: string;
  /** The same without the dates and other fields that a task's title would not have. */
  nextActionTitle?: string;
  /** That title, as `gistOf` gives it. */
  nextActionGist?: string;
  due?: Day;
  updated?: Day;
  lastReviewed?: Day;
  tags: string[];
  /** Why the note or its front matter could not be read. */
  error?: string;
  dateErrors: { field: string; value: string }[];
  fieldLines: Map<string, number>;
  tasks: { title: string; gist: string; status: Status }[];
  /** The first task that can be done now. Its `text` has its fields too. */
  firstTask?: { title: string; text: string };
  /** What YAML takes for a comment after `next-action`, though it reads like the rest of it. */
  cutOff?: string;
  /** The whole of a `next-action` that YAML cuts off or rejects. */
  unquoted?: string;
  /** The dates that headings and bullets start with. */
  logDays: Day[];
}

/** Ends the error of front matter that does not parse because of its next action. */
export const QUOTE_HINT = 'Quote next-action';

const LONGEST_NEXT_ACTION = 200;
const IDLE_AFTER_DAYS = 14;
const INACTIVE =
  /^(?:not?|done|complete[d]?|finished|closed|shipped|archived?|cancell?ed|dropped|abandoned|stopped|inactive|paused?|(?:on ?)?hold|waiting|shelved|parked|suspended|deferred|postponed|dormant|frozen|someday|maybe|later|idea|backlog|icebox|incubating)\b/;

/** A status that is not known to mean otherwise counts as active, so that no project is lost to one. */
export const isActive = ({ status = '' }: ProjectNote): boolean =>
  !INACTIVE.test(
    status
      .toLowerCase()
      .replace(/\P{L}+/gu, ' ')
      .trim(),
  );

export const nextActionOf = (note: ProjectNote): string | null =>
  note.nextAction ?? note.firstTask?.title ?? null;

/** "Order tiles → waiting on quote" is the action "Order tiles". */
export const withoutWaiting = (action: string): string =>
  action.replace(/→\s*waiting on\b.*/is, '').trimEnd();

/** For telling whether a `next-action` and a task say the same thing. */
export const gistOf = (text: string): string =>
  plainTitle(withoutWaiting(text))
    .toLowerCase()
    .replace(/(?:^|\s)#\p{L}\S*/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** Whether quoting `next-action` mends this drift. */
export const needsQuotes = ({ kind, message }: Drift): boolean =>
  kind === 'unquoted' || (kind === 'unreadable' && message.endsWith(QUOTE_HINT));

/** The ways in which a project's note is out of date. `doneToday` holds titles as `gistOf` gives them. */
export function findDrift(note: ProjectNote, today: Day, doneToday: ReadonlySet<string>): Drift[] {
  const drift: Drift[] = [];
  const add = (kind: Drift['kind'], field: string, message: string): void => {
    drift.push({ kind, message, line: note.fieldLines.get(field) ?? 1 });
  };
  const { nextAction, updated, due } = note;

  // Its fields are unknown, so anything else that could be said about it would be a guess.
  if (note.error)
    return [
      { kind: 'unreadable', message: note.error, line: note.fieldLines.get('next-action') ?? 1 },
    ];
  for (const { field, value } of note.dateErrors) {
    add('unreadable', field, `${field} is not a date: ${value}`);
  }

  if (note.cutOff)
    add(
      'unquoted',
      'next-action',
      `next-action is cut off at "${shorten(note.cutOff, 30)}", which YAML takes for a comment. Quote it`,
    );
  const swelling = swellingOf(note);
  if (swelling) add('swollen', 'next-action', `next-action has grown into a log: ${swelling}`);
  if (isAlreadyDone(note, doneToday)) {
    add('already-done', 'next-action', 'next-action is already ticked');
  }
  if (nextAction === undefined && !note.cutOff && !note.tasks.some(isOpen)) {
    add('no-next-action', 'next-action', 'There is no next-action and no open task');
  }

  if (updated) {
    const logged = note.logDays.reduce((a, b) => (b > a && b <= today ? b : a), updated);
    if (logged > updated) {
      const field = nextAction ? 'next-action' : 'updated';
      add('behind-log', field, `The log runs to ${logged}, but updated says ${updated}`);
    }
    const idle = daysBetween(updated, today);
    if (idle > IDLE_AFTER_DAYS) add('idle', 'updated', `Not updated for ${count(idle, 'day')}`);
  }
  if (due && due < today) add('overdue', 'due', `Was due on ${due}`);
  return drift;
}

/** How a next action has grown into a log, if it has. The dates in its fields are no log. */
export function swellingOf({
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

function isAlreadyDone(
  { nextActionGist: gist = '', tasks }: ProjectNote,
  doneToday: ReadonlySet<string>,
): boolean {
  const same = tasks.filter((task) => task.gist === gist);
  return (
    gist !== '' &&
    !same.some(isOpen) &&
    (same.some(({ status }) => status === 'done') || doneToday.has(gist))
  );
}
