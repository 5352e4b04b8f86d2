// The shapes that the command line prints as JSON and that agents receive. They are public: add
// to them, and never rename or remove a field.
import type { NoteAddress } from './address';
import type { Day } from './day';
import type { Drift } from './drift';
import type { Omission } from './lists';
import type { Suggestion } from './rank';
import { isOpen, type SourceName, type Task } from './task';

export interface Problem {
  message: string;
  /** The name of the vault that has the problem, while several are open. */
  vault?: string | undefined;
  path?: string;
  line?: number;
  /** Set if it is not the source that failed, but the store of the claims on its tasks. */
  store?: 'redis' | 'local';
}

export interface SourceStatus {
  name: SourceName;
  /** The vault's name, while several are open. */
  vault?: string;
  state: 'fresh' | 'cached' | 'failed';
  /** When the read began: nothing in the answer is older. */
  readAt: string | null;
  problems: Problem[];
}

/** These fields tell one open source from every other. */
export type NamedSource = Pick<SourceStatus, 'name' | 'vault'>;

export interface Claim {
  id: string;
  vault?: string;
  owner: string;
  expiresAt: string;
  title?: string;
  /** When it was taken. Absent if release 0.1 took it. */
  since?: string;
}

export interface ActivityEvent {
  at: string;
  what: 'claimed' | 'released' | 'failed' | 'expired' | 'finished' | 'retried';
  id: string;
  vault?: string;
  title: string;
  owner?: string;
  reason?: string;
}

/** Something that an agent was shown, and that somebody else has changed since. */
export interface Outdated {
  id?: string;
  /** For a note's text. */
  path?: string;
  vault?: string;
  now: 'done' | 'cancelled' | 'changed' | 'gone';
}

export interface DailyNote extends NoteAddress {
  exists: boolean;
}

export interface Briefing {
  day: Day;
  /** The first vault's note. Its path is empty when there is no vault, or that vault could not be read. */
  dailyNote: DailyNote;
  /** While several vaults are open, this has the note of each one that could be read. */
  dailyNotes?: DailyNote[] | undefined;
  next: Suggestion[];
  /** The best of Anytime, for the places that `next` could not fill. */
  fallback: Suggestion[];
  today: Task[];
  inbox: Task[];
  upcoming: Task[];
  logbook: Task[];
  /** How many open tasks no other list holds, `tooOld` included. */
  anytime: number;
  omitted: Omission[];
  /** Open tasks and captures in daily notes too old to carry over. Copies count once. */
  tooOld: number;
  /** How many of those would be in the Inbox but for their age. */
  oldCaptures: number;
  sources: SourceStatus[];
}

export interface Selection {
  suggestions: Suggestion[];
  /** The best of Anytime, for the places that `suggestions` could not fill. */
  fallback: Suggestion[];
  /** Only when a claim was asked for; null when nothing is free. It is for `suggestions[0]`. */
  claim?: Claim | null;
  /** In seconds. Only when `claim` is null and work may come free: a source is down, or a task is resting. */
  retryAfter?: number;
  omitted: Record<string, number>;
  tooOld: number;
  sources: SourceStatus[];
}

export interface Logbook {
  /** Newest first, without the days that have nothing. */
  days: LoggedDay[];
  sources: SourceStatus[];
}

export interface LoggedDay {
  day: Day;
  tasks: Task[];
  workLog: string[];
  /** While several vaults are open, this has the same entries by vault. */
  workLogs?: { vault: string | undefined; entries: string[] }[] | undefined;
}

export interface ProjectSummary {
  name: string;
  vault?: string;
  path: string;
  nextAction: string | null;
  /** Its first task that can be done now, if it has a `next-action` too. */
  successor?: string;
  drift: Drift[];
}

export interface Week {
  from: Day;
  to: Day;
  /** Newest first, without what was cancelled. */
  done: Task[];
  waiting: Task[];
  someday: Task[];
  /** Too old to carry over, or long overdue. */
  aged: Task[];
}

export interface Review extends Pick<Briefing, 'day' | 'dailyNote' | 'dailyNotes'> {
  done: Task[];
  /** The last 14 days, oldest first. Cancelled tasks are not counted. */
  history: { day: Day; done: number }[];
  open: Task[];
  inbox: { task: Task; project: string | null }[];
  projects: ProjectSummary[];
  inactiveProjects: number;
  endOfDayChecks: { label: string; checked: boolean; vault?: string | undefined }[];

  tomorrow: Suggestion[];
  /** Only in a weekly review. */
  week?: Week;
  /** How many tasks tomorrow's first five are out of. */
  tomorrowTotal: number;
  omitted: Record<string, number>;
  tooOld: number;
  sources: SourceStatus[];
}

/** Whether some data changes and is expensive to read, and so what a source keeps of it. */
export interface Policy {
  data: string;
  changes: string;
  expensive: string;
  policy: string;
}

export interface FreshnessReport {
  day: Day;
  sources: (SourceStatus & { policies: Policy[]; details: Record<string, string> })[];
}

/** What a write did. */
export interface Change {
  /** False when everything already was as asked. */
  changed: boolean;
  /** A sentence for the user. It never holds a title, so it is safe in a notification. */
  message: string;
  /** The first of `tasks`. */
  task?: Task;
  /** Each task that was named, as it is now. */
  tasks?: Task[];
  /** What `undo` takes. Absent when nothing changed. */
  receipt?: string;
  /** The name of the vault that holds `path`, while several are open. */
  vault?: string;
  path?: string;
  line?: number;
  /** Those of `tasks` that it scheduled for `day`, which is after their deadline. */
  passedDeadlines?: { day: Day; ids: string[] };
  /** What the user did not ask about and should know, such as where a new note went. */
  notices: string[];
}

export const problemInWords = ({ message, vault, path, line }: Problem): string =>
  [vault, path && line ? `${path}:${line}` : path, message].filter(Boolean).join(': ');

/** Every source's problems, once each. */
export const problemsInWords = (sources: SourceStatus[]): string[] => [
  ...new Set(sources.flatMap(({ problems }) => problems.map(problemInWords))),
];

/** Whether an empty list can be believed: every source answered afresh, and nothing was unreadable. */
export const isWhole = (sources: SourceStatus[], pending: NamedSource[] = []): boolean =>
  pending.length === 0 &&
  sources.every(({ state, problems }) => state === 'fresh' && problems.length === 0);

/** What to say when Today is empty. It claims that nothing is open only when that is so. */
export function emptyDayInWords(
  {
    inbox,
    upcoming,
    anytime,
    omitted,
  }: Pick<Briefing, 'inbox' | 'upcoming' | 'anytime' | 'omitted'>,
  isWhole: boolean,
): string {
  const hasOpen =
    inbox.length + upcoming.length + anytime > 0 ||
    omitted.some(
      ({ task, reason }) =>
        isOpen(task) && !task.marker && reason !== 'logbook' && reason !== 'superseded',
    );
  return `Nothing is ${hasOpen ? 'planned' : 'open'} ${isWhole ? 'for today' : 'in what could be read'}`;
}
