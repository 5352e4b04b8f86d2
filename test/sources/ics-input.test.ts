import { expect, test } from 'vitest';
import { MOST_EVENTS } from '../../src/core/events';
import { Refusal } from '../../src/core/refusal';
import { Edition } from '../../src/sources/calendar/edition';
import { parseCalendar } from '../../src/sources/calendar/ics';
import { CalendarStore } from '../../src/sources/calendar/store';
import { readDays, showWhen, writeCalendar, writeEvent } from '../support/ics';
import { tempFolder } from '../support/vault';

const DAY = '2026-03-10';
const NOON = 'DTSTART:20260310T120000Z';
const SOUND = writeEvent(`UID:sound | SUMMARY:Sound | ${NOON} | DTEND:20260310T130000Z`);
const listTitles = ({ events }) => events.map(({ title }) => title);

test.each([
  ['nothing', ' \r\n', /empty/],
  ['a web page', '<html>s3cret BEGIN:VCALENDAR END:VCALENDAR</html>', /web page/],
  ['a zip archive', 'PK\u0003\u0004s3cret BEGIN:VCALENDAR', /zip archive/],
  ['UTF-16 with no mark', Buffer.from(writeCalendar(), 'utf16le').toString(), /UTF-16/],
  ['other text', '{"error":"s3cret"}', /not a calendar/],
  ['a calendar that stops in a line', 'BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:s3cret', /cut short/],
  ['one that stops after an event', writeCalendar(SOUND).replace('END:VCALENDAR', ''), /cut short/],
  ['a second that stops', `${writeCalendar(SOUND)}BEGIN:VCALENDAR\n`, /cut short/],
  ['a first that stops', `BEGIN:VCALENDAR\n${writeCalendar(SOUND)}`, /cut short/],
])('%s is refused, and not quoted', (_, text, message) => {
  expect(() => parseCalendar(text)).toThrow(Refusal);
  expect(() => parseCalendar(text)).toThrow(message);
  expect(() => parseCalendar(text)).not.toThrow(/s3cret/);
});

test.each([
  ['nothing else', '', '', ['Maths', 'Physics']],
  ['one stamp', 'DTSTAMP:20260301T000000Z', 'DTSTAMP:20260301T000000Z', ['Maths', 'Physics']],
  ['two stamps', 'DTSTAMP:20260302T000000Z', 'DTSTAMP:20260301T000000Z', ['Maths']],
  [
    'two edits',
    'LAST-MODIFIED:20260302T000000Z | DTSTAMP:20260303T000000Z',
    'LAST-MODIFIED:20260301T000000Z | DTSTAMP:20260304T000000Z',
    ['Maths'],
  ],
  ['two sequences', 'SEQUENCE:1', '', ['Maths']],
])('two titles with one UID, one start and %s', (_, first, second, expected) => {
  const text = writeCalendar(
    writeEvent(`UID:lesson | SUMMARY:Maths | ${NOON} | ${first}`),
    writeEvent(`UID:lesson | SUMMARY:Physics | ${NOON} | ${second}`),
  );
  expect(listTitles(readDays(text, DAY)).sort()).toEqual(expected);
});

test('a calendar of busy times is not an empty day', () => {
  const text = writeCalendar('BEGIN:VFREEBUSY | FREEBUSY:20260310T100000Z/PT1H | END:VFREEBUSY');
  expect(readDays(text, DAY).problems).toEqual([
    { code: 'incomplete', message: expect.stringContaining('busy times at line 2') },
  ]);
});

test('a calendar with no events is an empty day', () => {
  expect(readDays(writeCalendar(), DAY)).toEqual({ events: [], problems: [] });
});

test.each([
  ['as it should be', (text) => text],
  [
    'with a byte-order mark and blank lines',
    (text) => `\ufeff\n${text.replaceAll('\r\n', '\r\n\r\n')}`,
  ],
  ['with bare LF', (text) => text.replaceAll('\r\n', '\n').trim()],
  ['with bare CR', (text) => text.replaceAll('\r\n', '\r')],
  ['with spaces at the ends of lines', (text) => text.replaceAll('\r\n', ' \r\n')],
  ['folded everywhere', (text) => text.replace(/(?<=DTST|SUMMARY:So|END:VEV)/g, '\r\n\t')],
  ['in lower case', (text) => text.toLowerCase().replaceAll('sound', 'Sound')],
  ['twice over', (text) => text + text],
])('a calendar is read %s', (_, change) => {
  expect(readDays(change(writeCalendar(SOUND)), DAY)).toEqual({
    events: [
      {
        source: 'calendar',
        title: 'Sound',
        start: `${DAY}T12:00:00.000Z`,
        end: `${DAY}T13:00:00.000Z`,
      },
    ],
    problems: [],
  });
});

test('events with no UID are all kept, to-dos are not, and a transparent one says so', () => {
  const text = writeCalendar(
    writeEvent(NOON),
    writeEvent(`${NOON} | TRANSP:TRANSPARENT`),
    `BEGIN:VTODO | ${NOON} | END:VTODO`,
  );
  expect(readDays(text, DAY).events.map(({ transparent }) => transparent)).toEqual([
    undefined,
    true,
  ]);
});

test.each([
  ['SUMMARY;LANGUAGE=en:Tea\\, cake\\; C:\\\\Scans\\nand more', 'Tea, cake; C:\\Scans and more'],
  ['SUMMARY:\u001b[2J\u202eHid\u{e0041}den\u2028👩‍🔬', '[2JHidden 👩‍🔬'],
  ['SUMMARY:', '(No title)'],
  [`SUMMARY:${'a'.repeat(100_000)}`, `${'a'.repeat(299)}…`],
])('title %# is one bounded line', (line, title) => {
  expect(listTitles(readDays(writeCalendar(writeEvent(`${NOON} | ${line}`)), DAY))).toEqual([
    title,
  ]);
});

test.each([
  ['no start', 'DTEND:20260310T120000Z', false, /“Odd” at line 2 is left out: it has no start/],
  ['a day that does not exist', 'DTSTART:20260230T120000Z', false, /no start/],
  ['an unclosed quote', 'DTSTART;TZID="s3cret:20260310T120000', false, /no start/],
  ['a line that is no property', `${NOON} | s3cret words`, true, /may be wrong: line 5 cannot/],
  ['a broken end', `${NOON} | DTEND:s3cret`, true, /its DTEND at line 5/],
  ['an endless duration', `${NOON} | DURATION:P${'9'.repeat(30)}D`, true, /its DURATION/],
  [
    'a rule with an unknown part',
    'DTSTART:20260101 | RRULE:FREQ=DAILY;UNTL=20260102',
    false,
    /its RRULE/,
  ],
  ['a rule that stands still', `${NOON} | RRULE:FREQ=DAILY;INTERVAL=0`, true, /its RRULE/],
  [
    'a rule of another calendar system',
    `${NOON} | RRULE:RSCALE=HEBREW;FREQ=YEARLY`,
    true,
    /its RRULE/,
  ],
  [
    'a broken RECURRENCE-ID',
    `${NOON} | UID:sound | SEQUENCE:1 | RECURRENCE-ID:x`,
    true,
    /its RECURRENCE-ID/,
  ],
  ['endless parameters', `${NOON} | EXDATE${';A=b'.repeat(200_000)}:20260311`, true, /its EXDATE/],
  ['an alarm that never ends', `${NOON} | BEGIN:VALARM`, true, /line 5/],
  [
    'an unknown zone',
    'DTSTART;TZID=Mars/Olympus:20260311T030000',
    false,
    /“Mars\/Olympus”, is unknown/,
  ],
  ['an ambiguous zone', 'DTSTART;TZID=BST:20260310T120000', false, /“BST”, is unknown/],
  [
    'an end in an unknown zone',
    `${NOON} | DTEND;TZID=Mars:20260310T130000`,
    false,
    /“Mars”, is unknown/,
  ],
  [
    'a dense rule in an unknown zone',
    'DTSTART;TZID=Mars:20260101T000000 | RRULE:FREQ=SECONDLY',
    false,
    /“Mars”/,
  ],
  [
    'an exception in an unknown zone',
    `${NOON} | EXDATE;TZID=Mars:20260311T120000`,
    true,
    /unknown time zone “Mars”/,
  ],
  [
    'rules that undo each other',
    `${NOON} | ${'RRULE:FREQ=SECONDLY | '.repeat(5)}EXRULE:FREQ=SECONDLY`,
    false,
    /takes too long/,
  ],
])('an event with %s is a problem, and the rest is read', (_, lines, isShown, message) => {
  const found = readDays(writeCalendar(writeEvent(`SUMMARY:Odd | ${lines}`), SOUND), DAY);
  expect(listTitles(found)).toEqual(isShown ? ['Odd', 'Sound'] : ['Sound']);
  expect(found.problems).toEqual([
    { code: expect.any(String), message: expect.stringMatching(message) },
  ]);
  expect(found.problems[0].message).not.toContain('s3cret');
});

test('an event that never ends does not swallow the next', () => {
  const found = readDays(writeCalendar(`BEGIN:VEVENT | SUMMARY:Odd | ${NOON}`, SOUND), DAY);
  expect([listTitles(found), found.problems.length]).toEqual([['Odd', 'Sound'], 1]);
});

test.each([
  ['is broken', 'TZOFFSETTO:soon', /is unknown/],
  ['changes every second', 'TZOFFSETTO:+0100 | RRULE:FREQ=SECONDLY', /takes too long/],
])('a zone that %s is a problem', (_, lines, message) => {
  const zone = `BEGIN:VTIMEZONE | TZID:Own | BEGIN:STANDARD | DTSTART:19700101T000000 | ${lines} | END:STANDARD | END:VTIMEZONE`;
  const found = readDays(
    writeCalendar(zone, writeEvent('DTSTART;TZID=Own:20260310T120000'), SOUND),
    DAY,
  );
  expect(listTitles(found)).toEqual(['Sound']);
  expect(found.problems).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test('an unknown zone is no problem on days that its event cannot be on', () => {
  const text = writeCalendar(writeEvent('DTSTART;TZID=Mars:20260101T120000 | RRULE:FREQ=MONTHLY'));
  expect(readDays(text, DAY).problems).toEqual([]);
  expect(readDays(text, '2026-03-01').problems).toHaveLength(1);
});

test('a calendar that is broken all over lists ten problems and counts the rest', () => {
  const { problems } = readDays(writeCalendar(...Array(50).fill(writeEvent('SUMMARY:Odd'))), DAY);
  expect([problems.length, problems[10].message]).toEqual([
    11,
    'The calendar has 40 more problems.',
  ]);
});

test('a full day is cut and says so, and what is cut is the rule that fills it', () => {
  const flood = writeEvent('SUMMARY:Tick | DTSTART:19000101T000000Z | RRULE:FREQ=SECONDLY');
  const found = readDays(writeCalendar(flood, SOUND), `${DAY} 2026-03-11`);
  expect(found.events).toHaveLength(2 * MOST_EVENTS);
  expect(listTitles(found)).toContain('Sound');
  expect(found.problems).toEqual([
    {
      code: 'too-large',
      message: expect.stringMatching(/2026-03-10 and 1 later day have more than 500/),
    },
  ]);
});

test('a day that is exactly full is not cut, and events from the day before take room in it', () => {
  const full = Array(MOST_EVENTS).fill(writeEvent('DTSTART:20260310 | DTEND:20260312'));
  expect(readDays(writeCalendar(...full), DAY).problems).toEqual([]);
  const found = readDays(
    writeCalendar(writeEvent('DTSTART:20260311'), ...full),
    `${DAY} 2026-03-11`,
  );
  expect(found.events).toHaveLength(MOST_EVENTS);
  expect(found.problems).toMatchObject([
    { message: expect.stringMatching(/^2026-03-11 has more/) },
  ]);
});

test('a listing is remembered for its days and its timekeeping', () => {
  const text = writeCalendar(writeEvent('DTSTART:20260310T030000'));
  const calendar = new Edition('1', text, undefined, new CalendarStore(tempFolder(), 'work.ics'));
  const list = (timekeeping) => calendar.listEvents({ first: DAY, last: DAY }, timekeeping);
  const first = list({ timeZone: 'UTC' });
  expect(list({ timeZone: 'Asia/Tokyo' }).events.map(showWhen)).toEqual(['03-09 18:00 0']);
  expect(list({ timeZone: 'UTC', dayStartsAt: '04:00' }).events).toEqual([]);
  expect(list({ timeZone: 'UTC' })).toBe(first);
});
