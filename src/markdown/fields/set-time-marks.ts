// This file changes the time marks in the text that follows a task's checkbox or keyword.
import type { Day } from '../../core/day';
import { areSameHours, type Hours } from '../../core/hours';
import { spellHours } from '../dates/spell-times';
import type { FieldName } from './dialects/dialect';
import { findCardDate } from './facts';
import { insertBeforeFields, removeFields } from './fields';
import type { Syntax } from './syntax';
import { findTimeMarks, withoutTimeMarks, type TimeMark } from './time-marks';

const DATE = /\d{4}-\d\d-\d\d/g;
/** A reminder's time comes before its closing bracket, and before a rule for repeating. */
const REMINDER_END = /\s*(?:🔁.*)?[)\]]$/;

const replace = (text: string, start: number, end: number, written: string): string =>
  text.slice(0, start) + written + text.slice(end);

/** Puts other hours in a mark, in its own spelling, or gives a reminder its first. */
export function withMarkAt(text: string, mark: TimeMark, hours: Hours): string {
  const { of, times, start, end } = mark;
  if (!times) {
    const written = text.slice(start, end);
    const at = written.includes('⏰') ? end : start + written.search(REMINDER_END);
    return replace(text, at, at, ` ${hours.time}`);
  }
  const spelt = spellHours(hours, text.slice(times.start, times.end));
  if (of !== 'title') return replace(text, times.start, times.end, spelt);
  const lead = text.slice(start, times.start) + spelt + text.slice(times.end, end);
  return text.slice(0, start) + withLead(lead, text.slice(end));
}

/** Takes the times out of a mark. A reminder keeps its date. */
export function withoutTimeIn(text: string, mark: TimeMark): string {
  const { of, times } = mark;
  if (of !== 'reminder') return withoutTimeMarks(text, [mark]);
  if (!times) return text;
  return text.slice(0, times.start).replace(/(?:T|\s(?:at\s|@\s?)?)$/, '') + text.slice(times.end);
}

/**
 * Puts a leading time, with the gap after it, in front of a text. A colon parts them where they
 * would otherwise run together, as in `09:00: PM sync`.
 */
export function withLead(lead: string, text: string): string {
  const [alone] = findTimeMarks(lead);
  const standsApart = (each: string): boolean => {
    const [mark] = findTimeMarks(each + text);
    return mark?.end === each.length && areSameHours(mark.times, alone?.times);
  };
  const choices = [lead, `${lead.trimEnd()}: `, `${lead.trimEnd()}: | `];
  return (choices.find(standsApart) ?? lead) + text;
}

/** Adds a Kanban card's time after its date. */
export function addCardTime(block: string, time: string): string {
  const end = findCardDate(block, true)?.end;
  return end === undefined ? block : replace(block, end, end, ` @@{${time}}`);
}

/** Adds a reminder before the fields, which is the one place where Obsidian Tasks allows a time. */
export const addReminder = (text: string, day: Day, time: string, syntax: Syntax): string =>
  insertBeforeFields(text, ` ⏰ ${day} ${time}`, syntax);

/** Gives each reminder the date that `findDay` returns for it. */
export function moveReminders(text: string, findDay: (day: Day, mark: TimeMark) => Day): string {
  return findTimeMarks(text).reduceRight((moved, mark) => {
    const { of, day, start, end } = mark;
    if (of !== 'reminder' || !day) return moved;
    // A link to the day's note has the date twice, and a rule may have another of its own.
    const written = moved
      .slice(start, end)
      .replace(DATE, (each) => (each === day ? findDay(day, mark) : each));
    return replace(moved, start, end, written);
  }, text);
}

export const removeTimeMarks = (text: string, ...kinds: TimeMark['of'][]): string =>
  withoutTimeMarks(
    text,
    findTimeMarks(text).filter(({ of }) => kinds.includes(of)),
  );

/** Removes fields with the times that follow them, which would otherwise join the title. */
export const removeTimedFields = (text: string, ...names: FieldName[]): string =>
  removeFields(removeTimeMarks(text, ...names), ...names);
