// Scripts and agents read these shapes. Add to them, and never rename a field.
import type { SourceStatus } from './answers';
import type { Day } from './day';
import type { CalendarEvent } from './events';
import type { Task } from './task';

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
