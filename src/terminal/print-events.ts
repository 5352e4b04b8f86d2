import type { Clock } from '../core/clock';
import type { Day } from '../core/day';
import type { CalendarEvent } from '../core/events';
import { eventHoursInWords, joinParts } from '../core/words';
import { printEventTitle, styled, widest } from './style';

export const joinEventRemarks = (event: CalendarEvent): string =>
  joinParts([event.vault, !event.allDay && event.transparent && 'free']);

/** Prints each event's hours on this day, with the titles aligned. */
export function printEventLines(events: CalendarEvent[], day: Day, clock: Clock): string[] {
  const hours = events.map((event) => eventHoursInWords(event, day, clock.timekeeping));
  const width = widest(hours);
  return events.map(
    (event, index) =>
      `${styled('dim', (hours[index] ?? '').padEnd(width))}  ${printEventTitle(event)}  ${styled('dim', joinEventRemarks(event))}`,
  );
}
