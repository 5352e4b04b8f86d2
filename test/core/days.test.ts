import { expect, test } from 'vitest';
import { clockAt, dayEndsAt } from '../../src/core/clock';
import { addMonths, isDay } from '../../src/core/day';
import { parseWhen } from '../../src/core/when';

test.each([
  ['2026-05-12T13:00:00Z', { timeZone: 'Pacific/Auckland' }, '2026-05-13', '2026-05-13T12:00:00Z'],
  ['2026-05-13T03:00:00Z', { timeZone: 'America/Denver' }, '2026-05-12', '2026-05-13T06:00:00Z'],
  ['2026-05-12T18:20:00Z', { timeZone: 'Asia/Kathmandu' }, '2026-05-13', '2026-05-13T18:15:00Z'],
  ['2026-05-13T02:59:00Z', { dayStartsAt: '03:00' }, '2026-05-12', '2026-05-13T03:00:00Z'],
  // The clocks go forward that night, so the day is 23 hours long.
  [
    '2026-03-28T12:00:00Z',
    { timeZone: 'Europe/Berlin', dayStartsAt: '04:00' },
    '2026-03-28',
    '2026-03-29T02:00:00Z',
  ],
])('at %s in %j the day is %s, until %s', (now, timekeeping, day, end) => {
  const clock = clockAt(Date.parse(now), timekeeping);
  expect([clock.day, dayEndsAt(clock)]).toEqual([day, Date.parse(end)]);
});

test('a day must exist', () => {
  expect(
    ['2028-02-29', '2026-02-29', '2100-02-29', '2026-04-31', '2026-1-01'].filter(isDay),
  ).toEqual(['2028-02-29']);
});

test("months clamp to the month's end", () => {
  expect([
    addMonths('2026-01-31', 1),
    addMonths('2028-02-29', 12),
    addMonths('2026-12-15', 1),
  ]).toEqual(['2026-02-28', '2029-02-28', '2027-01-15']);
});

test.each([
  ['today', '2026-05-13'],
  [' Tomorrow ', '2026-05-14'],
  ['friday', '2026-05-15'],
  ['next fri', '2026-05-15'],
  ['wednesday', '2026-05-20'],
  ['weekend', '2026-05-16'],
  ['next week', '2026-05-20'],
  ['next month', '2026-06-13'],
  ['in 3 days', '2026-05-16'],
  ['in a week', '2026-05-20'],
  ['+2w', '2026-05-27'],
  ['2026-07-01', '2026-07-01'],
  ['2026-02-30', undefined],
  ['03/04', undefined],
  ['s', undefined],
  ['soon', undefined],
  ['', undefined],
])('on Wednesday 13 May, "%s" means %s', (phrase, day) => {
  expect(parseWhen(phrase, '2026-05-13')).toBe(day);
});
