// This file follows iCalendar rules, such as `DTSTART:20260302;FREQ=WEEKLY`, in whole days.
import type { RRule } from 'rrule';
import { addDays, addUnits, toDay, utcDay, type Day } from '../../core/day';
import { describeError, Refusal } from '../../core/refusal';
import { shorten } from '../../core/words';
import { rrule } from '../text/libraries';

const START = /DTSTART[^:]{0,80}:(\d{4})(\d\d)(\d\d)[\dTZ]*[;\s]*/;
const LONGEST_INTERVAL = 999;
const YEARS_AHEAD = 8;
/**
 * TaskNotes looks back for an instance by two periods, and by at least `least` days. The rows are
 * `rrule`'s frequencies, from yearly to daily.
 */
const LOOK_BACK = [
  { period: 366, least: 800 },
  { period: 31, least: 400 },
  { period: 7, least: 90 },
  { period: 1, least: 30 },
];

export const hasStart = (rule: string): boolean => START.test(rule);

/**
 * Gives a rule its start, which is a day with or without a time. A rule that has a start already
 * keeps that time.
 */
export function withStart(rule: string, start: string): string {
  const day = start.slice(0, 10).replaceAll('-', '');
  if (hasStart(rule)) return rule.replace(/(DTSTART[^:]{0,80}:)\d{8}/, `$1${day}`);
  const time = /^[T ](\d\d):(\d\d)(?::(\d\d))?/.exec(start.slice(10));
  return `DTSTART:${day}${time ? `T${time[1]}${time[2]}${time[3] ?? '00'}Z` : ''};${rule}`;
}

export class Rule {
  private readonly days: RRule;
  private readonly lookBackDays: number;

  constructor(rule: string) {
    const { RRule } = rrule();
    try {
      const [, year, month, date] = START.exec(rule) ?? [];
      const start = toDay(Number(year), Number(month), Number(date));
      if (!start) throw new Error('Its start is not a day.');
      const options = RRule.parseString(rule.replace(START, '').replace(/^;|;$/g, ''));
      const { freq = -1, interval = 1 } = options;
      const lookBack = LOOK_BACK[freq];
      if (!lookBack || !(interval >= 1 && interval <= LONGEST_INTERVAL))
        throw new Error('It must repeat daily or less often.');
      this.lookBackDays = Math.max(lookBack.least, 2 * interval * lookBack.period);
      const times = { byhour: null, byminute: null, bysecond: null };
      this.days = new RRule({ ...options, ...times, dtstart: new Date(start) });
    } catch (error) {
      throw new Refusal(
        'malformed',
        `"${shorten(rule, 80)}" is not a recurrence rule that Freshlist knows, so nothing was written. ${describeError(error)}`,
      );
    }
  }

  /** Finds the rule's first day from `first` on that is not settled, or undefined once the rule has ended. */
  findNext(first: Day, settled: ReadonlySet<Day>): Day | undefined {
    const horizon = addUnits(addDays(first, this.lookBackDays), YEARS_AHEAD, 'years');
    let next: Day | undefined;
    this.days.between(new Date(first), new Date(horizon), true, (date) => {
      if (!settled.has(utcDay(date))) next ??= utcDay(date);
      return next === undefined;
    });
    return next;
  }

  /**
   * Finds the instance that a task stands for when it is scheduled on a day, which need not be one
   * of the rule's.
   */
  findInstance(day: Day, settled: ReadonlySet<Day>): Day | undefined {
    const earlier = this.days
      .between(new Date(addDays(day, -this.lookBackDays)), new Date(day), true)
      .map(utcDay);
    if (earlier.at(-1) === day) return day;
    return earlier.findLast((each) => !settled.has(each)) ?? this.findNext(day, settled);
  }
}
