// TaskNotes keeps a repeating task as one note, which lists the instances that are settled:
// completed or skipped.
import { addDays, daysBetween, type Day } from '../../core/day';
import type { Facts } from '../fields/facts';
import type { FrontMatterChanges, ListChange } from '../text/set-front-matter';
import { moveDeadline, readDay, readText, setDay, withDatesAsWritten } from './dates';
import { listTexts, type Repeats, type TaskFile } from '../fields/task-file-format';
import { hasStart, Rule, withStart } from './rules';

export type InstanceDates = Pick<Facts, 'scheduled' | 'due'>;

/** An advance holds the changes that settle an instance, and the day of the next unless the rule has ended. */
export interface Advance {
  changes: FrontMatterChanges;
  next: Day | undefined;
}

/** An occurrence is an instance with a note of its own. This one has just been finished or cancelled. */
export interface SettledOccurrence {
  day: Day;
  scheduled: Day | undefined;
  isSkipped: boolean;
}

const later = (a: Day, b: Day = a): Day => (a > b ? a : b);
const without = (day: Day): ListChange => ({ remove: (entry) => entry === day });

export class RepeatingTask {
  private readonly file: TaskFile;
  private readonly scheduled: Day | undefined;
  private readonly isFromCompletion: boolean;

  private constructor(
    private readonly localFile: TaskFile,
    private readonly repeats: Repeats,
    private readonly rule: string,
    private readonly today: Day,
  ) {
    const file = (this.file = withDatesAsWritten(localFile));
    this.scheduled = readDay(file, file.format.keys.scheduled);
    this.isFromCompletion = readText(file, repeats.anchor) === 'completion';
  }

  /** Returns undefined for a task that has no rule. */
  static read(file: TaskFile, today: Day): RepeatingTask | undefined {
    const { repeats } = file.format;
    const rule = readText(file, repeats?.rule);
    return repeats && rule ? new RepeatingTask(file, repeats, rule, today) : undefined;
  }

  isCompleted(day: Day | undefined): day is Day {
    return day !== undefined && this.listed(this.repeats.completed).includes(day);
  }

  /**
   * Writes the start into a rule that has none. Such a rule counts from the scheduled date, and
   * would move whenever that does.
   */
  pinStart(): FrontMatterChanges {
    return { [this.repeats.rule]: this.pinnedRule() };
  }

  /** Finishes the instance that the task stands for. Instances that were missed since are passed over. */
  finish(): Advance {
    const { scheduled, today } = this;
    const day = this.isFromCompletion
      ? today
      : (new Rule(this.pinnedRule()).findInstance(scheduled ?? today, this.settled()) ??
        scheduled ??
        today);
    const dueFrom = this.isFromCompletion ? scheduled : day;
    return this.settle(day, false, later(day, today), dueFrom);
  }

  /**
   * Settles an instance that has a note of its own. The series goes on from that note's day, so an
   * instance that was missed since is still to do.
   */
  followOccurrence({ day, scheduled, isSkipped }: SettledOccurrence): Advance {
    const first = this.isFromCompletion && !isSkipped ? this.today : later(day, scheduled);
    return this.settle(day, isSkipped, first, this.scheduled);
  }

  /** Takes an instance off the completed and the skipped list, and leaves the dates alone. */
  unsettle(day: Day): FrontMatterChanges {
    return { [this.repeats.completed]: without(day), [this.repeats.skipped]: without(day) };
  }

  /** Makes an instance the task's own again, with the dates that it had, if those are known. */
  reopen(day: Day, known?: InstanceDates): FrontMatterChanges {
    const [file, dates] = known ? [this.localFile, known] : [this.file, this.guessDates(day)];
    return {
      ...this.unsettle(day),
      ...setDay(file, file.format.keys.scheduled, dates.scheduled),
      ...setDay(file, file.format.keys.due, dates.due),
    };
  }

  private guessDates(day: Day): InstanceDates {
    const due = readDay(this.file, this.file.format.keys.due);
    const shift = this.repeats.movesDue ? daysBetween(this.scheduled ?? day, day) : 0;
    return { scheduled: day, due: due && addDays(due, shift) };
  }

  private settle(day: Day, isSkipped: boolean, first: Day, dueFrom: Day | undefined): Advance {
    const { file, repeats, today } = this;
    const [list, other] = isSkipped
      ? [repeats.skipped, repeats.completed]
      : [repeats.completed, repeats.skipped];
    const restarts = this.isFromCompletion && !isSkipped;
    const rule = restarts ? withStart(this.rule, today) : this.pinnedRule();
    const next = new Rule(rule).findNext(
      restarts ? addDays(today, 1) : first,
      this.settled().add(day),
    );
    const changes = {
      ...setDay(file, file.format.keys.scheduled, next ?? day),
      ...(next && moveDeadline(file, dueFrom, next, repeats.movesDue)),
      [repeats.rule]: rule,
      [list]: { add: this.listed(list).includes(day) ? [] : [day] },
      [other]: without(day),
    };
    return { changes, next };
  }

  private pinnedRule(): string {
    const { file, rule } = this;
    if (hasStart(rule)) return rule;
    const start = [file.format.keys.scheduled, this.repeats.created]
      .map((key) => readText(file, key) ?? '')
      .find((text) => /^\d{4}-\d\d-\d\d/.test(text));
    return withStart(rule, start ?? this.today);
  }

  private settled(): Set<Day> {
    return new Set([...this.listed(this.repeats.completed), ...this.listed(this.repeats.skipped)]);
  }

  private listed(key: string): Day[] {
    return listTexts(this.file.fields[key]);
  }
}
