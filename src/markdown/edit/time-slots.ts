// This file finds the places in a task's block that hold a time, or could.
import type { Hours } from '../../core/edit';
import { findCardDate, readCardDay } from '../fields/facts';
import { withMarkAt, withoutTimeIn } from '../fields/set-times';
import { findTimeMarks } from '../fields/times';
import { listStampTimes, logseq, withStampTime } from '../styles/logseq';
import type { Entry } from '../tasks/entry';
import { readTiming, scheduleByReminder, type WrittenTime } from '../tasks/timing';
import type { Subject } from './edit-subject';

/** A slot is a time mark or one of Logseq's stamps. */
export interface Slot extends WrittenTime {
  /** Returns the block with other hours in this slot, or none. What precedes the slot must be unchanged. */
  write(block: string, hours: Hours | undefined): string;
}

/** Lists a block's slots from the last to the first, so that each can be written in turn. */
export function listSlots(subject: Subject, block: string): Slot[] {
  const { entry, style, writing } = subject;
  const marks = findTimeMarks(readText(subject, block), writing.syntax.globalFilter)
    // The time in front of a capture says when it was noted, and stays a part of its title.
    .filter(({ of }) => of !== 'title' || entry.kind !== 'capture')
    .map((mark): Slot => ({
      ...mark,
      write: (old, hours) =>
        style.reword(old, (text) =>
          hours ? withMarkAt(text, mark, hours) : withoutTimeIn(text, mark),
        ),
    }));
  const stamps = (style === logseq ? listStampTimes(block) : []).map((stamp): Slot => ({
    ...stamp,
    write: (old, hours) => withStampTime(old, stamp.of === 'due' ? 'due' : 'scheduled', hours),
  }));
  return [...marks, ...stamps].reverse();
}

/** Returns the text that follows a block's checkbox or keyword, on the first line. */
export function readText({ style }: Subject, block: string): string {
  let found = '';
  style.reword(block, (text) => (found = text));
  return found;
}

/** Reads the title, the dates and the time that the subject would have with this block. */
export function readBack(subject: Subject, block: string): Entry {
  const entry = readDates(subject, block);
  // A note's name may schedule its tasks, and then stands in for its day.
  const dayByName = readDates(subject, subject.block).scheduled
    ? undefined
    : subject.entry.scheduled;
  if ((entry.due ?? entry.start) === undefined) entry.scheduled ??= dayByName;
  readTiming(entry, subject.noteDay, subject.writing.syntax);
  return entry;
}

function readDates({ entry, style, writing }: Subject, block: string): Entry {
  const read: Entry = {
    ...entry,
    time: undefined,
    endTime: undefined,
    isTimeDue: undefined,
    ...style.read(block, writing.syntax),
    kind: 'task',
    style: style === logseq ? 'logseq' : 'checkbox',
    block,
  };
  read.due ??= readCardDay(findCardDate(block, writing.isCard));
  scheduleByReminder(read);
  return read;
}
