import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findDayStart, formatTime } from '../../src/core/clock';
import { addDays } from '../../src/core/day';
import {
  arrange,
  findGap,
  findTop,
  listHours,
  shift,
  stretch,
} from '../../src/editor/pages/plan/layout';

const MINUTE = 60_000;
const span = (from, to) => ({ start: from * MINUTE, end: to * MINUTE });
const DAY = span(0, 1440);

const placeAll = (...spans) =>
  arrange(
    spans.map((each) => ({ span: span(...each) })),
    DAY,
  );
const listColumns = (...spans) => placeAll(...spans).map(({ left, width }) => [left, width]);

test('overlaps share the width, and what only touches them keeps all of it', () => {
  expect(listColumns([540, 600], [570, 630], [630, 660])).toEqual([
    [0, 0.5],
    [0.5, 0.5],
    [0, 1],
  ]);
});

test('an item takes the columns to its right that are free while it lasts', () => {
  const [, , , , late] = listColumns([0, 240], [0, 60], [0, 60], [0, 60], [120, 180]);
  expect(late).toEqual([0.25, 0.75]);
});

test('what runs past the day is cut, and what lasts no time is still drawn', () => {
  expect(placeAll([-120, 60], [600, 600], [1435, 1500]).map((each) => each.span)).toEqual([
    span(0, 60),
    span(600, 615),
    span(1425, 1440),
  ]);
});

test('no item ever covers another', () => {
  const spans = fc.array(fc.tuple(fc.nat(1439), fc.nat(300)), { maxLength: 25 });
  const isCovered = (a, b) =>
    a.span.start < b.span.end &&
    b.span.start < a.span.end &&
    a.left + 1e-9 < b.left + b.width &&
    b.left + 1e-9 < a.left + a.width;
  fc.assert(
    fc.property(spans, (all) => {
      const placed = placeAll(...all.map(([from, length]) => [from, from + length]));
      expect(placed).toHaveLength(all.length);
      return placed.every((a) => placed.every((b) => a === b || !isCovered(a, b)));
    }),
    { seed: 1 },
  );
});

test.each([
  ['2026-03-29', { timeZone: 'Europe/Berlin' }, 23, '00:00 01:00 03:00 04:00'],
  ['2026-10-25', { timeZone: 'Europe/Berlin' }, 25, '00:00 01:00 02:00 02:00'],
  [
    '2026-10-24',
    { timeZone: 'Europe/Berlin', dayStartsAt: '04:00' },
    25,
    '04:00 05:00 06:00 07:00',
  ],
  [
    '2026-05-13',
    { timeZone: 'Asia/Kathmandu', dayStartsAt: '4:30' },
    24,
    '05:00 06:00 07:00 08:00',
  ],
])('%s in %o has %i hours', (day, timekeeping, length, first) => {
  const [start, end] = [day, addDays(day, 1)].map((each) => findDayStart(each, timekeeping));
  const hours = listHours({ start, end }, timekeeping).map((at) => formatTime(at, timekeeping));
  expect([hours.length, hours.slice(0, 4).join(' ')]).toEqual([length, first]);
});

test('a move snaps its start and keeps its length, and a stretch snaps its end', () => {
  expect(shift(span(540, 560), 608 * MINUTE, DAY)).toEqual(span(615, 635));
  expect(shift(span(540, 600), -90 * MINUTE, DAY)).toEqual(span(0, 60));
  expect(shift(span(540, 600), 1500 * MINUTE, DAY)).toEqual(span(1425, 1485));
  expect(stretch(span(540, 600), 652 * MINUTE, DAY)).toEqual(span(540, 645));
  expect(stretch(span(540, 600), 0, DAY)).toEqual(span(540, 555));
  expect(stretch(span(540, 600), 1500 * MINUTE, DAY)).toEqual(span(540, 1440));
});

test('a gap is the first that is long enough', () => {
  const taken = [span(630, 700), span(540, 600)];
  expect(findGap(taken, 541 * MINUTE, 30 * MINUTE)).toBe(600 * MINUTE);
  expect(findGap(taken, 541 * MINUTE, 45 * MINUTE)).toBe(705 * MINUTE);
});

test('the timeline opens an hour before work, or with an item that this would cut', () => {
  const findMinute = (...its) => findTop([{ span: span(...its) }], 540 * MINUTE) / MINUTE;
  expect([findMinute(495, 540), findMinute(450, 495), findMinute(0, 600)]).toEqual([480, 450, 480]);
});
