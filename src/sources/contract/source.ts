import type { SourceId } from '../../core/address';
import type { DailyNote, Policy, Problem, SourceStatus, TaskDetails } from '../../core/answers';
import { MINUTE_MS, type Clock } from '../../core/clock';
import type { Day, DayRange } from '../../core/day';
import type { Edit, TaskRef } from '../../core/edit';
import type { CalendarEvent } from '../../core/events';
import type { AnytimeCounts, AnytimeItem, Candidate, HinderedCandidate } from '../../core/lists';
import type { Phrasing } from '../../core/notices';
import { refuseTask, type Refusal } from '../../core/refusal';
import type { SourceName, Task } from '../../core/task';
import type { ReadText } from '../../disk/writer';
import type { Plan, Step } from './plan';

/** A source reads what was finished this far back: the review's two weeks, in any time zone. */
export const LOOK_BACK_DAYS = 15;

/** Until it is this old, a copy of a source's events will do for any read but an agenda's. */
export const RECENT_MS = 5 * MINUTE_MS;

/** A source is a place that tasks come from. */
export interface Source {
  readonly id: SourceId;
  /** The name is the source's kind, which several vaults share. */
  readonly name: SourceName;
  /**
   * The label is a vault's name, while several are open. Its status, its tasks and its changes
   * carry that as `vault`.
   */
  readonly label?: string | undefined;
  readonly policies: Policy[];
  /** In a source that is expensive to read, a read that nobody asked for must wait this long after the last. */
  readonly minIntervalMs?: number;
  /** Reads the source. It throws a Refusal, with the cause and the fix, when it has nothing at all to show. */
  read(request: ReadRequest): Promise<Reading>;
  /** Finds tasks as they are now. */
  locate(refs: TaskRef[], clock: Clock): Promise<Located>;
  /** Has the source's own app make a change, and returns the task as it then is. */
  apply?(step: Step, clock: Clock): Promise<Task>;
}

export const isCheap = ({ minIntervalMs }: Source): boolean => minIntervalMs === undefined;

export interface ReadRequest {
  clock: Clock;
  /** The read must reuse nothing from earlier reads, however unchanged it looks. */
  everyByte?: boolean;
  /** The read is for the Freshness Report, so its `blindSpots` must be found afresh. */
  isForReport?: boolean;
  /** The read is for an agenda or a Refresh, so no recent copy of a calendar will do. */
  isForAgenda?: boolean;
  /** The caller wants only the tasks with these ids, so a source need not look for others. */
  about?: string[];
  /**
   * The read should have what was finished from this day on. A source that cannot look back so far
   * reports a problem.
   */
  since?: Day;
}

export interface FoundEvents {
  events: CalendarEvent[];
  /** These say what is missing from `events` on the days that were asked about, and why. */
  problems: Problem[];
}

/** A reading is what one read of one source found. It never changes afterwards. */
export interface Reading {
  status: SourceStatus;
  /** The Freshness Report shows these facts about where and how the source was read. */
  details: Record<string, string>;
  /** These say what the source can never see as it is set up. That may be meant, so only the Freshness Report has them. */
  blindSpots?: Problem[];
  /**
   * Lists every task that the read found, in any state. A large vault makes its tasks on first use.
   * They are shared between callers, and must not be changed.
   */
  tasks(): readonly Task[];
  /** Sorts the tasks into lists, for the day that was asked about or the day after it. */
  lists(day: Day): DayLists;
  /** Lists the events that overlap these days, each once. The reading's clock says when a day starts. */
  listEvents?(days: DayRange): FoundEvents;
  /** Gives the whole notes of one of the reading's tasks. */
  readNotes?(task: Task): Promise<string | undefined>;
  listRelatives?(task: Task): Relatives;
  /** These finished tasks will come again, in an app that makes the next one only on its day. */
  repeating?: ReadonlySet<string>;
  /** A check failed in a way that may pass, so asking again is worth while. */
  mayRecover?: boolean;
  /**
   * Returns the reading with those of these aliases in `finishedEarlier` that are its own finished
   * tasks, however old. A failure is one of that reading's problems.
   */
  lookUpLinks?(aliases: string[]): Promise<Reading>;
  /**
   * Checks these tasks afresh and returns the reading as it then stands, in which none of them is
   * `pending`. With `forClaim`, it also makes sure that they are still open.
   */
  verify?(ids: string[], options?: { forClaim: boolean }): Promise<Reading>;
}

export type Relatives = Pick<TaskDetails, 'children' | 'blockedBy'>;

export interface SeenTask extends Pick<
  Task,
  'id' | 'revision' | 'source' | 'vault' | 'path' | 'status'
> {
  /** The task was seen in a list, where a line stands for its later copies too. */
  wasListed?: boolean;
}

export interface DayLists {
  today: Candidate[];
  inbox: Candidate[];
  logbook: Candidate[];
  /** These are the names of items that were finished before today. A line that stands for one is outdated. */
  finishedEarlier?: string[];
  dailyNote?: DailyNote;
  upcoming?: Candidate[];
  /**
   * Lists the tasks that come up after Upcoming's week, as far as `last` at least. In a source
   * without this function, their dates decide.
   */
  listLater?(last: Day): Candidate[];
  anytime?: AnytimeItem[];
  /** Most answers only count Anytime, so a source may leave items that have no alias out of `anytime`, and give their counts here. */
  moreAnytime?: { counts: AnytimeCounts; listAll(): AnytimeItem[] };
  /** Lists the lines whose box is only an icon, which only a search offers. */
  markers?(): Task[];
  /** Lists the open tasks that have a hindrance. In a source without this function, their tags decide. */
  hindered?(): HinderedCandidate[];
}

export interface Located {
  /** Lists the ids that a claimed task may go by now, in a source whose ids can change. */
  follow?(ref: TaskRef): string[];
  /** Describes a task as it was when it was located, so that it can be followed. */
  trace?(task: Task): string | undefined;
  /** Says whether a step's edit is still in force, and so can be undone whatever else has become of its task. */
  isInForce?(step: Step): boolean;
  /**
   * Each ref has its task here, or the refusal that says why that cannot be told, or undefined if
   * it is not this source's.
   */
  tasks: (Task | Refusal | undefined)[];
  /**
   * Plans these edits, in turn, of all the tasks that were found. Planning is repeated whenever a
   * file has changed.
   */
  plan(edits: Edit[], read: ReadText): Promise<Plan>;
}

/** Refuses a write to a task that is no longer as the caller saw it. */
export function checkRevision({ revision }: TaskRef, task: Task): void {
  if (revision === undefined || revision === task.revision) return;
  throw refuseTask(
    'changed',
    task,
    `has changed since it was seen, and is now ${task.status}. Look at it again. Nothing was written.`,
  );
}

export const WAS_CANCELLED: Phrasing = {
  one: 'It had been cancelled, and is now done.',
  several: 'had been cancelled, and are now done.',
};
