import { getOrMake } from '../../core/collections';
import { daysBetween, type Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { once } from '../../core/once';
import { rrule } from '../../markdown/text/libraries';
import { INVALID_DAY, type TaskRecord } from './record';

export type Predicate = (record: TaskRecord, search: Search) => boolean;

export const isDone = ({ status: { type } }: TaskRecord): boolean =>
  type === 'DONE' || type === 'CANCELLED' || type === 'NON_TASK';

export const validDay = (day: Day | undefined): Day | undefined =>
  day === INVALID_DAY ? undefined : day;

const PRIORITY_WEIGHTS = { highest: 1.5, high: 1, medium: 0.65, none: 0.325, low: 0, lowest: -0.3 };

/**
 * A search holds what one day's queries share: the facts that depend on the day or on other tasks,
 * each worked out once.
 */
export class Search {
  /** Compares in dictionary order, with "2" before "10". */
  readonly compare = new Intl.Collator('en', { numeric: true }).compare;
  private readonly overdue = new Map<Day, number>();
  private readonly rules = new Map<string, string>();
  private readonly open = once(() => this.records.filter((record) => !isDone(record)));
  private readonly openIds = once(() => new Set(this.open().map(({ sharedId }) => sharedId)));
  private readonly awaitedIds = once(() => new Set(this.open().flatMap((each) => each.dependsOn)));
  /** The ranks of paths are kept, since every query's order falls back on them. */
  readonly pathRanks = once(() => this.rankTexts(this.records.map(({ task }) => task.path ?? '')));

  constructor(
    readonly today: Day,
    /** The records include finished tasks, since whether a task is blocked depends on them. */
    readonly records: readonly TaskRecord[],
  ) {}

  isBlocked(record: TaskRecord): boolean {
    return !isDone(record) && record.dependsOn.some((id) => this.openIds().has(id));
  }

  isBlocking(record: TaskRecord): boolean {
    return !isDone(record) && record.sharedId !== '' && this.awaitedIds().has(record.sharedId);
  }

  daysSince(day: Day): number {
    return getOrMake(this.overdue, day, () => daysBetween(day, this.today));
  }

  /**
   * Works out the Tasks plugin's score. The order of the arithmetic decides which scores tie, so it
   * is not rounded.
   */
  urgency(record: TaskRecord): number {
    const due = validDay(record.due);
    const scheduled = validDay(record.scheduled);
    const start = validDay(record.start);
    let score = 0;
    if (due) {
      const days = this.daysSince(due);
      score += 12 * (days >= 7 ? 1 : ((Math.max(days, -14) + 14) * 0.8) / 21 + 0.2);
    }
    if (scheduled && scheduled <= this.today) score += 5;
    if (start && start > this.today) score -= 3;
    return score + 6 * PRIORITY_WEIGHTS[record.task.priority ?? 'none'];
  }

  /**
   * Returns a task's rule in its standard words ("every week on Monday"), or nothing if it has none
   * that parses.
   */
  recurrence({ task: { recurrence } }: TaskRecord): string {
    return recurrence === undefined ? '' : getOrMake(this.rules, recurrence, standardRule);
  }

  /**
   * The plain sort comes first because it is far quicker, and leaves the slow collator long runs
   * that are already in order.
   */
  inDictionaryOrder(texts: Iterable<string>): string[] {
    return [...texts].sort().sort(this.compare);
  }

  /** Gives each text its place in dictionary order. Texts that a dictionary does not tell apart share a place. */
  rankTexts(texts: string[]): Map<string, number> {
    const ranks = new Map<string, number>();
    let rank = 0;
    let previous = '';
    for (const text of this.inDictionaryOrder(new Set(texts))) {
      if (this.compare(previous, text) !== 0) rank++;
      ranks.set((previous = text), rank);
    }
    return ranks;
  }
}

function standardRule(written: string): string {
  const isLogseqRepeater = /^[.+]/.test(written);
  if (isLogseqRepeater) return written;
  const rule = written.replace(/ when done$/i, '');
  const { RRule } = rrule();
  // `parseText` gives null for a text that is no rule, and throws at a rule that it cannot follow.
  const options = ignoreFailure(() => RRule.parseText(rule));
  const words = options && ignoreFailure(() => new RRule(options).toText());
  return words ? words + (rule === written ? '' : ' when done') : '';
}
