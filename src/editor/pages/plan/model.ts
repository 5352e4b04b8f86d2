import type { Timekeeping } from '../../../core/clock';
import type { Day } from '../../../core/day';
import type { Span } from '../../../core/hours';
import type { Task } from '../../../core/task';
import type { Phrase, Request } from '../kit/protocol';

export interface PlanQuery {
  view?: 'day' | 'week';
  /** The page shows this day, or the week that has it. With none, it follows today. */
  day?: Day | undefined;
}

/** A spot is where a task is on the page, or where it is being moved to. */
export type Spot =
  | { kind: 'overdue' | 'anytime' }
  /** In the week, a `day` holds all of its tasks. Beside the timeline, `untimed` holds those with no block. */
  | { kind: 'day' | 'untimed'; day: Day }
  | { kind: 'hours'; day: Day; span: Span };

/** A card is a task as the page draws it. */
export interface Card {
  /** A change is made on this revision of the task, which is the one that the user saw. */
  task: Task;
  spot: Spot;
  title: string;
  /** The task's block is at these hours and starts then, if it has one on the card's day. */
  hours?: string | undefined;
  start?: number | undefined;
  estimate?: string | undefined;
  /** The task is due then, or was planned for then and is late. */
  deadline?: string | undefined;
  isLate: boolean;
  notes: string;
  /** The task's source takes these kinds of edit. */
  can: Record<'status' | 'postpone' | 'date' | 'time', boolean>;
  opens: Request;
}

export interface PlanEvent {
  key: string;
  title: string;
  /** An all-day event has no span. */
  span?: Span;
  hours: string;
  isBusy: boolean;
  opens?: Request | undefined;
}

/** A pile is the first of some cards, and the number of those that are left off. */
export interface Pile {
  cards: Card[];
  more: number;
}

/** A day's load is in minutes. */
export interface Load {
  work: number;
  free: number;
  planned: number;
  /** A calendar could not be read, so the free time is in doubt. */
  lacksEvents: boolean;
}

export interface PlanDay extends Pile {
  day: Day;
  /** A day is an hour shorter or longer when summer time changes. */
  span: Span;
  /** These are the working hours, which are in two parts if they run past the turn of the day. */
  work: Span[];
  events: PlanEvent[];
  load: Load;
}

export type PlanModel = {
  /** The day view is of this day, and the week has it. */
  day: Day;
  today: Day;
  now: number;
  /** The zone is always named, since a remote window's browser may be in another. */
  timekeeping: Timekeeping;
  freshness: string;
  problems: Phrase[];
  /** Every source of tasks has answered, so an empty list is really empty. */
  isWhole: boolean;
} & (
  | { view: 'day'; days: [PlanDay] }
  | { view: 'week'; days: [PlanDay, ...PlanDay[]]; overdue: Pile; anytime: Pile }
);

/** The page asks for this change to one task. A move names the spot that it should lead to. */
export interface PlanChange {
  task: Task;
  action: 'done' | 'edit' | 'postpone';
  values?: Record<string, string | undefined>;
  to?: Spot;
}

export interface PlanOutcome {
  /** A change that left everything as it was has no receipt. */
  receipt?: string | undefined;
  /** The task has this id now. A namesake's can change with its hour. */
  id: string;
  /** This sentence says why the task is not at the spot that it was moved to. */
  miss?: string | undefined;
}
