// This file works out a zone's offsets from the VTIMEZONE that defines it.
import { getOrMake } from '../../../core/collections';
import { DAY_MS } from '../../../core/day';
import type { Budget } from './budget';
import { findProperty, type Component } from './components';
import { Repeat } from './repeat';
import { parseRule } from './rule';
import { findYear, parseOffset, parsePeriods, toLocalDate } from './values';

/** An observance is standard or summer time. It begins at local times that have the offset `before`. */
interface Observance {
  before: number;
  after: number;
  starts: number[];
  repeats: Repeat[];
}

interface Change {
  instant: number;
  offset: number;
}

/** Clocks change a few times a year, so a rule that changes them all the time soon uses up the budget. */
const STEPS_PER_CHANGE = 200;

/** Builds the function that finds the offset at an instant, unless the definition is broken. */
export function readDefinedZone(
  zone: Component,
  budget: Budget,
): ((instant: number) => number) | undefined {
  const read = zone.children
    .filter(({ name }) => name === 'standard' || name === 'daylight')
    .map(readObservance);
  const observances = read.filter((each) => each !== undefined);
  const findBeginning = ({ starts }: Observance): number => starts.reduce((a, b) => Math.min(a, b));
  const [earliest] = observances.toSorted((a, b) => findBeginning(a) - findBeginning(b));
  if (!earliest || observances.length < read.length) return undefined;
  const firstYear = findYear(findBeginning(earliest) - DAY_MS);

  const changesByYear = new Map<number, Change[]>();
  const listChanges = (year: number): Change[] =>
    getOrMake(changesByYear, year, () =>
      observances
        .flatMap((each) => listOnsets(each, year, budget))
        .sort((a, b) => a.instant - b.instant),
    );
  const openingOffsets = new Map<number, number>();
  const findOpeningOffset = (year: number): number => {
    for (let earlier = year - 1; earlier >= firstYear; earlier--) {
      const last = listChanges(earlier).at(-1);
      if (last) return last.offset;
    }
    return earliest.before;
  };
  return (instant) => {
    const year = findYear(instant);
    const latest = listChanges(year).findLast((change) => change.instant <= instant);
    return latest?.offset ?? getOrMake(openingOffsets, year, findOpeningOffset);
  };
}

function readObservance(component: Component): Observance | undefined {
  const [before, after] = ['tzoffsetfrom', 'tzoffsetto'].map((name) =>
    parseOffset(findProperty(component, name)?.value ?? ''),
  );
  const listProperties = (wanted: string): Component['properties'] =>
    component.properties.filter(({ name, value }) => name === wanted && value !== '');
  const periods = ['dtstart', 'rdate'].flatMap(listProperties).flatMap(parsePeriods);
  const rules = listProperties('rrule').map(({ value }) => parseRule(value));
  const start = periods[0]?.start;
  const isBroken =
    [...periods, ...rules].includes(undefined) || component.brokenLines.some(({ name }) => name);
  if (isBroken || !start || after === undefined) return undefined;
  return {
    before: before ?? after,
    after,
    starts: periods.flatMap((period) => period?.start.local ?? []),
    repeats: rules.flatMap((rule) => (rule ? new Repeat(rule, start) : [])),
  };
}

/** Lists the instants of a year in UTC at which an observance begins. */
function listOnsets(
  { before, after, starts, repeats }: Observance,
  year: number,
  budget: Budget,
): Change[] {
  const [from, to] = [toLocalDate(year, 0, 1) + before, toLocalDate(year + 1, 0, 1) + before - 1];
  const changes: Change[] = [];
  const add = (local: number): void => {
    budget.spend(STEPS_PER_CHANGE);
    changes.push({ instant: local - before, offset: after });
  };
  budget.spend(starts.length + repeats.length);
  for (const local of starts) if (local >= from && local <= to) add(local);
  for (const repeat of repeats) {
    const { until } = repeat.rule;
    const last = until
      ? until.local + (until.isDate ? DAY_MS - 1 : until.zoneName ? before : 0)
      : to;
    for (const local of repeat.list(from, Math.min(to, last), budget)) add(local);
  }
  return changes;
}
