import { describe, expect, test } from 'vitest';
import { readDays, showWhen, writeCalendar, writeEvent } from '../support/ics';

const NEW_YORK = { timeZone: 'America/New_York' };
const IN_BERLIN = ';TZID=Europe/Berlin:';
const IN_NEW_YORK = ';TZID=America/New_York:';

/** Each of `events` that has no BEGIN is wrapped as an event, and they share a UID. */
function show(events, days, options) {
  const parts = events.map((lines) =>
    /^(?:BEGIN|X-WR)/.test(lines) ? lines : writeEvent(`UID:a | ${lines}`),
  );
  const found = readDays(writeCalendar(...parts), days, options);
  expect(found.problems).toEqual([]);
  return found.events.map(showWhen).join(', ');
}

describe('zones', () => {
  const define = (name) =>
    [
      `BEGIN:VTIMEZONE | TZID:${name}`,
      'BEGIN:STANDARD | DTSTART:16010101T030000 | TZOFFSETFROM:+0400 | TZOFFSETTO:+0300',
      'RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10 | END:STANDARD',
      'BEGIN:DAYLIGHT | DTSTART:16010101T020000 | TZOFFSETFROM:+0300 | TZOFFSETTO:+0400',
      'RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3;UNTIL=20260328T230000Z | END:DAYLIGHT',
      'END:VTIMEZONE',
    ].join(' | ');
  const inWinterAndSummer = (parameter, ...others) =>
    show(
      [...others, `DTSTART${parameter}:20260115T120000 | RRULE:FREQ=MONTHLY;INTERVAL=6`],
      '2026-01-01 2026-12-31',
      NEW_YORK,
    );

  test.each([
    ['Europe/Berlin', '11:00', '10:00'],
    ['"Asia/Kathmandu"', '06:15', '06:15'],
    ['australia/sydney', '01:00', '02:00'],
    ['US/Pacific', '20:00', '19:00'],
    ['GMT', '12:00', '12:00'],
    ['GMT Standard Time', '12:00', '11:00'],
    ['Pacific Standard Time (Mexico)', '20:00', '19:00'],
    ['UTC-02', '14:00', '14:00'],
    ['GMT+0530', '06:30', '06:30'],
    ['/mozilla.org/20050126_1/Europe/Paris', '11:00', '10:00'],
    ['/example.org/America/Argentina/Buenos_Aires', '15:00', '15:00'],
    ['tzone://Microsoft/Utc', '12:00', '12:00'],
    ['"(UTC-06:00) Central Time (US & Canada)"', '18:00', '17:00'],
    ['Central Time (US & Canada)', '18:00', '17:00'],
    ['Coordinated Universal Time', '12:00', '12:00'],
    ['"(UTC) Coordinated Universal Time"', '12:00', '12:00'],
    ['(UTC+01:00) Amsterdam, Berlin, Bern', '11:00', '10:00'],
  ])('noon in %s is %s in winter and %s in summer', (name, winter, summer) => {
    expect(inWinterAndSummer(`;TZID=${name}`)).toBe(`01-15 ${winter} 0, 07-15 ${summer} 0`);
  });

  test.each([
    ['Customized Time Zone', '09:00', '08:00'],
    ['Eastern Standard Time', '09:00', '08:00'],
    ['Europe/berlin', '09:00', '08:00'],
    ['Europe/Berlin', '11:00', '10:00'],
  ])("with a file's own %s, noon is %s and %s", (name, winter, summer) => {
    expect(inWinterAndSummer(`;TZID=${name}`, define(name))).toBe(
      `01-15 ${winter} 0, 07-15 ${summer} 0`,
    );
  });

  test('a zone may be defined after the event that uses it', () => {
    const text = writeCalendar(writeEvent('DTSTART;TZID=Own:20260115T120000'), define('Own'));
    expect(readDays(text, '2026-01-15').events.map(showWhen)).toEqual(['01-15 09:00 0']);
  });

  test('a defined zone keeps its last offset once its rule has ended', () => {
    expect(show([define('Own'), 'DTSTART;TZID=Own:20290715T120000'], '2029-07-15')).toBe(
      '07-15 09:00 0',
    );
  });

  test("a floating time is in the calendar's zone, or else the user's", () => {
    expect(inWinterAndSummer('')).toBe('01-15 17:00 0, 07-15 16:00 0');
    expect(inWinterAndSummer('', 'X-WR-TIMEZONE:Asia/Tokyo')).toBe('01-15 03:00 0, 07-15 03:00 0');
  });

  test('each calendar of a file has its own zones', () => {
    const event = writeEvent('DTSTART:20260310T120000');
    const text = ['Asia/Tokyo', 'Europe/Paris'].map((zone) =>
      writeCalendar(`X-WR-TIMEZONE:${zone}`, event),
    );
    expect(readDays(text.join('\ufeff'), '2026-03-10').events.map(showWhen)).toEqual([
      '03-10 03:00 0',
      '03-10 11:00 0',
    ]);
  });
});

test.each([
  ['a date with no end', 'DTSTART;VALUE=DATE:20260308', '03-08 to 03-08'],
  ['a date without VALUE=DATE', 'DTSTART:20260305 | DTEND:20260309', '03-05 to 03-08'],
  ['a date that ends as it starts', 'DTSTART:20260308 | DTEND:20260308', '03-08 to 03-08'],
  ['a date with a zone', 'DTSTART;TZID=Asia/Tokyo:20260308 | DURATION:P1W', '03-08 to 03-14'],
  ['dates that end before the day', 'DTSTART:20260305 | DTEND:20260308', ''],
  [
    "Outlook's all-day times",
    `DTSTART${IN_BERLIN}20260308T000000 | DTEND${IN_BERLIN}20260309T000000 | X-MICROSOFT-CDO-ALLDAYEVENT:TRUE`,
    '03-08 to 03-08',
  ],
  ['no length, as the day starts', 'DTSTART:20260308T000000', '03-08 05:00 0'],
  ['no length, as the next starts', 'DTSTART:20260309T000000', ''],
  ['an end as the day starts', 'DTSTART:20260307T230000 | DTEND:20260308T000000', ''],
  ['an end before the start', 'DTSTART:20260308T110000 | DTEND:20260308T100000', '03-08 14:00 60'],
  [
    'an end in another zone',
    `DTSTART:20260308T100000 | DTEND${IN_BERLIN}20260308T170000`,
    '03-08 14:00 120',
  ],
  ['a nominal day', 'DTSTART:20260307T120000 | DURATION:P1D', '03-07 17:00 1380'],
  ['an exact day', 'DTSTART:20260307T120000 | DURATION:PT24H', '03-07 17:00 1440'],
  [
    'a repeated end, which is exact',
    'DTSTART:20260228T220000 | DTEND:20260301T060000 | RRULE:FREQ=WEEKLY',
    '03-08 03:00 480',
  ],
  ['a time that is skipped', 'DTSTART:20260301T023000 | RRULE:FREQ=DAILY', '03-08 07:30 0'],
  ['a start that is skipped', 'DTSTART:20260308T023000 | DTEND:20260308T030000', '03-08 07:30 30'],
  ['a rule in UTC', 'DTSTART:20260301T120000Z | RRULE:FREQ=DAILY', '03-08 12:00 0'],
  [
    'an occurrence that began weeks ago',
    'DTSTART:20200201T120000Z | DURATION:P40D | RRULE:FREQ=YEARLY',
    '02-01 12:00 57600',
  ],
])('on the day that summer time starts: %s', (_, lines, expected) => {
  expect(show([lines], '2026-03-08', NEW_YORK)).toBe(expected);
});

test.each([
  [
    'a time that happens twice is the first',
    'DTSTART:20261025T013000 | RRULE:FREQ=DAILY',
    '11-01 05:30 0',
  ],
  ['the day has its 25th hour', 'DTSTART:20261102T043000Z', '11-02 04:30 0'],
  ['a nominal day is longer', 'DTSTART:20261031T120000 | DURATION:P1D', '10-31 16:00 1500'],
  [
    'UNTIL in the second pass is after the first',
    'DTSTART:20261025T014500 | RRULE:FREQ=DAILY;UNTIL=20261101T061500Z',
    '11-01 05:45 0',
  ],
])('on the day that summer time ends: %s', (_, lines, expected) => {
  expect(show([lines], '2026-11-01', NEW_YORK)).toBe(expected);
});

test('an hourly rule has no hour twice when the clocks skip one', () => {
  const hourly = show(
    [`DTSTART${IN_NEW_YORK}20260101T000000 | RRULE:FREQ=HOURLY`],
    '2026-03-08',
    NEW_YORK,
  );
  expect(hourly.split(', ')).toHaveLength(23);
});

test('a day that starts at 04:00 has the night after it, and its own date', () => {
  const events = [
    'DTSTART:20260301T030000 | RRULE:FREQ=DAILY;BYHOUR=3,4',
    'DTSTART:20260307',
    'DTSTART:20260308',
  ];
  expect(show(events, '2026-03-07', { ...NEW_YORK, dayStartsAt: '04:00' })).toBe(
    '03-07 to 03-07, 03-07 09:00 0, 03-08 07:00 0',
  );
});

describe('a series of 10:00 in Berlin from the 10th to the 12th', () => {
  const SERIES = `DTSTART${IN_BERLIN}20260310T100000 | DURATION:PT1H | SUMMARY:Sync`;
  const RULE = 'RRULE:FREQ=DAILY;COUNT=3';
  const [TENTH, ELEVENTH, TWELFTH] = ['10', '11', '12'].map((date) => `03-${date} 09:00 60`);
  const MOVED = 'DTSTART:20260311T150000Z | DURATION:PT30M';
  const ONWARD = 'RECURRENCE-ID;RANGE=THISANDFUTURE:20260311T090000Z';

  test.each([
    ['EXDATE in UTC', `${RULE} | EXDATE:20260311T090000Z`, [TENTH, TWELFTH]],
    ['EXDATE in another zone', `${RULE} | EXDATE${IN_NEW_YORK}20260311T050000`, [TENTH, TWELFTH]],
    ['floating EXDATEs', `${RULE} | EXDATE:20260310T100000,20260311T100000`, [TWELFTH]],
    ['EXDATE as a date', `${RULE} | EXDATE;VALUE=DATE:20260311`, [TENTH, TWELFTH]],
    ['EXDATE at another hour', `${RULE} | EXDATE:20260311T100000Z`, [TENTH, ELEVENTH, TWELFTH]],
    ['EXRULE', `${RULE} | EXRULE:FREQ=WEEKLY;BYDAY=WE`, [TENTH, TWELFTH]],
    ['UNTIL on an occurrence', 'RRULE:FREQ=DAILY;UNTIL=20260311T090000Z', [TENTH, ELEVENTH]],
    ['UNTIL just before one', 'RRULE:FREQ=DAILY;UNTIL=20260311T085959Z', [TENTH]],
    ['a floating UNTIL', 'RRULE:FREQ=DAILY;UNTIL=20260311T095959', [TENTH]],
    ['UNTIL as a date', 'RRULE:FREQ=DAILY;UNTIL=20260311', [TENTH, ELEVENTH]],
    ['two rules', `${RULE} | RRULE:FREQ=DAILY;COUNT=2`, [TENTH, ELEVENTH, TWELFTH]],
    [
      'RDATEs, one of them its start',
      'RDATE:20260310T090000Z | RDATE;VALUE=DATE:20260312',
      [TENTH, TWELFTH],
    ],
    [
      'periods',
      'RDATE;VALUE=PERIOD:20260309T120000Z/PT2H,20260313T120000Z/20260313T121500Z',
      ['03-09 12:00 120', TENTH, '03-13 12:00 15'],
    ],
  ])('with %s', (_, lines, expected) => {
    expect(show([`${SERIES} | ${lines}`], '2026-03-09 2026-03-14')).toBe(expected.join(', '));
  });

  test.each([
    [
      'moves one',
      [`RECURRENCE-ID:20260311T090000Z | ${MOVED}`],
      [TENTH, '03-11 15:00 30', TWELFTH],
    ],
    [
      'names one by its date',
      [`RECURRENCE-ID:20260311 | ${MOVED}`],
      [TENTH, '03-11 15:00 30', TWELFTH],
    ],
    [
      'moves one away',
      ['RECURRENCE-ID:20260311T100000 | DTSTART:20260601T090000Z'],
      [TENTH, TWELFTH],
    ],
    ['cancels one', ['RECURRENCE-ID:20260311T090000Z | STATUS:CANCELLED'], [TENTH, TWELFTH]],
    [
      'makes one all-day',
      ['RECURRENCE-ID:20260311T090000Z | DTSTART:20260311'],
      ['03-11 to 03-11', TENTH, TWELFTH],
    ],
    [
      'is newer than another',
      [
        `RECURRENCE-ID:20260311T100000 | SEQUENCE:10 | ${MOVED}`,
        'RECURRENCE-ID:20260311T090000Z | SEQUENCE:9 | STATUS:CANCELLED',
      ],
      [TENTH, '03-11 15:00 30', TWELFTH],
    ],
    [
      'moves the later ones too',
      [`${ONWARD} | ${MOVED}`],
      [TENTH, '03-11 15:00 30', '03-12 15:00 30'],
    ],
    [
      'moves the later ones by days',
      [`${ONWARD} | DTSTART:20260313T090000Z`],
      [TENTH, '03-13 09:00 0', '03-14 09:00 0'],
    ],
    [
      'makes the later ones all-day',
      [`${ONWARD} | DTSTART:20260311`],
      ['03-11 to 03-11', '03-12 to 03-12', TENTH],
    ],
    ['cancels the later ones too', [`${ONWARD} | STATUS:CANCELLED`], [TENTH]],
    ['is a newer master', [`${SERIES} | SEQUENCE:3`], [TENTH]],
    ['is a newer master that has no start and cancels it', ['SEQUENCE:3 | STATUS:CANCELLED'], []],
    [
      'is a later edit of equal SEQUENCE',
      [`${SERIES} | SEQUENCE:2 | LAST-MODIFIED:20260301T000000Z`],
      [TENTH],
    ],
    [
      'is left over from an older rule',
      [`RECURRENCE-ID:20260313T090000Z | ${MOVED} | RRULE:FREQ=DAILY`],
      [TENTH, ELEVENTH, TWELFTH],
    ],
  ])('with another event that %s', (_, others, expected) => {
    expect(show([...others, `${SERIES} | ${RULE} | SEQUENCE:2`], '2026-03-09 2026-03-14')).toBe(
      expected.join(', '),
    );
  });

  test('an override is on its own day alone, with or without a master, unless it is excluded', () => {
    const override = 'RECURRENCE-ID:20260311T090000Z | DTSTART:20260601T090000Z';
    expect(show([override], '2026-06-01')).toBe('06-01 09:00 0');
    expect(show([`${SERIES} | ${RULE}`, override], '2026-06-01')).toBe('06-01 09:00 0');
    expect(show([`${SERIES} | ${RULE} | EXDATE:20260311T090000Z`, override], '2026-06-01')).toBe(
      '',
    );
  });

  test('later occurrences that were moved in UTC still follow summer time', () => {
    expect(show([`${SERIES} | RRULE:FREQ=DAILY`, `${ONWARD} | ${MOVED}`], '2026-04-01')).toBe(
      '04-01 14:00 30',
    );
  });
});

test.each([
  [
    'EXDATE at a local midnight',
    'COUNT=3 | EXDATE;TZID=Tokyo Standard Time:20260311T000000',
    '10 12',
  ],
  ["EXDATE at the owner's midnight, in UTC", 'COUNT=3 | EXDATE:20260310T230000Z', '10 12'],
  ["EXDATE at UTC's midnight", 'COUNT=3 | EXDATE:20260311T000000Z', '10 12'],
  ["UNTIL at the owner's midnight", 'UNTIL=20260311T230000Z', '10 11 12'],
  ["UNTIL at the end of UTC's day", 'UNTIL=20260311T235959Z', '10 11'],
  ["UNTIL at the end of the user's day", 'UNTIL=20260312T035959Z', '10 11'],
])('an all-day series with %s', (_, rest, dates) => {
  const events = ['X-WR-TIMEZONE:Europe/Berlin', `DTSTART:20260310 | RRULE:FREQ=DAILY;${rest}`];
  expect(
    show(events, '2026-03-09 2026-03-14', NEW_YORK).replace(/03-(\d\d) to [\d-]+,?/g, '$1'),
  ).toBe(dates);
});

test.each([
  ['ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.com', 0],
  ['attendee;cn="Me: all";partstat=declined:MAILTO:Me@Exam |  ple.com', 0],
  ['ATTENDEE;EMAIL=Me@example.com;PARTSTAT=DECLINED:/aBcD/principal/', 0],
  ['ATTENDEE;EMAIL=other@example.com;PARTSTAT=DECLINED:urn:uuid:1', 1],
  ['ATTENDEE;PARTSTAT=DECLINED:', 1],
  ['ATTENDEE;PARTSTAT=TENTATIVE:mailto:me@example.com', 1],
  ['ATTENDEE;PARTSTAT=DECLINED:mailto:not-me@example.com', 1],
  ['ATTENDEE;CN=me@example.com;PARTSTAT=DECLINED:mailto:other@example.com', 1],
  ['BEGIN:VALARM | ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.com | END:VALARM', 1],
])('%s leaves %d events', (line, count) => {
  const text = writeCalendar(writeEvent(`DTSTART:20260310 | ${line}`));
  for (const email of [' ME@example.com', 'me@work.example, me@example.com,'])
    expect(readDays(text, '2026-03-10', { email }).events).toHaveLength(count);
  expect(readDays(text, '2026-03-10').events).toHaveLength(1);
});
