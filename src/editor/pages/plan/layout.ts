// This file works out where things go on a day's timeline. It counts in instants, so a day on which
// the clocks change is simply longer or shorter.
import { HOUR_MS, localTimeIn, MINUTE_MS, type Timekeeping } from '../../../core/clock';
import type { Span } from '../../../core/hours';

/** Times snap to this step, and nothing is drawn shorter. Every zone's offset is a multiple of it. */
export const STEP_MS = 15 * MINUTE_MS;
/** A block's end is written as a time of day, so it must come before the clock has gone round. */
export const LONGEST_BLOCK_MS = 22 * HOUR_MS;

export const snap = (instant: number, round = Math.round): number =>
  round(instant / STEP_MS) * STEP_MS;

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** Lists the instants at which the user's clock shows a full hour. */
export function listHours(day: Span, { timeZone }: Timekeeping): number[] {
  const toLocalTime = localTimeIn(timeZone);
  const hours = [];
  for (let at = snap(day.start, Math.ceil); at < day.end; at += STEP_MS)
    if (toLocalTime(at) % HOUR_MS === 0) hours.push(at);
  return hours;
}

/** Gives the part of a day in which a span is drawn, which is at least a step long. */
export function clip({ start, end }: Span, day: Span): Span {
  const first = clamp(start, day.start, day.end - STEP_MS);
  return { start: first, end: clamp(end, first + STEP_MS, day.end) };
}

/** An item is drawn over this span. `left` and `width` are fractions of the timeline's width. */
export interface Placed<Item> {
  item: Item;
  span: Span;
  left: number;
  width: number;
}

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Puts overlapping items side by side, in order of their start. Each takes the free room to its right. */
export function arrange<Item extends { span: Span }>(items: Item[], day: Span): Placed<Item>[] {
  const placed = items
    .map((item) => ({ item, span: clip(item.span, day), left: 0, width: 1 }))
    .sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end);
  let columns: Placed<Item>[][] = [];
  let end = -Infinity;
  for (const each of placed) {
    if (each.span.start >= end) {
      shareWidth(columns);
      columns = [];
    }
    const free = columns.find((column) => (column.at(-1)?.span.end ?? 0) <= each.span.start);
    if (free) free.push(each);
    else columns.push([each]);
    end = Math.max(end, each.span.end);
  }
  shareWidth(columns);
  return placed;
}

/** Finds where a timeline opens: an hour before work, or up to an hour earlier, so as not to cut an item's title off. */
export function findTop(items: { span: Span }[], workStart: number): number {
  const top = workStart - HOUR_MS;
  const cut = items.filter(({ span }) => top - HOUR_MS <= span.start && top < span.end);
  return Math.min(top, ...cut.map(({ span }) => span.start));
}

function shareWidth(columns: Placed<unknown>[][]): void {
  for (const [index, column] of columns.entries())
    for (const each of column) {
      const next = columns.findIndex(
        (other, at) => at > index && other.some(({ span }) => overlaps(span, each.span)),
      );
      each.left = index / columns.length;
      each.width = ((next < 0 ? columns.length : next) - index) / columns.length;
    }
}

/** Moves a span to the step nearest to `start`. It keeps its length, and starts within the day. */
export function shift(span: Span, start: number, day: Span): Span {
  const first = clamp(snap(start), snap(day.start, Math.ceil), snap(day.end - STEP_MS, Math.floor));
  return { start: first, end: first + span.end - span.start };
}

/** Ends a span at the step nearest to `end`, after its start and within the day. */
export function stretch({ start }: Span, end: number, day: Span): Span {
  const latest = Math.min(day.end, start + LONGEST_BLOCK_MS);
  return { start, end: clamp(snap(end), snap(start + STEP_MS), latest) };
}

/** Finds the first step, from an instant on, at which a span of this length overlaps nothing. */
export function findGap(taken: Span[], from: number, length: number): number {
  let start = snap(from, Math.ceil);
  for (const span of taken.toSorted((a, b) => a.start - b.start))
    if (overlaps(span, { start, end: start + length })) start = snap(span.end, Math.ceil);
  return start;
}
