import { DAY_MS } from '../../../core/day';
import type { Budget } from './budget';
import { buildPattern, type Pattern } from './pattern';
import type { Rule } from './rule';
import { findNewYear, findWeekday, toDayNumber } from './rule-days';
import { findYear, SECOND_MS, type Stamp } from './values';

/**
 * A repeat is a rule with the start that it repeats. It works in local times and knows no zone, so
 * `UNTIL`, which may be in UTC, is left to its caller.
 */
export class Repeat {
  private pattern: Pattern | undefined;
  /** This says how far a rule with a `COUNT` has been counted, and its last time once that is found. */
  private counted: { nextYear: number; left: number; last?: number };
  private readonly totalsByKindOfYear = new Map<string, number>();

  constructor(
    readonly rule: Rule,
    private readonly start: Stamp,
  ) {
    // The start is the first occurrence even if the rule would not pick it.
    const left = (rule.count ?? Infinity) - 1;
    this.counted = {
      nextYear: findYear(start.local),
      left,
      last: left === 0 ? start.local : undefined,
    };
  }

  /** Lists in order the local times that the rule picks from `from` to `to`, both included. */
  *list(from: number, to: number, budget: Budget): Generator<number> {
    const first = Math.max(from, this.start.local);
    if (first > to) return;
    const pattern = (this.pattern ??= buildPattern(this.rule, this.start));
    const last = Math.min(to, this.findLast(pattern, to, budget));
    for (let day = toDayNumber(first); day * DAY_MS <= last; day++) {
      budget.spend(1);
      const midnight = day * DAY_MS;
      for (const time of pattern.listTimes(day, Math.max(0, first - midnight), budget)) {
        const local = this.start.isDate ? midnight : midnight + time;
        if (local > last) return;
        if (local >= first) yield local;
        if (this.start.isDate) break;
      }
    }
  }

  /** Finds the time at which `COUNT` runs out. It may give Infinity if that is after `to`. */
  private findLast(pattern: Pattern, to: number, budget: Budget): number {
    const { rule, start, counted } = this;
    const couldRunOut = (rule.count ?? Infinity) <= (to - start.local) / SECOND_MS + 1;
    while (couldRunOut && counted.last === undefined && counted.nextYear <= findYear(to)) {
      this.countYear(pattern, counted.nextYear, budget);
      counted.nextYear++;
    }
    return counted.last ?? Infinity;
  }

  /** Takes a year's times off the count. There are few kinds of year, and each is walked only once. */
  private countYear(pattern: Pattern, year: number, budget: Budget): void {
    const { rule, start, counted } = this;
    const [first, next] = [findNewYear(year), findNewYear(year + 1)];
    const startDay = toDayNumber(start.local);
    // A year's first and last weeks may be numbered within the years beside it.
    const beside = rule.BYWEEKNO && [first - findNewYear(year - 1), findNewYear(year + 2) - next];
    const kind = [
      first <= startDay,
      next - first,
      findWeekday(first),
      pattern.findPhase(first),
      beside,
    ].join();
    budget.spend(5);
    let total = this.totalsByKindOfYear.get(kind);
    if (total === undefined || total >= counted.left) {
      total = 0;
      for (let day = Math.max(first, startDay); day < next; day++) {
        budget.spend(1);
        const times = pattern.countTimes(day, budget);
        if (times === 0) continue;
        if (day > startDay && total + times < counted.left) total += times;
        else {
          const from = Math.max(0, start.local + SECOND_MS - day * DAY_MS);
          for (const time of pattern.listTimes(day, from, budget)) {
            budget.spend(1);
            if (time < from || ++total < counted.left) continue;
            counted.last = day * DAY_MS + time;
            return;
          }
        }
      }
      this.totalsByKindOfYear.set(kind, total);
    }
    counted.left -= total;
  }
}
