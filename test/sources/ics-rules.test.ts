import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../../src/sources/calendar/ics/budget';
import { Repeat } from '../../src/sources/calendar/ics/repeat';
import { parseRule } from '../../src/sources/calendar/ics/rule';
import { parseStamp } from '../../src/sources/calendar/ics/values';
import { readDays, writeCalendar, writeEvent } from '../support/ics';

const DAY_MS = 86_400_000;

function listStarts(start, rule, days) {
  const { events, problems } = readDays(
    writeCalendar(writeEvent(`DTSTART:${start} | RRULE:${rule}`)),
    days,
  );
  expect(problems).toEqual([]);
  return events.map((event) => event.start);
}

test.each([
  ['20260130', 'FREQ=DAILY;INTERVAL=2;COUNT=3', '260130 260201 260203'],
  ['20260130', 'FREQ=DAILY;UNTIL=20260201', '260130 260131 260201'],
  ['20260130', 'FREQ=DAILY;UNTIL=20260201;COUNT=-1', '260130 260131 260201'],
  ['20260130', 'freq=daily; count=2;x-note=1;', '260130 260131'],
  ['20260130', 'FREQ=DAILY;UNTIL=20260129', ''],
  ['20260130', '', '260130'],
  ['20260130', 'FREQ=DAILY;BYDAY=SA,SU;BYMONTH=3;COUNT=3', '260130 260301 260307'],
  ['20260130', 'FREQ=DAILY;BYHOUR=9,10;COUNT=2', '260130 260131'],
  ['20260303', 'FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;COUNT=4', '260303 260308 260317 260322'],
  ['20260303', 'FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;COUNT=4;WKST=SU', '260303 260315 260317 260329'],
  ['20260304', 'FREQ=WEEKLY;BYDAY=MO,WE,FR;BYSETPOS=2;COUNT=2', '260304 260311'],
  ['20260131', 'FREQ=MONTHLY;COUNT=3', '260131 260331 260531'],
  ['20260131', 'FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=3', '260131 260228 260331'],
  ['20260130', 'FREQ=MONTHLY;BYDAY=5FR;COUNT=3', '260130 260529 260731'],
  ['20260105', 'FREQ=MONTHLY;INTERVAL=2;BYDAY=1MO,-1FR;COUNT=4', '260105 260130 260302 260327'],
  ['20260213', 'FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13;COUNT=3', '260213 260313 261113'],
  ['20260130', 'FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1,1;COUNT=3', '260130 260202 260227'],
  ['20240229', 'FREQ=YEARLY;COUNT=2', '240229 280229'],
  ['20260115', 'FREQ=YEARLY;BYMONTH=1,7;COUNT=3', '260115 260715 270115'],
  ['20261126', 'FREQ=YEARLY;BYMONTH=11;BYDAY=4TH;COUNT=2', '261126 271125'],
  ['20260309', 'FREQ=YEARLY;BYDAY=10MO;COUNT=2', '260309 270308'],
  ['20270301', 'FREQ=YEARLY;BYYEARDAY=60,-1;COUNT=3', '270301 271231 280229'],
  ['20241230', 'FREQ=YEARLY;BYWEEKNO=1;BYDAY=MO;COUNT=3', '241230 251229 270104'],
  ['20210101', 'FREQ=YEARLY;BYWEEKNO=53;BYDAY=FR;COUNT=2', '210101 270101'],
  ['20251224', 'FREQ=YEARLY;BYWEEKNO=-1;COUNT=2', '251224 261230'],
  ['20250101', 'FREQ=YEARLY;BYWEEKNO=1;BYDAY=WE;WKST=SU;COUNT=2', '250101 260107'],
  ['20260130', 'FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30', '260130'],
])('from %s, "%s" picks the days %s', (start, rule, days) => {
  const starts = listStarts(start, rule, '2021-01-01 2028-12-31');
  expect(starts.map((day) => day.slice(2).replaceAll('-', '')).join(' ')).toBe(days);
});

test.each([
  ['FREQ=HOURLY;INTERVAL=7;COUNT=4', '10T09:00:00 10T16:00:00 10T23:00:00 11T06:00:00'],
  ['FREQ=HOURLY;BYMINUTE=0,20,40;BYSETPOS=1,-1;COUNT=3', '10T09:00:00 10T09:40:00 10T10:00:00'],
  ['FREQ=MINUTELY;INTERVAL=45;BYHOUR=9;COUNT=3', '10T09:00:00 10T09:45:00 11T09:00:00'],
  ['FREQ=MINUTELY;BYSECOND=0,30;UNTIL=20260310T090100Z', '10T09:00:00 10T09:00:30 10T09:01:00'],
  ['FREQ=SECONDLY;INTERVAL=40;BYMINUTE=0,2;COUNT=3', '10T09:00:00 10T09:00:40 10T09:02:00'],
  ['FREQ=DAILY;BYHOUR=8,9;BYMINUTE=0,30;COUNT=3', '10T09:00:00 10T09:30:00 11T08:00:00'],
  ['FREQ=WEEKLY;BYDAY=TU,WE;BYHOUR=9,17;BYSETPOS=1,-1', '10T09:00:00 11T17:00:00'],
])('"%s" picks the times %s', (rule, times) => {
  const starts = listStarts('20260310T090000Z', rule, '2026-03-10 2026-03-11');
  expect(starts.map((start) => start.slice(8, 19)).join(' ')).toBe(times);
});

const SINCE_1900 = (Date.parse('2026-03-10') - Date.parse('1900-01-01')) / DAY_MS;

test.each([
  ['FREQ=DAILY', 1, 10],
  ['FREQ=SECONDLY;BYHOUR=23;BYMINUTE=59', 60, 200],
  ['FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30', 0, 10],
  ['FREQ=SECONDLY;BYSETPOS=2', 0, 10],
  ['FREQ=DAILY;COUNT=999999999999999999999', 1, 10],
  ['FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30;COUNT=5', 0, 10_000],
  [`FREQ=DAILY;COUNT=${SINCE_1900 + 1}`, 1, 10_000],
  [`FREQ=DAILY;COUNT=${SINCE_1900}`, 0, 10_000],
  [`FREQ=MINUTELY;COUNT=${SINCE_1900 * 1440 + 7}`, 7, 10_000],
])('from 1900, "%s" has %d times in a day of 2026, within %d steps', (rule, times, steps) => {
  const repeat = new Repeat(parseRule(rule), parseStamp('19000101T000000'));
  const day = Date.parse('2026-03-10');
  expect([...repeat.list(day, day + DAY_MS - 1, new Budget(steps))]).toHaveLength(times);
});

const someOf = (name, values) =>
  fc.option(
    fc.subarray(values, { minLength: 1 }).map((chosen) => `${name}=${chosen.join()}`),
    { freq: 2 },
  );

const rules = fc
  .tuple(
    fc.oneof(
      fc
        .tuple(
          fc.constantFrom('DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'),
          fc.integer({ min: 1, max: 5 }),
        )
        .map(([frequency, interval]) => `FREQ=${frequency};INTERVAL=${interval}`),
      fc.constantFrom(
        'FREQ=HOURLY;INTERVAL=31',
        'FREQ=MINUTELY;INTERVAL=1500',
        'FREQ=SECONDLY;INTERVAL=90001',
      ),
    ),
    someOf('BYDAY', ['MO', 'WE', 'SU', '2TU', '-1FR']),
    fc.oneof(
      someOf('BYMONTH', [1, 2, 12]),
      someOf('BYMONTHDAY', [1, 29, -1]),
      someOf('BYYEARDAY', [1, 60, -1]),
      someOf('BYWEEKNO', [1, 52, 53, -1]),
    ),
    someOf('BYHOUR', [0, 23]),
    someOf('BYSETPOS', [1, 2, -1]),
    fc.constantFrom('WKST=MO', 'WKST=SU'),
  )
  .map((parts) => parts.filter(Boolean).join(';'));

test('skipping ahead finds what walking from the start does, wherever COUNT runs out', () => {
  const seconds = fc.integer({ min: -(10 ** 9), max: 10 ** 9 });
  const share = fc.integer({ min: 0, max: 100 });
  let compared = 0;
  fc.assert(
    fc.property(rules, seconds, share, share, (text, second, countShare, windowShare) => {
      const start = { local: second * 1000, isDate: false };
      const list = (rule, from, to) => [
        ...new Repeat(parseRule(rule), start).list(from, to, new Budget(Infinity)),
      ];
      const walked = list(text, start.local + 1, start.local + 20 * 365 * DAY_MS);
      const counted = walked.slice(0, Math.ceil((walked.length * countShare) / 100));
      const from = (counted.at(-1) ?? start.local) - windowShare * 1e8;
      const to = Math.min(from + 400 * DAY_MS, start.local + 20 * 365 * DAY_MS);
      const skipped = list(
        `${text};COUNT=${counted.length + 1}`,
        Math.max(from, start.local + 1),
        to,
      );
      expect(skipped).toEqual(counted.filter((local) => local >= from && local <= to));
      compared += skipped.length;
    }),
    { numRuns: 150 },
  );
  expect(compared).toBeGreaterThan(300);
});
