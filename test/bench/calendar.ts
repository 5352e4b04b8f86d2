// A day of a large feed, beside what ical.js takes only to parse it.
import ICAL from 'ical.js';
import { parseCalendar } from '../../src/sources/calendar/ics';
import { printRatio, sideBySide } from './measure';

const DAY = { first: '2026-03-10', last: '2026-03-10' };
const ZONES = ['Europe/Berlin', 'America/New_York', 'Pacific Standard Time'];
const RULES = [
  'FREQ=DAILY',
  'FREQ=DAILY;COUNT=5000',
  'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR',
  'FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;COUNT=400',
  'FREQ=MONTHLY;BYDAY=TU;BYSETPOS=2',
  'FREQ=MONTHLY;BYDAY=-1FR;UNTIL=20300101T000000Z',
  'FREQ=YEARLY',
];

/** Writes the date that is some days into the eight years before the day that is asked for. */
const writeDate = (days) =>
  new Date(Date.UTC(2018, 3, 1 + days)).toISOString().slice(0, 10).replaceAll('-', '');

function writeEvent(index) {
  const isRepeating = index % 100 === 0;
  const days = isRepeating ? (index / 100) * 11 : index % 2922;
  const writeTime = (offset, time) =>
    `;TZID=${ZONES[index % 3]}:${writeDate(days + offset)}T${time}`;
  const exceptions = Array.from(
    { length: 20 },
    (_, week) => `EXDATE${writeTime(week * 70, '100000')}`,
  );
  return [
    'BEGIN:VEVENT',
    `UID:${String(index).padStart(26, '0')}@example.com`,
    'DTSTAMP:20260301T000000Z',
    `DTSTART${writeTime(0, '100000')}`,
    `DTEND${writeTime(0, '110000')}`,
    ...(isRepeating ? [`RRULE:${RULES[(index / 100) % RULES.length]}`, ...exceptions] : []),
    `SUMMARY:Meeting ${index}`,
    'DESCRIPTION:The notes\\, the slides and the figures are in the folder of th\r\n e team.',
    'ATTENDEE;PARTSTAT=ACCEPTED:mailto:me@example.com',
    'LAST-MODIFIED:20260301T000000Z',
    'SEQUENCE:0',
    'STATUS:CONFIRMED',
    'END:VEVENT',
  ].join('\r\n');
}

export async function calendarDay() {
  const events = Array.from({ length: 10_000 }, (_, index) => writeEvent(index));
  const feed = ['BEGIN:VCALENDAR', 'VERSION:2.0', ...events, 'END:VCALENDAR', ''].join('\r\n');
  const listDay = () =>
    parseCalendar(feed, { email: 'me@example.com' }).listEvents(DAY, { timeZone: 'Europe/London' });
  const found = listDay();
  if (found.events.length === 0 || found.problems.length > 0)
    throw new Error('The feed was not read as it should be, so its time would mean nothing.');
  printRatio(
    `A day of a ${(feed.length / 1e6).toFixed(1)} MB feed, beside ICAL.parse`,
    await sideBySide([listDay, () => ICAL.parse(feed)], { rounds: 15, warmUp: 2 }),
  );
}
