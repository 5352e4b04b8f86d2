// This file groups the events that share a UID.
import { groupBy } from '../../../core/collections';
import { DAY_MS } from '../../../core/day';
import { measureRoughly, type Period } from './values';
import type { WrittenEvent } from './written-event';

/** A series is an event with the overrides of its occurrences. A single event is a series of one. */
export interface Series {
  /** Someone who is invited to one occurrence gets its override and no master. */
  master: WrittenEvent | undefined;
  /** These are in order of revision, so of two for one occurrence the later counts. */
  overrides: WrittenEvent[];
  /** No occurrence is outside these instants, whatever its zone. */
  earliest: number;
  latest: number;
}

/** No two clocks in the world are this far apart. */
export const ZONE_MARGIN_MS = 2 * DAY_MS;

const compareRevisions = (a: WrittenEvent, b: WrittenEvent): number =>
  a.sequence - b.sequence ||
  Number(a.modifiedAt > b.modifiedAt) - Number(a.modifiedAt < b.modifiedAt);

export function groupSeries(events: WrittenEvent[]): Series[] {
  return [...groupBy(events, (event) => event.uid ?? event).values()].flatMap((group) => {
    const [first] = group;
    if (group.length === 1 && !first?.replaces) return buildSeries(first, []);
    group.sort(compareRevisions);
    const overrides = group.filter(({ replaces }) => replaces);
    const distinct = dropCopies(group.filter(({ replaces }) => !replaces));
    const master = distinct.findLast(({ repeats }) => repeats.length > 0) ?? distinct.at(-1);
    const others = distinct.filter((event) => event !== master);
    return [buildSeries(master, overrides), ...others.map((event) => buildSeries(event, []))];
  });
}

/**
 * Some programs give many events one UID. So of those with the highest SEQUENCE, one gives way only to
 * another with the same start that was changed later or has the same title. `masters` are in order of revision.
 */
function dropCopies(masters: WrittenEvent[]): WrittenEvent[] {
  const newest = masters.filter(({ sequence }) => sequence === masters.at(-1)?.sequence);
  return [...groupBy(newest, ({ start }) => start.local).values()].flatMap((together) => {
    const latest = together.filter(({ modifiedAt }) => modifiedAt === together.at(-1)?.modifiedAt);
    return [...new Map(latest.map((event) => [event.summary, event])).values()];
  });
}

/** Measures, to within the difference between zones, how far a period reaches from its start. */
export const measureReach = ({ start, end, length }: Period): number =>
  Math.abs(end ? end.local - start.local : length ? measureRoughly(length) : 0) + ZONE_MARGIN_MS;

function buildSeries(master: WrittenEvent | undefined, overrides: WrittenEvent[]): Series {
  const series = { master, overrides, earliest: Infinity, latest: -Infinity };
  const include = (local: number, reach: number): void => {
    series.earliest = Math.min(series.earliest, local - reach);
    series.latest = Math.max(series.latest, local + reach);
  };
  for (const event of master ? [master, ...overrides] : overrides) {
    const reach = measureReach(event);
    include(event.start.local, event.replacesLater ? Infinity : reach);
    for (const period of event.added) include(period.start.local, reach + measureReach(period));
    for (const { rule } of event.repeats) include(rule.until?.local ?? Infinity, reach + DAY_MS);
  }
  return series;
}
