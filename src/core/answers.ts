// This file has the shapes that the command line prints as JSON and that agents receive. They are
// public: add to them, and never rename or remove a field.
import type { NoteAddress } from './address';
import type { Day } from './day';
import type { CalendarEvent } from './events';
import type { Omission } from './lists';
import type { Suggestion } from './rank';
import type { Code } from './refusal';
import { isOpen, type SourceName, type Task } from './task';

export interface Problem {
  code: Code;
  message: string;
  /** A problem names its vault while several are open. */
  vault?: string | undefined;
  path?: string;
  line?: number;
  /** A problem has this if the source is sound, and the store of the claims on its tasks has failed. */
  store?: 'redis' | 'local';
}

/** A flaw is a problem at a line of a note whose path is not known yet. */
export type Flaw = Problem & { line: number };

export interface SourceStatus {
  name: SourceName;
  /** A vault's status has its name while several are open. */
  vault?: string;
  state: 'fresh' | 'cached' | 'failed';
  /** The read began at this time, so nothing in the answer is older, but for the `older` part. */
  readAt: string | null;
  /** The state is `cached` only because the copy is so recent that the source was not asked. */
  recent?: true;
  older?: OlderPart | undefined;
  problems: Problem[];
}

/** This part of a source's answer comes from a read that began before the answer was asked for. */
export interface OlderPart {
  what: string;
  readAt: string;
  why: string;
}

/** These fields tell one open source from every other. */
export type NamedSource = Pick<SourceStatus, 'name' | 'vault'>;

/** These are a task with its whole notes, its direct sub-tasks, and the open tasks that it waits for. */
export interface TaskDetails {
  task: Task;
  children: Task[];
  blockedBy: Task[];
  sources: SourceStatus[];
}

export interface Claim {
  id: string;
  vault?: string;
  owner: string;
  expiresAt: string;
  title?: string;
  /** The claim was taken at this time. A claim that release 0.1 took has no such time. */
  since?: string;
  /** In a list of claims, this says that the task has been deleted, moved or reworded beyond recognition. */
  lost?: true;
}

export interface ActivityEvent {
  at: string;
  what: 'claimed' | 'released' | 'failed' | 'expired' | 'finished' | 'retried';
  id: string;
  vault?: string;
  title: string;
  owner?: string;
  reason?: string;
  /** The work on the task ended with this note. */
  note?: string;
}

/** An agent was shown this task, note or project, and somebody else has changed it since. */
export interface Outdated {
  id?: string;
  /** A task has no title if its note has been excluded since. */
  title?: string;
  /** A project that is no longer active has its name here, and its `status`. */
  project?: string;
  status?: string;
  /** A note has a path in place of an id. */
  path?: string;
  vault?: string;
  now: 'done' | 'cancelled' | 'changed' | 'gone';
}

export interface DailyNote extends NoteAddress {
  exists: boolean;
}

export interface Briefing {
  day: Day;
  /** This is the first vault's note. Its path is empty when there is no vault, or that vault could not be read. */
  dailyNote: DailyNote;
  /** While several vaults are open, this has the note of each one that could be read. */
  dailyNotes?: DailyNote[] | undefined;
  next: Suggestion[];
  /** The best tasks of Anytime take the places that `next` could not fill. */
  fallback: Suggestion[];
  /** These events overlap today: the all-day ones, and then the others by their start. */
  events: CalendarEvent[];
  today: Task[];
  inbox: Task[];
  upcoming: Task[];
  logbook: Task[];
  /** This counts the open tasks that no other list holds, `tooOld` included. */
  anytime: number;
  omitted: Omission[];
  /** This counts the open tasks and captures in daily notes too old to carry over. Copies count once. */
  tooOld: number;
  /** This many of `tooOld` would be in the Inbox but for their age. */
  oldCaptures: number;
  sources: SourceStatus[];
}

export interface Selection {
  suggestions: Suggestion[];
  /** What is due soon, and then the best of Anytime, take the places that `suggestions` could not fill. */
  fallback: Suggestion[];
  /** A claim that was asked for is on `suggestions[0]`, and is null when no task is free. */
  claim?: Claim | null;
  /** An agent that got no claim may ask again after this many seconds: a source is down, or a task rests or waits for a held one. */
  retryAfter?: number;
  /** With a claim, the hint warns that the task's time has not come. With none, it says how to reach some of `omitted`. */
  hint?: string;
  omitted: Record<string, number>;
  tooOld: number;
  sources: SourceStatus[];
}

export interface Logbook {
  /** The latest day comes first, and days that have nothing are left out. */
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

/** A policy says whether some data changes and is expensive to read, and so what a source keeps of it. */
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

/** A change tells its caller what a write did. */
export interface Change {
  /** This is false when everything already was as asked. */
  changed: boolean;
  /** The message never holds a title, so it is safe in a notification. */
  message: string;
  /** This is the first of `tasks`. */
  task?: Task;
  /** These are the tasks that were named, as they are now. */
  tasks?: Task[];
  /** `undo` takes the receipt. A write that changed nothing has none. */
  receipt?: string;
  /** A change names the vault that holds `path` while several are open. */
  vault?: string;
  path?: string;
  line?: number;
  /** The change scheduled these tasks for `day`, which is after their deadline. */
  passedDeadlines?: { day: Day; ids: string[] };
  /** Notices say what the user did not ask about and should know, such as where a new note went. */
  notices: string[];
}

export const problemInWords = ({ message, vault, path, line }: Omit<Problem, 'code'>): string =>
  [vault, path && line ? `${path}:${line}` : path, message].filter(Boolean).join(': ');

export const toIncompleteProblem = (message: string): Problem => ({ code: 'incomplete', message });

export const dropRepeatedProblems = <P extends Problem>(problems: P[]): P[] => [
  ...new Map(problems.map((problem) => [problemInWords(problem), problem])).values(),
];

/** Lists every source's problems once, since all sources repeat a failure of the claims' store. */
export const problemsInWords = (sources: SourceStatus[]): string[] => [
  ...new Set(sources.flatMap(({ problems }) => problems.map(problemInWords))),
];

/** Says whether a source's answer is as new as it is meant to be, and so calls for no warning. */
export const isCurrent = ({ state, recent }: SourceStatus): boolean =>
  state === 'fresh' || recent === true;

/** Says whether an empty list can be believed: every source is current, and nothing was unreadable. */
export const isWhole = (sources: SourceStatus[], pending: NamedSource[] = []): boolean =>
  pending.length === 0 &&
  sources.every((source) => isCurrent(source) && source.problems.length === 0);

/** Words an empty Today. The sentence claims that nothing is open only when that is so. */
export function emptyDayInWords(
  lists: Pick<Briefing, 'inbox' | 'upcoming' | 'anytime' | 'omitted'>,
  isWhole: boolean,
): string {
  const { inbox, upcoming, anytime, omitted } = lists;
  const hasOpen =
    inbox.length + upcoming.length + anytime > 0 ||
    omitted.some(
      ({ task, reason }) =>
        isOpen(task) && !task.marker && reason !== 'logbook' && reason !== 'superseded',
    );
  return `Nothing is ${hasOpen ? 'planned' : 'open'} ${isWhole ? 'for today' : 'in what could be read'}`;
}
