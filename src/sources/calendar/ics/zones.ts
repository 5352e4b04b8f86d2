// This file finds the zone that a calendar means by a name.
import { invertLocalTime, localTimeIn } from '../../../core/clock';
import { getOrMake } from '../../../core/collections';
import { DAY_MS } from '../../../core/day';
import { once } from '../../../core/once';
import { Budget } from './budget';
import { findProperty, type Component } from './components';
import { readDefinedZone } from './defined-zone';
import { parseOffset, toMidnight } from './values';
import { translateWindowsZone } from './windows-zones';

export interface Zone {
  toLocal: (instant: number) => number;
  toInstant: (local: number) => number;
  /** A zone that is not known has its name here. It counts as UTC, which is right to within a day. */
  unknownName?: string;
}

/** These are the zones of one `VCALENDAR`. */
export interface CalendarZones {
  find: (name: string) => Zone;
  /** Finds its `X-WR-TIMEZONE`, the zone of times that name none. */
  findHomeName: () => string | undefined;
  /** Lists the zones that are the likeliest to be its author's. */
  listLikelyNames: () => string[];
}

const MOST_LIKELY_ZONES = 5;

/** The zones that a file defines may take this many steps in all, and one of them a tenth. */
const STEPS_FOR_DEFINED_ZONES = 20_000_000;
const STEPS_PER_ZONE = STEPS_FOR_DEFINED_ZONES / 10;

/** Intl ignores case, but a name that is not spelled as IANA spells it may be defined as something else. */
const IANA_FORM = /^(?:UTC|[A-Z]\w*(?:\/[A-Z][\w+-]*)+)$/;

/** Intl also knows abbreviations that IANA does not, and takes BST for Bangladesh. */
const AMBIGUOUS_NAME = /^(?!UTC|GMT|[CEMW]ET|[EHM]ST)[A-Z]{3}$/i;

const buildFixedZone = (offset: number): Zone => ({
  toLocal: (instant) => instant + offset,
  toInstant: (local) => local - offset,
});

export const UTC = buildFixedZone(0);

function buildZone(findOffset: (instant: number) => number): Zone {
  // Finding an offset is slow, and one that holds at both ends of a day holds all through it.
  const offsets = new Map<number, number>();
  const toLocal = (instant: number): number => {
    const midnight = toMidnight(instant);
    const offset = getOrMake(offsets, midnight, findOffset);
    const isSteady = offset === getOrMake(offsets, midnight + DAY_MS, findOffset);
    return instant + (isSteady ? offset : findOffset(instant));
  };
  return { toLocal, toInstant: invertLocalTime(toLocal) };
}

/** Builds the zone that has this IANA name, or with no name the system's. */
export function buildIanaZone(name: string | undefined): Zone {
  const toLocal = localTimeIn(name);
  return buildZone((instant) => toLocal(instant) - instant);
}

function tryIanaZone(name: string): Zone | null {
  try {
    return /^[a-z][\w/+-]{1,40}$/i.test(name) && !AMBIGUOUS_NAME.test(name)
      ? buildIanaZone(name)
      : null;
  } catch {
    return null;
  }
}

/**
 * Builds the function that reads the zones of each `VCALENDAR` in one file. Nothing is looked up
 * until it is used, since a calendar may define its zones after its events.
 */
export function buildZoneReader(): (calendar: Component) => CalendarZones {
  const budget = new Budget(STEPS_FOR_DEFINED_ZONES);
  const ianaZones = new Map<string, Zone | null>([['utc', UTC]]);
  const findIana = (name = ''): Zone | null =>
    getOrMake(ianaZones, name.toLowerCase(), tryIanaZone);

  const findByName = (name: string): Zone | null => {
    const offset = parseOffset(name.replace(/^(?:UTC|GMT) ?/i, ''));
    if (offset !== undefined) return buildFixedZone(offset);
    // Some programs put a prefix before an IANA name, as in /mozilla.org/20050126_1/Europe/Paris.
    const findEnding = (parts: number): Zone | null =>
      findIana(name.split('/').slice(-parts).join('/'));
    return findIana(translateWindowsZone(name)) ?? findEnding(3) ?? findEnding(2) ?? findEnding(1);
  };

  return (calendar) => {
    const listDefinitions = once(
      () =>
        new Map(
          calendar.children
            .filter(({ name }) => name === 'vtimezone')
            .map((zone) => [findProperty(zone, 'tzid')?.value.toLowerCase() ?? '', zone]),
        ),
    );
    const findDefined = (name: string): Zone | undefined => {
      const definition = listDefinitions().get(name.toLowerCase());
      const findOffset =
        definition && readDefinedZone(definition, new Budget(STEPS_PER_ZONE, budget));
      return findOffset && buildZone(findOffset);
    };
    // An IANA name comes before the file's definition of it, which often covers only a few years.
    const choose = (name: string): Zone =>
      (IANA_FORM.test(name) ? findIana(name) : null) ??
      findDefined(name) ??
      findByName(name) ?? { ...UTC, unknownName: name };
    const zones = new Map<string, Zone>();
    const findHomeName = once(() => findProperty(calendar, 'x-wr-timezone')?.value || undefined);
    const listLikelyNames = once(() =>
      [findHomeName() ?? [], [...listDefinitions().keys()]].flat().slice(0, MOST_LIKELY_ZONES),
    );
    return { find: (name) => getOrMake(zones, name, choose), findHomeName, listLikelyNames };
  };
}
