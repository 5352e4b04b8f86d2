// Scripts and agents read these shapes. Add to them, and never rename a field.
import type { Problem, SourceStatus } from './answers';
import type { Day } from './day';
import type { CalendarEvent } from './event';
import type { Task } from './task';

export type { AllDayEvent, CalendarEvent, TimedEvent } from './event';

/** A day holds at most this many events. */
export const MOST_EVENTS = 500;

export interface FoundEvents {
  events: CalendarEvent[];
  /** These say what is missing from `events` on the days that were asked about, and why. */
  problems: Problem[];
}

export interface AgendaDay {
  day: Day;
  /** These are all the events that overlap the day: the all-day ones, and then the others by their start. */
  events: CalendarEvent[];
  /** These are the day's open tasks, with the timed ones first and in order. */
  tasks: Task[];
  /** This much of the working hours is still ahead, and taken by no busy event and no block. */
  freeMinutes: number;
  /** This is the sum of the estimates of the tasks that have no block. */
  plannedMinutes: number;
}

export interface Agenda {
  days: AgendaDay[];
  sources: SourceStatus[];
}
