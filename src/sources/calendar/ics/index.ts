// This folder turns the text of an .ics file into events. It reads no file, network or clock.
import type { Problem } from '../../../core/answers';
import type { Timekeeping } from '../../../core/clock';
import { getOrMake } from '../../../core/collections';
import type { DayRange } from '../../../core/day';
import type { FoundEvents } from '../../contract/source';
import { findProperty, readCalendars, type Component } from './components';
import { listEvents } from './listing';
import { describeBrokenLine, describeBusyTimes, describeNoStart, limitProblems } from './problems';
import { groupSeries } from './series';
import { normalizeEmail, readEvent, type WrittenEvent } from './written-event';
import { buildZoneReader, type CalendarZones } from './zones';

export interface ParsedCalendar {
  /** Lists once each event that overlaps the days. */
  listEvents(days: DayRange, timekeeping: Timekeeping): FoundEvents;
}

/** If one of these is broken, the event may be missing from any day. Other lines matter only where it is shown. */
const SETS_DAYS = new Set(['rrule', 'rdate', 'dtend', 'duration']);

/** Throws a Refusal if the text is not a whole calendar. `email` has the user's addresses, with commas between them. */
export function parseCalendar(
  text: string,
  options: { email?: string | undefined } = {},
): ParsedCalendar {
  const emails = (options.email ?? '').split(',').map(normalizeEmail).filter(Boolean);
  const readZones = buildZoneReader();
  const events: WrittenEvent[] = [];
  const problems: Problem[] = [];
  const zones = new Map<Component, CalendarZones>();
  const calendars = readCalendars(text, (component, calendar) => {
    const event = readEvent(component, getOrMake(zones, calendar, readZones), emails);
    if (event) events.push(event);
    else {
      const summary = findProperty(component, 'summary')?.value;
      problems.push(describeNoStart({ line: component.line, summary }));
    }
    for (const line of event?.brokenLines ?? [])
      if (SETS_DAYS.has(line.name ?? '')) problems.push(describeBrokenLine(line, event));
  });
  for (const calendar of calendars) {
    for (const line of calendar.brokenLines) problems.push(describeBrokenLine(line));
    const busy = calendar.children.find(({ name }) => name === 'vfreebusy');
    if (busy) problems.push(describeBusyTimes(busy.line));
  }
  const series = groupSeries(events);
  return {
    listEvents(days, timekeeping) {
      const found = listEvents(series, days, timekeeping);
      return { events: found.events, problems: limitProblems([...found.problems, ...problems]) };
    },
  };
}
