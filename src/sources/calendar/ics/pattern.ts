// This file gives the times that a rule picks on any one day, before COUNT and UNTIL are applied.
import { HOUR_MS, MINUTE_MS } from '../../../core/clock';
import { getOrMake, groupBy } from '../../../core/collections';
import { DAY_MS } from '../../../core/day';
import type { Budget } from './budget';
import type { Rule } from './rule';
import { buildDayTest, findCycle, toDayNumber, type Cycle } from './rule-days';
import { modulo, SECOND_MS, type Stamp } from './values';

export interface Pattern {
  /** Lists a day's times in order, as milliseconds from midnight. It may leave out those before `from`. */
  listTimes: (day: number, from: number, budget: Budget) => Iterable<number>;
  countTimes: (day: number, budget: Budget) => number;
  /** Says how far a day is into the rule's interval. Two years that begin alike in this go on alike. */
  findPhase: (day: number) => number;
}

/** These are the times within one day, hour, minute or second. There can be too many to keep in a list. */
interface Offsets {
  length: number;
  at: (index: number) => number;
}

const SHORT_UNITS: Partial<Record<Rule['frequency'], number>> = {
  HOURLY: HOUR_MS,
  MINUTELY: MINUTE_MS,
  SECONDLY: SECOND_MS,
};

export function buildPattern(rule: Rule, start: Stamp): Pattern {
  const unit = SHORT_UNITS[rule.frequency];
  // The standard has a rule's times of day ignored if it starts on a date.
  const used = start.isDate
    ? { ...rule, BYHOUR: undefined, BYMINUTE: undefined, BYSECOND: undefined }
    : rule;
  return unit ? buildShortPattern(used, start.local, unit) : buildLongPattern(used, start.local);
}

/** Multiplies out the hours, minutes and seconds that are shorter than `unit`. */
function buildOffsets(rule: Rule, start: number, unit: number): Offsets {
  const date = new Date(start);
  const hours = unit > HOUR_MS ? (rule.BYHOUR ?? [date.getUTCHours()]) : [0];
  const minutes = unit > MINUTE_MS ? (rule.BYMINUTE ?? [date.getUTCMinutes()]) : [0];
  const withLeap = unit > SECOND_MS ? (rule.BYSECOND ?? [date.getUTCSeconds()]) : [0];
  const seconds = withLeap.filter((second) => second < 60);
  const pick = (list: number[], index: number): number =>
    list[Math.floor(index) % list.length] ?? 0;
  return {
    length: hours.length * minutes.length * seconds.length,
    at: (index) =>
      pick(hours, index / seconds.length / minutes.length) * HOUR_MS +
      pick(minutes, index / seconds.length) * MINUTE_MS +
      pick(seconds, index) * SECOND_MS,
  };
}

/** Turns `BYSETPOS` into the indexes that it picks from a set of this size, in order. */
function pickIndexes(positions: number[], size: number): number[] {
  const indexes = positions.map((position) => (position > 0 ? position - 1 : size + position));
  return [...new Set(indexes)].filter((index) => index >= 0 && index < size).sort((a, b) => a - b);
}

/** Builds the pattern of a rule that is daily or slower. */
function buildLongPattern(rule: Rule, start: number): Pattern {
  const isPicked = buildDayTest(rule, toDayNumber(start));
  const offsets = buildOffsets(rule, start, DAY_MS);
  const firstCycle = findCycle(rule, toDayNumber(start)).number;
  const findPhase = (day: number): number =>
    rule.interval === 1 ? 0 : modulo(findCycle(rule, day).number - firstCycle, rule.interval);
  const isOn = (day: number): boolean => isPicked(day) && findPhase(day) === 0;

  let latest: { cycle: Cycle; indexesByDay: Map<number | undefined, number[]> } | undefined;
  const listPositioned = (positions: number[], day: number, budget: Budget): number[] => {
    if (!latest || day < latest.cycle.first || day >= latest.cycle.next) {
      const cycle = findCycle(rule, day);
      budget.spend(cycle.next - cycle.first + positions.length);
      const days = Array.from(
        { length: cycle.next - cycle.first },
        (_, index) => cycle.first + index,
      ).filter(isPicked);
      const indexes = pickIndexes(positions, days.length * offsets.length);
      latest = {
        cycle,
        indexesByDay: groupBy(indexes, (index) => days[Math.floor(index / offsets.length)]),
      };
    }
    return (latest.indexesByDay.get(day) ?? []).map((index) => offsets.at(index % offsets.length));
  };

  return {
    findPhase,
    countTimes(day, budget) {
      if (!isOn(day)) return 0;
      return rule.BYSETPOS ? listPositioned(rule.BYSETPOS, day, budget).length : offsets.length;
    },
    listTimes(day, from, budget) {
      if (!isOn(day)) return [];
      return rule.BYSETPOS ? listPositioned(rule.BYSETPOS, day, budget) : listFrom(offsets, from);
    },
  };
}

function* listFrom(offsets: Offsets, from: number): Generator<number> {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsets.at(middle) < from) low = middle + 1;
    else high = middle;
  }
  for (let index = low; index < offsets.length; index++) yield offsets.at(index);
}

/** Builds the pattern of a rule that repeats by the hour, the minute or the second, which is its `unit`. */
function buildShortPattern(rule: Rule, start: number, unit: number): Pattern {
  const isPicked = buildDayTest(rule, toDayNumber(start));
  const all = buildOffsets(rule, start, unit);
  const picked = rule.BYSETPOS && pickIndexes(rule.BYSETPOS, all.length).map(all.at);
  const offsets = picked
    ? { length: picked.length, at: (index: number) => picked[index] ?? 0 }
    : all;
  const step = rule.interval * unit;
  const findPhase = (day: number): number => {
    const ahead = Math.floor(start / unit) - (day * DAY_MS) / unit;
    return modulo(ahead, rule.interval) * unit;
  };
  const limits = [
    { allowed: rule.BYHOUR, size: HOUR_MS, most: 24 },
    { allowed: rule.BYMINUTE, size: MINUTE_MS, most: 60 },
    { allowed: rule.BYSECOND, size: SECOND_MS, most: 60 },
  ].filter(({ allowed, size }) => allowed && size >= unit);

  /** Finds the first unit of a day that the rule picks at or after `from`, or else the day's end. */
  const findUnit = (phase: number, from: number, budget: Budget): number => {
    for (let earliest = from; ;) {
      budget.spend(1);
      const time = phase + Math.ceil((earliest - phase) / step) * step;
      if (time >= DAY_MS) return DAY_MS;
      const failed = limits.find(
        ({ allowed, size, most }) => !allowed?.includes(Math.floor(time / size) % most),
      );
      if (!failed) return time;
      earliest = time - (time % failed.size) + failed.size;
    }
  };
  const countUnits = (phase: number, budget: Budget): number => {
    if (limits.length === 0) return Math.ceil((DAY_MS - phase) / step);
    let units = 0;
    for (let time = findUnit(phase, 0, budget); time < DAY_MS; units++)
      time = findUnit(phase, time + unit, budget);
    return units;
  };
  const unitsByPhase = new Map<number, number>();

  return {
    findPhase,
    countTimes(day, budget) {
      const phase = findPhase(day);
      if (phase >= DAY_MS || !isPicked(day)) return 0;
      return offsets.length * getOrMake(unitsByPhase, phase, () => countUnits(phase, budget));
    },
    *listTimes(day, from, budget) {
      if (offsets.length === 0 || !isPicked(day)) return;
      const phase = findPhase(day);
      let time = findUnit(phase, from - (from % unit), budget);
      for (; time < DAY_MS; time = findUnit(phase, time + unit, budget))
        for (const offset of listFrom(offsets, from - time)) yield time + offset;
    },
  };
}
