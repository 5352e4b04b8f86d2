// This file says what is on a day, and what is near enough to be worth working out.
import { HOUR_MS } from '../../../core/clock';
import type { Span } from '../../../core/hours';
import type { Shape } from './placing';
import type { Period } from './values';

/** Timed events fall on a day by its `span`, and all-day ones by its `date`, which is that day in UTC. */
export interface DayBounds {
  span: Span;
  date: Span;
}

const GREATEST_OFFSET_MS = 14 * HOUR_MS;

/** An event that lasts no time is on the day in which it happens. */
export function isOnDay(
  { start, end, isDate }: Span & { isDate: boolean },
  day: DayBounds,
): boolean {
  const bounds = isDate ? day.date : day.span;
  return start < bounds.end && (end > bounds.start || start === bounds.start);
}

export const isNear = ({ start }: Period, reach: number, { span }: DayBounds): boolean =>
  start.local - reach < span.end && start.local + reach > span.start;

export const widen = ({ start, end }: Span, by: number): Span => ({
  start: start - by,
  end: end + by,
});

/** An event in an unknown zone is on every day that some zone would put it on. */
export const widenFor = ({ unknownZone }: Shape, day: DayBounds): DayBounds =>
  unknownZone === undefined ? day : { ...day, span: widen(day.span, GREATEST_OFFSET_MS) };
