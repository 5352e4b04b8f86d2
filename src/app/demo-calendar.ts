import { addDays, type Day } from '../core/day';

/** The demo's calendar is this file, in the demo's folder. */
export const DEMO_CALENDAR = 'Calendar.ics';

/** An event's day is counted from today. One with no hours lasts all day. */
type DemoEvent = [offset: number, title: string, hours?: `${string}-${string}`, rule?: string];

const EVENTS: DemoEvent[] = [
  [-14, 'Stand-up', '09:30-09:45', 'FREQ=DAILY'],
  [-7, 'Design review', '14:00-15:00', 'FREQ=WEEKLY'],
  [-7, 'Choir', '19:00-20:30', 'FREQ=WEEKLY'],
  [-6, 'Roadmap', '11:00-12:00', 'FREQ=WEEKLY'],
  [-5, 'Swimming', '18:00-19:00', 'FREQ=WEEKLY'],
  [-4, 'Team lunch', '12:00-13:15', 'FREQ=WEEKLY'],
  [-3, 'Pairing', '10:00-11:30', 'FREQ=WEEKLY'],
  [-2, 'Show and tell', '15:00-16:00', 'FREQ=WEEKLY'],
  [-1, 'Pottery class', '16:00-17:30', 'FREQ=WEEKLY'],
  [0, 'Release day'],
  [0, 'Call with the organisers', '16:00-16:30'],
  [1, 'Kitchen showroom', '16:00-17:00'],
  [2, 'Accessibility workshop', '13:00-16:00'],
  [3, 'Tile delivery'],
  [4, 'Eye test', '14:30-15:00'],
  [5, 'Film night', '19:30-22:00'],
];

/** Builds the text of the demo's calendar. Its times have no zone, so they are the same hours everywhere. */
export function buildDemoCalendar(today: Day): string {
  const toDigits = (text: string): string => text.replace(/\D/g, '');
  const events = EVENTS.flatMap(([offset, title, hours, rule], index) => {
    const date = toDigits(addDays(today, offset));
    const [start, end] = hours?.split('-').map((time) => `${date}T${toDigits(time)}00`) ?? [];
    return [
      'BEGIN:VEVENT',
      `UID:freshlist-demo-${index}`,
      `DTSTAMP:${toDigits(today)}T000000Z`,
      `SUMMARY:${title}`,
      ...(start && end ? [`DTSTART:${start}`, `DTEND:${end}`] : [`DTSTART;VALUE=DATE:${date}`]),
      ...(rule ? [`RRULE:${rule}`] : []),
      'END:VEVENT',
    ];
  });
  const head = ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//Freshlist//Demo//EN'];
  return [...head, ...events, 'END:VCALENDAR', ''].join('\r\n');
}
