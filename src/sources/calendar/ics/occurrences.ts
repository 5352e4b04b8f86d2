// This file finds the occurrences of one series on a day.
import { MINUTE_MS } from '../../../core/clock';
import { getOrMake, groupBy } from '../../../core/collections';
import { DAY_MS } from '../../../core/day';
import type { Span } from '../../../core/hours';
import { once } from '../../../core/once';
import type { Budget } from './budget';
import { isNear, isOnDay, widen, widenFor, type DayBounds } from './day-bounds';
import {
  findOccurrenceSpan,
  findShape,
  findStartRange,
  placeLike,
  placeStart,
  toInstant,
  toLocalIn,
  type Moment,
  type Shape,
} from './placing';
import type { Repeat } from './repeat';
import { toDayNumber } from './rule-days';
import { measureReach, type Series } from './series';
import { toMidnight, type Stamp } from './values';
import type { WrittenEvent } from './written-event';
import type { Zone } from './zones';

export interface Occurrence extends Span {
  event: WrittenEvent;
  summary: string | undefined;
  isDate: boolean;
  /** With this, the occurrence is near the day, and nobody can say when. */
  unknownZone: string | undefined;
}

/** A stretch is a run of a series' occurrences. Each `RANGE=THISANDFUTURE` begins another. */
interface Stretch {
  event: WrittenEvent;
  shape: Shape;
  /** It has the occurrences that first had this local start or a later one, and moves them by `shift`. */
  from: number;
  shift: number;
}

const STEPS_PER_OCCURRENCE = 10;
const NEAR_DAYS = [0, -1, 1, -2, 2];

/** A placed series is a series as a user in one zone sees it. */
export class PlacedSeries {
  /** This is the master, or with none an override. The series' other stamps are read in the form of its start. */
  readonly lead: WrittenEvent;
  /** A stamp that names an occurrence in an unknown zone leaves that zone's name here. */
  doubtfulZone: string | undefined;
  private readonly start = once(() => placeStart(this.lead, this.userZone));
  private readonly isExcluded = once(() => this.buildMatcher(this.series.master?.excluded ?? []));
  private readonly isReplaced = once(() =>
    this.buildMatcher(this.series.overrides.flatMap(({ replaces }) => replaces ?? [])),
  );
  private readonly overrides = once(() => this.chooseOverrides());
  private readonly stretches = once(() => this.listStretches());

  constructor(
    readonly series: Series,
    private readonly userZone: Zone,
  ) {
    this.lead = series.master ?? (series.overrides[0] as WrittenEvent);
  }

  /** Lists a day's occurrences one at a time, so that the caller can stop when the day is full. */
  *list(day: DayBounds, budget: Budget): Generator<Occurrence> {
    const { master } = this.series;
    if (master?.isCancelled) return;
    for (const [original, event] of this.overrides()) {
      if (event.isHidden || !isNear(event, measureReach(event), day)) continue;
      if (this.isExcluded()(original) || this.isLeftOver(event, original, budget)) continue;
      const start = placeStart(event, this.userZone);
      yield* this.show(event, start.local, findShape(start, event, event.zones), day);
    }
    if (!master) return;
    const seen = new Set<number>();
    for (const [index, stretch] of this.stretches().entries()) {
      if (index > 0) budget.spend(STEPS_PER_OCCURRENCE);
      if (stretch.event.isHidden) continue;
      const next = this.stretches()[index + 1]?.from ?? Infinity;
      for (const [original, ownShape] of this.listOriginals(master, stretch, next, day, budget)) {
        const local = toLocalIn(this.start().zone, original);
        const instant = toInstant(original);
        if (local < stretch.from || local >= next || seen.has(instant)) continue;
        seen.add(instant);
        if (this.isExcluded()(original) || this.isReplaced()(original)) continue;
        if (master.excludedRepeats.some((repeat) => this.picks(repeat, local, budget))) continue;
        const shape = index === 0 ? (ownShape ?? stretch.shape) : stretch.shape;
        const start = index === 0 ? original.local : local + stretch.shift;
        const shown = this.show(stretch.event, start, shape, day);
        yield* shown;
        // One occurrence is enough to report an unknown zone.
        if (shown.length > 0 && stretch.shape.unknownZone !== undefined) break;
      }
    }
  }

  /** Lists the original starts that may put an occurrence of a stretch on a day. An `RDATE` has its own shape. */
  private *listOriginals(
    master: WrittenEvent,
    { shape, from, shift }: Stretch,
    next: number,
    day: DayBounds,
    budget: Budget,
  ): Generator<[Moment, Shape?]> {
    const start = this.start();
    const reach = measureReach({ start, length: shape.length }) + Math.abs(shift);
    for (const period of master.added) {
      budget.spend(1);
      if (!isNear(period, reach + measureReach(period), day)) continue;
      const moment = placeLike(start, period.start, master.zones, this.userZone);
      const hasLength = period.end ?? period.length;
      const own = findShape(
        moment,
        hasLength ? period : { start, length: shape.length },
        master.zones,
      );
      yield [moment, own];
    }
    // Confluence deletes a series by ending its rule before its start.
    const isDeleted =
      master.repeats.length > 0 &&
      master.repeats.every((repeat) => start.local > this.findUntil(repeat));
    if (!isDeleted) yield [start];
    if (master.repeats.length === 0) return;
    // An all-day stretch of a timed series takes the times of the whole day to its midnight.
    const bounds = shape.isDate
      ? widen(day.date, start.isDate ? 0 : DAY_MS)
      : widenFor(shape, day).span;
    const [first, last] = findStartRange(bounds, shape);
    for (const repeat of master.repeats) {
      budget.spend(1);
      const to = Math.min(last - shift, next, this.findUntil(repeat));
      for (const local of repeat.list(Math.max(first - shift, from), to, budget)) {
        budget.spend(STEPS_PER_OCCURRENCE);
        yield [{ ...start, local }];
      }
    }
  }

  private show(event: WrittenEvent, local: number, shape: Shape, day: DayBounds): Occurrence[] {
    const { isDate, unknownZone } = shape;
    const { start, end } = findOccurrenceSpan(isDate ? toMidnight(local) : local, shape);
    const occurrence = {
      start,
      end,
      event,
      summary: event.summary ?? this.lead.summary,
      isDate,
      unknownZone,
    };
    return isOnDay(occurrence, widenFor(shape, day)) ? [occurrence] : [];
  }

  /** Places a stamp that names an occurrence. If its zone is unknown, the series' own is the best guess. */
  private placeName(stamp: Stamp, { zones } = this.lead): Moment {
    const moment = placeLike(this.start(), stamp, zones, this.userZone);
    if (moment.zone.unknownName === undefined || moment.zone === this.start().zone) return moment;
    this.doubtfulZone = moment.zone.unknownName;
    return { ...moment, zone: this.start().zone };
  }

  /** Builds the test of whether any of some stamps names an occurrence. A date names all of that day's. */
  private buildMatcher(stamps: Stamp[]): (original: Moment) => boolean {
    if (stamps.length === 0) return () => false;
    const dates = new Set(stamps.filter(({ isDate }) => isDate).map(({ local }) => local));
    // Converting is slow, so only the stamps within two days of an occurrence are converted.
    const byDay = groupBy(stamps, ({ local }) => toDayNumber(local));
    const instantsByDay = new Map<number, Set<number>>();
    const convert = (day: number): Set<number> =>
      new Set(byDay.get(day)?.map((stamp) => toInstant(this.placeName(stamp))));
    return (original) => {
      if (dates.has(toMidnight(toLocalIn(this.start().zone, original)))) return true;
      const [day, instant] = [toDayNumber(original.local), toInstant(original)];
      return NEAR_DAYS.some((apart) => getOrMake(instantsByDay, day + apart, convert).has(instant));
    };
  }

  /** Finds the last local time that a rule's `UNTIL` lets in. A date lets in the whole of its day. */
  private findUntil({ rule: { until } }: Repeat): number {
    if (!until) return Infinity;
    if (until.isDate) return until.local + DAY_MS - 1;
    const { zone } = this.start();
    const moment = this.placeName(until);
    const local = toLocalIn(zone, moment);
    // In the second pass of an hour that happens twice, all of the first pass has gone by.
    const repeated = toInstant(moment) - zone.toInstant(local);
    if (repeated <= 0) return local;
    let last = local;
    while (last < local + repeated && zone.toInstant(last + MINUTE_MS) <= toInstant(moment))
      last += MINUTE_MS;
    return last;
  }

  private picks(repeat: Repeat, local: number, budget: Budget): boolean {
    budget.spend(STEPS_PER_OCCURRENCE);
    return local <= this.findUntil(repeat) && !repeat.list(local, local, budget).next().done;
  }

  /** Confluence keeps old overrides, each with a copy of the old rule, of occurrences that the series has lost. */
  private isLeftOver(override: WrittenEvent, original: Moment, budget: Budget): boolean {
    const { master } = this.series;
    if (!master || override.repeats.length === 0 || override.sequence >= master.sequence)
      return false;
    const local = toLocalIn(this.start().zone, original);
    return (
      local !== master.start.local &&
      !master.repeats.some((repeat) => this.picks(repeat, local, budget))
    );
  }

  /** Chooses the newest override of each occurrence, and pairs it with that occurrence's original start. */
  private chooseOverrides(): [Moment, WrittenEvent][] {
    const newest = new Map<number, [Moment, WrittenEvent]>();
    for (const event of this.series.overrides) {
      const original = this.placeName(event.replaces ?? event.start, event);
      newest.set(toInstant(original), [original, event]);
    }
    return [...newest.values()];
  }

  private listStretches(): Stretch[] {
    const start = this.start();
    const later = this.overrides()
      .filter(([, event]) => event.replacesLater)
      .map(([original, event]): Stretch => {
        const moved = placeStart(event, this.userZone);
        const shape = findShape(moved, event, event.zones);
        const from = toLocalIn(start.zone, original);
        if (start.isDate || moved.isDate) return { event, shape, from, shift: moved.local - from };
        // The series goes on repeating in its own zone, though the override may be written in UTC.
        return {
          event,
          shape: { ...shape, zone: start.zone },
          from,
          shift: toLocalIn(start.zone, moved) - from,
        };
      });
    const shape = findShape(start, this.lead, this.lead.zones);
    return [
      { event: this.lead, shape, from: -Infinity, shift: 0 },
      ...later.sort((a, b) => a.from - b.from),
    ];
  }
}
