// This file keeps a task's time with the task when its dates or its title change.
import { addDays, daysBetween, type Day } from '../../core/day';
import { areSameHours, findTaskDay } from '../../core/hours';
import { withTitle } from '../fields/rewording';
import { moveReminders, removeTimeMarks, withLead } from '../fields/set-time-marks';
import { findTimeMarks, mayHaveTime, withoutTimeMarks, type TimeMark } from '../fields/time-marks';
import type { PlanningDate } from '../styles/style';
import type { Entry } from '../tasks/entry';
import type { Subject } from './edit-subject';
import { readBack } from './read-back';
import { setTime } from './time-edits';
import { listTimeHolders } from './time-holders';

/**
 * Sets or clears a date, and takes the task's time and reminders along. A task that is left with no
 * day loses its time, which would otherwise become a part of its title.
 */
export function setDate(
  subject: Subject,
  block: string,
  name: PlanningDate,
  day: Day | undefined,
): string {
  const { style, writing, noteDay } = subject;
  if (!mayHaveTime(block)) return style.setDate(block, name, day, writing);
  const before = readBack(subject, block);
  const isByReminder = before.scheduled !== style.read(block, writing.syntax)?.scheduled;
  // A reminder schedules only a task with no deadline.
  if (isByReminder && name === 'due' && day)
    block = style.setDate(block, 'scheduled', before.scheduled, writing);
  if (!day) block = style.reword(block, (text) => removeTimeMarks(text, name));
  if (!day && name === 'scheduled' && before.due === undefined)
    block = style.reword(block, (text) => removeTimeMarks(text, 'reminder'));
  if (day) block = followDate(subject, block, before, name, day);
  if (name !== 'scheduled' || !isByReminder || readBack(subject, block).scheduled !== day)
    block = style.setDate(block, name, day, writing);

  const after = readBack(subject, block);
  const { time, endTime, isTimeDue } = before;
  if (time === undefined) return block;
  if (findTaskDay(after, noteDay) === undefined)
    return listTimeHolders(subject, block).reduce(
      (rest, holder) => holder.write(rest, undefined),
      block,
    );
  // The time may have stood beside another date, which is no longer the task's day.
  const isLeftBehind = day && !isTimeDue && !areSameHours(before, after);
  return isLeftBehind ? setTime(subject, block, { time, endTime }) : block;
}

/** Moves the reminders that go with a date, by as many days as that date is about to move. */
export function followDate(
  { style, noteDay }: Subject,
  block: string,
  { scheduled, due, time, isTimeDue }: Entry,
  name: PlanningDate,
  day: Day,
): string {
  const findDay = (date: Day, { times }: TimeMark): Day => {
    const planned = scheduled ?? (date === noteDay ? noteDay : (due ?? noteDay));
    const isOtherTime = times !== undefined && times.time !== time && !isTimeDue;
    // A reminder goes with the planned day if it rings on it, and otherwise with the deadline. Where
    // both are one date, a reminder at another time than the task's is the deadline's.
    const isOfPlan = due === undefined || (date === planned && !(date === due && isOtherTime));
    const isOfDeadline = !isOfPlan || (date === due && scheduled === undefined);
    const from = name === 'due' ? isOfDeadline && due : name === 'scheduled' && isOfPlan && planned;
    return from ? addDays(date, daysBetween(from, day)) : date;
  };
  return style.reword(block, (text) => moveReminders(text, findDay));
}

/** Rewords a task around its times. A time that leads the new title is taken as the task's time. */
export function setTitle(subject: Subject, title: string): string {
  const { entry, block, style, writing, noteDay } = subject;
  const { globalFilter } = writing.syntax;
  const findLead = (text: string): TimeMark | undefined =>
    entry.kind === 'capture'
      ? undefined
      : findTimeMarks(text, globalFilter).find(({ of }) => of === 'title');
  if (findTaskDay(entry, noteDay) === undefined)
    return style.reword(block, (text) => withTitle(text, title));

  const typed = findLead(title);
  const words = (typed && withoutTimeMarks(title, [typed])) || title;
  const reworded = style.reword(block, (text) => {
    const lead = entry.nameWithTimes === undefined ? undefined : findLead(text);
    const rest = lead ? withoutTimeMarks(text, [lead]) : text;
    const marks = findTimeMarks(rest).filter(({ of }) => of !== 'title');
    const titled = withTitle(rest, words, marks);
    if (!lead) return titled;
    // Tags that stood in front of the time stay there, if the new title begins with them.
    const front = titled.startsWith(text.slice(0, lead.start)) ? text.slice(0, lead.start) : '';
    return front + withLead(text.slice(lead.start, lead.end), titled.slice(front.length));
  });
  return typed?.times && words !== title ? setTime(subject, reworded, typed.times) : reworded;
}
