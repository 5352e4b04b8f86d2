import { describe, expect, test } from 'vitest';
import { findBlock, findSpan } from '../../src/core/hours';

const BERLIN = { timeZone: 'Europe/Berlin' };
const LATE = { ...BERLIN, dayStartsAt: '04:00' };
const inUtc = ({ start, end }) =>
  [start, end].map((instant) => new Date(instant).toISOString().slice(5, 16)).join(' ');

// In 2026, Berlin's clocks skip from 02:00 to 03:00 on 29 March, and repeat that hour on 25 October.
test.each([
  ['has no end', '03-10', '09:00', undefined, BERLIN, '03-10T08:00 03-10T08:30'],
  ['passes midnight', '03-10', '23:00', '01:00', BERLIN, '03-10T22:00 03-11T00:00'],
  ['ends at 24:00', '03-10', '22:00', '24:00', BERLIN, '03-10T21:00 03-10T23:00'],
  ['starts at 24:00', '03-10', '24:00', '01:00', BERLIN, '03-10T23:00 03-11T00:00'],
  ['fills a short day', '03-29', '00:00', '24:00', BERLIN, '03-28T23:00 03-29T22:00'],
  ['fills a long day', '10-25', '00:00', '24:00', BERLIN, '10-24T22:00 10-25T23:00'],
  ['holds the skipped hour', '03-29', '01:00', '04:00', BERLIN, '03-29T00:00 03-29T02:00'],
  ['starts in the skipped hour', '03-29', '02:30', '03:15', BERLIN, '03-29T01:30 03-29T02:15'],
  ['follows the skipped hour', '03-29', '09:00', '10:00', BERLIN, '03-29T07:00 03-29T08:00'],
  ['holds the repeated hour', '10-25', '01:00', '04:00', BERLIN, '10-24T23:00 10-25T03:00'],
  ['starts in the repeated hour', '10-25', '02:30', undefined, BERLIN, '10-25T00:30 10-25T01:00'],
  ['is in the night of a late day', '03-10', '01:00', '02:00', LATE, '03-11T00:00 03-11T01:00'],
  ['opens a late day', '03-10', '04:00', '05:00', LATE, '03-10T03:00 03-10T04:00'],
  ['leaves a late day', '03-10', '03:00', '05:00', LATE, '03-11T02:00 03-11T04:00'],
  ['is in a night that changes', '03-28', '01:00', '03:30', LATE, '03-29T00:00 03-29T01:30'],
])('a span that %s', (_, day, time, endTime, timekeeping, expected) => {
  expect(inUtc(findSpan(`2026-${day}`, time, endTime, timekeeping))).toBe(expected);
});

describe('a block', () => {
  const days = { scheduled: '2026-03-12', noteDay: '2026-03-10', due: '2026-03-14' };

  test("is on the scheduled day, else the note's, else the due day", () => {
    const tasks = [days, { ...days, scheduled: undefined }, { due: days.due }];
    expect(tasks.map((each) => findBlock({ ...each, time: '09:00' }, BERLIN).day)).toEqual(
      Object.values(days),
    );
  });

  test.each([days, { time: '09:00' }, { ...days, time: '09:00', isTimeDue: true }])(
    'is missing from %o',
    (task) => expect(findBlock(task, BERLIN)).toBeUndefined(),
  );

  test.each([
    ['01:00', undefined, '2026-03-11', '03-12T00:00 03-12T00:30'],
    ['01:00', true, '2026-03-10', '03-11T00:00 03-11T00:30'],
    ['09:00', true, '2026-03-11', '03-11T08:00 03-11T08:30'],
  ])('at %s, where days start late and isTimeDated is %s', (time, isTimeDated, day, span) => {
    const block = findBlock({ scheduled: '2026-03-11', time, isTimeDated }, LATE);
    expect([block.day, inUtc(block)]).toEqual([day, span]);
  });
});
