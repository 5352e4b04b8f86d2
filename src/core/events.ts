// Scripts and agents read an event's fields. Add to them, and never rename one.
import type { Day } from './day';
import type { Task } from './task';

/** A day holds at most this many events. */
export const MOST_EVENTS = 500;

/** An event that was written in a note has that note's `path` and its `line`. */
interface EventFacts extends Pick<Task, 'source' | 'vault' | 'path' | 'line'> {
  /** A stranger may have written the title. */
  title: string;
}

export interface TimedEvent extends EventFacts {
  allDay?: undefined;
  /** The start and the end are ISO instants. They are equal if the event lasts no time. */
  start: string;
  end: string;
  /** The event's calendar says that it leaves the user free. */
  transparent?: true;
}

export interface AllDayEvent extends EventFacts {
  allDay: true;
  start: Day;
  lastDay: Day;
}

export type CalendarEvent = TimedEvent | AllDayEvent;
