// These write small calendars and show what is read from them. In a calendar's text, " | " ends a line.
import { parseCalendar } from '../../src/sources/calendar/ics';

export const writeCalendar = (...parts) =>
  ['BEGIN:VCALENDAR', ...parts, 'END:VCALENDAR', ''].join('\r\n').replaceAll(' | ', '\r\n');

export const writeEvent = (lines) => `BEGIN:VEVENT | ${lines} | END:VEVENT`;

/** `days` is one day, or two with a space between them. */
export function readDays(text, days, { email, timeZone = 'UTC', dayStartsAt } = {}) {
  const [first, last = first] = days.split(' ');
  return parseCalendar(text, { email }).listEvents({ first, last }, { timeZone, dayStartsAt });
}

/** Writes a timed event as `03-10 09:00 60`: its start in UTC, and its minutes. */
export const showWhen = ({ allDay, start, end, lastDay }) =>
  allDay
    ? `${start.slice(5)} to ${lastDay.slice(5)}`
    : `${start.slice(5, 10)} ${start.slice(11, 16)} ${(Date.parse(end) - Date.parse(start)) / 60_000}`;
