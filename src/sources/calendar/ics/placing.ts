// This file puts the stamps of an event into zones, and so turns them into instants.
import { DAY_MS } from '../../../core/day';
import type { Span } from '../../../core/hours';
import {
  measureRoughly,
  modulo,
  SECOND_MS,
  toMidnight,
  type Length,
  type Period,
  type Stamp,
} from './values';
import type { WrittenEvent } from './written-event';
import { UTC, type CalendarZones, type Zone } from './zones';

/** A moment is a local time in its zone. A date is midnight in UTC, so that no zone shifts it. */
export interface Moment {
  local: number;
  zone: Zone;
  isDate: boolean;
}

/** A shape is what the occurrences of an event have in common, apart from their starts. */
export interface Shape {
  zone: Zone;
  isDate: boolean;
  length: Length;
  unknownZone: string | undefined;
}

export const toInstant = ({ local, zone }: Moment): number => zone.toInstant(local);

export function placeStart({ start, zones }: WrittenEvent, userZone: Zone): Moment {
  const name = start.zoneName ?? zones.findHomeName();
  const zone = start.isDate ? UTC : name === undefined ? userZone : zones.find(name);
  return { local: start.local, zone, isDate: start.isDate };
}

/**
 * Places a stamp that belongs to a series, in the form of the series' start. A floating time is in
 * the start's zone, a date has its time of day, and in an all-day series a time stands for a date.
 */
export function placeLike(
  start: Moment,
  stamp: Stamp,
  zones: CalendarZones,
  userZone: Zone,
): Moment {
  if (start.isDate) return { ...start, local: findMeantDate(stamp, zones, userZone) };
  if (stamp.isDate) return { ...start, local: stamp.local + modulo(start.local, DAY_MS) };
  const zone = stamp.zoneName === undefined ? start.zone : zones.find(stamp.zoneName);
  return { local: stamp.local, zone, isDate: false };
}

/** Exchange and Google write a date as the instant in UTC at which it starts or ends for the calendar's owner. */
function findMeantDate({ local, zoneName }: Stamp, zones: CalendarZones, userZone: Zone): number {
  const isAtEdge = (time: number): boolean => modulo(time + SECOND_MS, DAY_MS) <= SECOND_MS;
  if (zoneName !== 'UTC' || isAtEdge(local)) return toMidnight(local);
  const readings = [...zones.listLikelyNames().map(zones.find), userZone].map((zone) =>
    zone.toLocal(local),
  );
  return toMidnight(readings.find(isAtEdge) ?? local);
}

/** Finds the local time that a moment has in another zone. */
export const toLocalIn = (zone: Zone, moment: Moment): number =>
  moment.zone === zone ? moment.local : zone.toLocal(toInstant(moment));

/** As the standard has it, an end gives every occurrence the same exact length, and a duration the same nominal one. */
export function findShape(start: Moment, { end, length }: Period, zones: CalendarZones): Shape {
  const { zone, isDate } = start;
  if (isDate) {
    const written = end ? end.local - start.local : length ? measureRoughly(length) : 0;
    const days = Math.max(1, Math.ceil(written / DAY_MS));
    return { zone, isDate, length: { days, exact: 0 }, unknownZone: undefined };
  }
  if (!end)
    return { zone, isDate, length: length ?? { days: 0, exact: 0 }, unknownZone: zone.unknownName };
  const endZone = end.zoneName === undefined ? zone : zones.find(end.zoneName);
  const exact = endZone.toInstant(end.local) - toInstant(start);
  // A start in the hour that the clocks skip can land after its end, as can one on the date that ends it.
  const isOvertaken = exact < 0 && (end.isDate || (endZone === zone && end.local >= start.local));
  return {
    zone,
    isDate,
    length: { days: 0, exact: isOvertaken ? Math.max(0, end.local - start.local) : exact },
    unknownZone: zone.unknownName ?? endZone.unknownName,
  };
}

/** Finds the span of an occurrence. One that ends before it starts had the two written the wrong way round. */
export function findOccurrenceSpan(local: number, { zone, length }: Shape): Span {
  const start = zone.toInstant(local);
  const end =
    (length.days === 0 ? start : zone.toInstant(local + length.days * DAY_MS)) + length.exact;
  return { start: Math.min(start, end), end: Math.max(start, end) };
}

/** Finds the local times between which an occurrence of this shape must start if it is to touch a span. */
export function findStartRange({ start, end }: Span, { zone, length }: Shape): [number, number] {
  const listOffsets = (instant: number): number[] =>
    [instant - DAY_MS, instant + DAY_MS].map((near) => zone.toLocal(near) - near);
  const rough = measureRoughly(length);
  const [from, to] = [start - Math.max(0, rough), end - Math.min(0, rough)];
  const offsets = [from, start, end, to].flatMap(listOffsets);
  return [from + Math.min(...offsets), to + Math.max(...offsets)];
}
