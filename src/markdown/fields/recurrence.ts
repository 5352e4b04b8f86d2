import { addDays, addUnits, daysBetween, LAST_DAY, utcDay, type Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { datesIn } from '../dates/named-dates';
import { Refusal } from '../../core/refusal';
import { findAnchor, isScheduledLate, readFacts } from './facts';
import { setField, withoutBlockId } from './fields';
import { rrule } from '../text/libraries';
import { CALENDAR_RULE, REPEAT_EXAMPLES, STEP_RULE } from './repeat-rule';
import { moveReminders, removeTimedFields, withLead } from './set-time-marks';
import type { Syntax } from './syntax';
import { findReminderDay, findTimeMarks } from './time-marks';

/**
 * Returns the text of a recurring task's next instance, as Obsidian Tasks would write it, or
 * undefined once its rule has ended.
 */
export function nextInstance(text: string, doneOn: Day, syntax: Syntax): string | undefined {
  const facts = readFacts(text, 'open');
  if (facts.recurrence === undefined) return undefined;
  if (facts.flaw)
    throw new Refusal('malformed', `The next instance cannot be worked out: ${facts.flaw}`);

  const { rule = '', until, times, whenDone } = splitRule(facts.recurrence);
  const dropsScheduled =
    syntax.removeScheduledDateOnRecurrence && (facts.due ?? facts.start) !== undefined;
  const anchor =
    (dropsScheduled ? (facts.due ?? facts.start) : findAnchor(facts)) ?? findReminderDay(text);
  const nextAnchor = nextDay(rule, whenDone ? doneOn : (anchor ?? doneOn));
  const lastDay = until === undefined ? LAST_DAY : datesIn(until)[0]?.day;
  if (!nextAnchor || !lastDay) {
    throw new Refusal(
      'malformed',
      `"${facts.recurrence}" is not a recurrence rule that Freshlist knows, so nothing was written. ` +
        `Try one like ${REPEAT_EXAMPLES}.`,
    );
  }

  if (nextAnchor > lastDay || Number(times) <= 1) return undefined;

  const shift = (day: Day): Day => addDays(nextAnchor, daysBetween(anchor ?? day, day));
  let next = withoutBlockId(text);
  next = removeTimedFields(next, 'id', 'dependsOn', 'created', 'done', 'cancelled');
  if (syntax.setCreatedDate) next = setField(next, 'created', doneOn, syntax);
  for (const name of ['start', 'scheduled', 'due'] as const) {
    const day = facts[name];
    if (day) next = setField(next, name, shift(day), syntax);
  }
  if (!dropsScheduled && !isScheduledLate(facts)) return moveReminders(next, shift);
  // The reminder of a scheduled date that is dropped passes to the date that remains.
  next = moveReminders(next, (day) => (day === facts.scheduled ? nextAnchor : shift(day)));
  return withoutScheduled(next, syntax);
}

/** Removes the scheduled date, and puts its time in front of the title. */
function withoutScheduled(text: string, { globalFilter }: Syntax): string {
  const marks = findTimeMarks(text, globalFilter);
  const times = marks.find(({ of }) => of === 'scheduled')?.times;
  const rest = removeTimedFields(text, 'scheduled');
  if (!times || marks.some(({ of }) => of === 'title')) return rest;
  return withLead(`${text.slice(times.start, times.end)} `, rest);
}

/** Finds the day of a new task's first instance: the earliest from `from` on that its rule names. */
export const findFirstDay = (rule: string, from: Day): Day | undefined =>
  STEP_RULE.test(rule) ? from : nextDay(rule.replace(/^every \d+ /, 'every '), addDays(from, -1));

/** Finds the day on which an undated recurring task comes back, after it was done on `doneOn`. */
export const findReturnDay = (recurrence: string, doneOn: Day): Day | undefined =>
  nextDay(splitRule(recurrence).rule ?? '', doneOn);

const RULE_PARTS =
  /^(?<rule>.*?)(?: at [\d, ]+)?(?: until (?<until>.+?)| for (?<times>\d+) times?)?(?<whenDone> when done)?$/;

const splitRule = (recurrence: string): Partial<Record<string, string>> =>
  RULE_PARTS.exec(recurrence.toLowerCase().replace(/\s+/g, ' '))?.groups ?? {};

/** Returns the first day after `from` that a rule gives, or undefined if the rule does not parse or gives none. */
export function nextDay(rule: string, from: Day): Day | undefined {
  // `rrule` would skip February for a monthly task on the 31st, where people expect the 28th.
  const [, count = '1', unit] = STEP_RULE.exec(rule) ?? [];
  if (unit) return addUnits(from, Number(count), unit);

  if (!CALENDAR_RULE.test(rule)) return undefined;
  const { RRule } = rrule();
  // A rule that `rrule` cannot read gives no day.
  return ignoreFailure(() => {
    const options = RRule.parseText(rule.replace(/(?:,? and |, ?)(?:the )?/g, ', '));
    if (options.freq === undefined) return undefined;
    const dtstart = new Date(from);
    const until = new Date(addUnits(from, 8 * (options.interval ?? 1), 'years'));
    const next = new RRule({ ...options, dtstart, until }).after(dtstart);
    return next ? utcDay(next) : undefined;
  });
}
