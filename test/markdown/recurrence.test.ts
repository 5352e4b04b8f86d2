import { expect, test } from 'vitest';
import { nextDay } from '../../src/markdown/fields/recurrence';

test.each([
  ['every day', '2026-12-31', '2027-01-01'],
  ['every 2 weeks', '2026-05-13', '2026-05-27'],
  ['every month', '2026-03-31', '2026-04-30'],
  ['every year', '2028-02-29', '2029-02-28'],
  ['every weekday', '2026-05-15', '2026-05-18'],
  ['every sunday', '2026-05-13', '2026-05-17'],
  ['every week on tuesday, friday', '2026-05-15', '2026-05-19'],
  ['every 2 weeks on monday', '2026-05-11', '2026-05-25'],
  ['every month on the 1st', '2026-05-01', '2026-06-01'],
  ['every month on the last', '2026-01-31', '2026-02-28'],
  ['every month on the 2nd last friday', '2026-05-22', '2026-06-19'],
  ['every month on the 31st', '2026-03-31', '2026-05-31'],
  ['every april and december on the 1st and 24th', '2026-04-24', '2026-12-01'],
  ['every february on the 30th', '2026-05-13', undefined],
  ['every week unless it rains', '2026-05-13', undefined],
  ['every week on mon, wed, and fri', '2026-05-13', '2026-05-15'],
  ['every month on the 1st and the 15th', '2026-05-13', '2026-05-15'],
  ['every month on the first monday and third friday', '2026-05-13', '2026-05-15'],
  ['every june', '2026-05-13', '2026-06-13'],
  ['every year on march 1', '2026-05-13', undefined],
  ['every week on mon-fri', '2026-05-13', undefined],
  ['every week on monday tuesday', '2026-05-13', undefined],
  ['every 2 weekdays', '2026-05-13', undefined],
  ['every monkey', '2026-05-13', undefined],
  ['every week on', '2026-05-13', undefined],
  ['every 0 days', '2026-05-13', undefined],
  ['every hour', '2026-05-13', undefined],
  ['every', '2026-05-13', undefined],
  ['weekly', '2026-05-13', undefined],
])('"%s" steps from %s to %s', (rule, from, next) => {
  expect(nextDay(rule, from)).toBe(next);
});

test('every month can be named, in full or by three letters', () => {
  for (let month = 0; month < 12; month++) {
    const first = new Date(Date.UTC(2027, month));
    const name = first.toLocaleString('en-US', { month: 'long', timeZone: 'UTC' }).toLowerCase();
    for (const written of [name, name.slice(0, 3)])
      expect(nextDay(`every ${written} on the 1st`, '2026-12-15'), written).toBe(
        first.toISOString().slice(0, 10),
      );
  }
});
