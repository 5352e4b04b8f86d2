import { note } from './vault';

/** Writes a calendar. Each event is a title, its start and its end in UTC, and any more of its lines. */
export const calendarOf = (...events) =>
  note(
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    ...events.flatMap(([title, start, end, ...more], index) => [
      'BEGIN:VEVENT',
      `UID:${index}`,
      `SUMMARY:${title}`,
      `DTSTART:${start.replace(/[-:]/g, '')}00Z`,
      `DTEND:${end.replace(/[-:]/g, '')}00Z`,
      ...more,
      'END:VEVENT',
    ]),
    'END:VCALENDAR',
  );

/** Makes an event between two times in UTC, written `YYYY-MM-DDTHH:mm`. */
export const timedEvent = (title, start, end, more = {}) => ({
  title,
  start: new Date(`${start}Z`).toISOString(),
  end: new Date(`${end}Z`).toISOString(),
  ...more,
});

/** Adds a source that has only these events to an app, and returns the requests that it will be read with. */
export function addEvents(app, events, { name = 'calendar', problems = [] } = {}) {
  const requests = [];
  app.eventSources.push({
    id: name,
    name,
    policies: [],
    locate: async () => ({ tasks: [] }),
    async read(request) {
      requests.push(request);
      return {
        status: { name, state: 'fresh', readAt: new Date().toISOString(), problems: [] },
        details: {},
        tasks: () => [],
        lists: () => ({ today: [], inbox: [], logbook: [] }),
        listEvents: () => ({ events: events.map((each) => ({ ...each, source: name })), problems }),
      };
    },
  });
  return requests;
}
