// This file sets and clears the time of a task that is a list item.
import type { Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { areSameHours, findTaskDay, formatHours, type Hours } from '../../core/hours';
import { quoteTitle } from '../../core/words';
import { spellHoursInFormat } from '../dates/spell-times';
import { addCardTime, addReminder, withLead } from '../fields/set-time-marks';
import type { Syntax } from '../fields/syntax';
import { findTimeMarks } from '../fields/time-marks';
import { listStampTimes, logseq, withStampTime } from '../styles/logseq';
import { findStyle, type Entry } from '../tasks/entry';
import { firstLine } from '../text/cursor';
import type { Splice } from '../text/splice';
import type { Subject } from './edit-subject';
import { readBack } from './read-back';
import { listTimeHolders, type TimeHolder } from './time-holders';

/**
 * Writes hours wherever the task's present time stands, else in its tool's own form, else in front
 * of the title. Only a leading time, or one that has an end already, can hold an end. So a range
 * goes in front, and the tool's form keeps the start.
 */
export function setTime(subject: Subject, block: string, hours: Hours): string {
  const { style, writing, noteDay } = subject;
  if (findTaskDay(readBack(subject, block), noteDay) === undefined)
    block = style.setDate(block, 'scheduled', writing.today, writing);
  const before = readBack(subject, block);
  // A start alone moves the deadline's time, unless the task has a scheduled day to be done on.
  const isForDeadline =
    hours.endTime === undefined &&
    before.scheduled === undefined &&
    (before.time === undefined ? noteDay === undefined : before.isTimeDue === true);
  const day = isForDeadline ? before.due : findTaskDay(before, noteDay);
  const isAsked = (each: string): boolean => {
    const after = readBack(subject, each);
    return areSameHours(after, hours) && (isForDeadline || !after.isTimeDue);
  };

  const holders = listTimeHolders(subject, block).filter((holder) =>
    holdsOwnTime(holder, before, day, isForDeadline),
  );
  for (const holder of holders) {
    const holdsEnd = holder.of === 'title' || holder.times?.endTime !== undefined;
    block = holder.write(block, holdsEnd ? hours : { time: hours.time });
  }
  if (holders.length === 0 && day)
    block = addInToolsForm(subject, block, day, hours, isForDeadline);
  if (!isAsked(block) && !holders.some(({ of }) => of === 'title')) {
    const spelt = spellHoursInFormat(hours, writing.syntax.timeFormat);
    block = style.reword(block, (text) => withLead(`${spelt} `, text));
  }
  // A block that loses its end would be read as a deadline's time, on a task that is only due.
  if (!isAsked(block)) block = style.setDate(block, 'scheduled', day, writing);
  // A capture's title keeps the time at which it was noted.
  if (isAsked(block) && readBack(subject, block).title.endsWith(before.title)) return block;
  throw refuseWrite(
    'unsupported',
    `The line of ${quoteTitle(subject.entry)} would not be read as the same task at ${formatHours(hours)}. Edit it by hand.`,
  );
}

/** Says whether a new time is to be written in a holder. A reminder that rings at another time than the task's is left alone. */
function holdsOwnTime(
  { of, day: date, times }: TimeHolder,
  { time, isTimeDue }: Entry,
  day: Day | undefined,
  isForDeadline: boolean,
): boolean {
  if (of === 'title') return true;
  if ((date ?? day) !== day || !['scheduled', 'reminder', 'due', 'start'].includes(of))
    return false;
  if (of === 'due' && !isForDeadline && times?.endTime === undefined) return false;
  const ownTime = isTimeDue && !isForDeadline ? undefined : time;
  return times ? times.time === ownTime : ownTime === undefined;
}

function addInToolsForm(
  subject: Subject,
  block: string,
  day: Day,
  { time }: Hours,
  isForDeadline: boolean,
): string {
  const { style, writing } = subject;
  if (isForDeadline) {
    const card = writing.isCard ? addCardTime(block, time) : block;
    // A card's date may stand beside a real deadline, whose time it cannot give.
    return readBack(subject, card).time === time ? card : block;
  }
  if (style !== logseq) return block;
  return withStampTime(style.setDate(block, 'scheduled', day, writing), 'scheduled', { time });
}

/** Clears a task's time wherever it stands. A deadline's time that lay behind a block stays. */
export function clearTime(subject: Subject, block: string): string {
  const { time, due, isTimeDue, scheduled } = readBack(subject, block);
  if (time === undefined) return block;
  const day = isTimeDue ? due : findTaskDay({ scheduled, due }, subject.noteDay);
  const isOfDeadline = ({ of, day: date, times }: TimeHolder): boolean =>
    of === 'due'
      ? times?.endTime === undefined
      : of === 'reminder' && date === due && times?.time !== time;
  return listTimeHolders(subject, block)
    .filter(
      ({ of, day: date = day }) => date === day && !['created', 'done', 'cancelled'].includes(of),
    )
    .filter((holder) => holder.times && (isTimeDue ?? !isOfDeadline(holder)))
    .reduce((cleared, holder) => holder.write(cleared, undefined), block);
}

/** Returns the splice that writes a deadline's time with its date, unless it stands there already. */
export function keepDeadlineTime(
  note: string,
  entry: Entry,
  time: string,
  syntax: Syntax,
): Splice[] {
  const { due, block, item } = entry;
  const style = findStyle(entry, syntax);
  const stamps = style === logseq ? listStampTimes(block) : [];
  const written = [...findTimeMarks(firstLine(block)), ...stamps];
  if (!due || written.some(({ day, times }) => day === due && times?.time === time)) return [];
  const { contentStart: start, blockEnd: end } = item;
  const text = stamps.some(({ of }) => of === 'due')
    ? withStampTime(note.slice(start, end), 'due', { time })
    : style.reword(note.slice(start, end), (line) => addReminder(line, due, time, syntax));
  return [{ start, end, text }];
}
