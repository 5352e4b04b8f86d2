import type { Change, DailyNote, Policy, SourceStatus } from '../core/answers';
import type { Clock } from '../core/clock';
import type { Day } from '../core/day';
import type { Lists } from '../core/lists';
import type { NewStatus, SourceName, Task } from '../core/task';

/** How far back a source reads what was finished: the review's two weeks, in any time zone. */
export const LOOK_BACK_DAYS = 15;

/** A place that tasks come from. */
export interface Source {
  readonly name: SourceName;
  readonly policies: Policy[];
  /** Set when reading is expensive: how long a read that nobody asked for must wait after the last. */
  readonly restMs?: number;
  /** Throws a Refusal, with the cause and the fix, when it has nothing at all to show. */
  read(request: ReadRequest): Promise<Reading>;
  /** Undefined when the id is not one of this source's. */
  setStatus(id: string, status: NewStatus, clock: Clock): Promise<StatusChange | undefined>;
}

export const isCheap = ({ restMs }: Source): boolean => restMs === undefined;

export interface ReadRequest {
  clock: Clock;
  /** Reuse nothing from earlier reads, however unchanged it looks. */
  everyByte?: boolean;
}

/** What one read found. It never changes afterwards. */
export interface Reading {
  status: SourceStatus;
  /** What the Freshness Report says about where and how it read. */
  details: Record<string, string>;
  /** For the day that was asked about, or the day after it. */
  lists(day: Day): DayLists;
  /** The day on which each task was finished, as far back as the source has looked. */
  finishedOn?(): Day[];
  /**
   * Checks these tasks afresh and returns the reading as it then stands, in which none of them is
   * `due` for a check. With `forClaim`, it also makes sure that they are still open.
   */
  verify?(ids: string[], options?: { forClaim: boolean }): Promise<Reading>;
}

export interface DayLists extends Lists {
  dailyNote?: DailyNote;
  upcoming?: Task[];
  tooOld?: number;
}

export interface StatusChange extends Change {
  task: Task;
  /** Other tasks that are the same item, and so changed with it. */
  sameAs: Pick<Task, 'id' | 'source'>[];
}

export const STATUS_WORDS: Record<NewStatus, { changed: string; unchanged: string }> = {
  done: { changed: 'Finished', unchanged: 'Already finished' },
  cancelled: { changed: 'Cancelled', unchanged: 'Already cancelled' },
  open: { changed: 'Reopened', unchanged: 'Already open' },
};
