// This file finds the places in a task's block that hold a time, or could.
import type { Hours } from '../../core/edit';
import { findCardDate, readCardDay } from '../fields/facts';
import { withMarkAt, withoutTimeIn } from '../fields/set-times';
import { findReminderDay, findTimeMarks, type TimeMark } from '../fields/times';
import { listStampTimes, logseq, withStampTime } from '../styles/logseq';
import type { Entry } from '../tasks/entry';
import { readTiming, type WrittenTime } from '../tasks/timing';
import type { Subject } from './edit-subject';

/** A slot is a time mark or one of Logseq's stamps. */
export interface Slot extends WrittenTime {
  /** Returns the block with other hours in this slot, or none. What precedes the slot must be unchanged. */
  write(block: string, hours: Hours | undefined): string;
}

/** Changes one line of a block, or the text of its first. */
type Rewrite = (block: string, change: (text: string) => string) => string;

/** Lists a block's slots from the last to the first, so that each can be written in turn. */
export function listSlots({ entry, style, writing }: Subject, block: string): Slot[] {
  let text = '';
  style.reword(block, (found) => (text = found));
  const own = findTimeMarks(text, writing.syntax.globalFilter)
    // The time in front of a capture says when it was noted, and stays a part of its title.
    .filter(({ of }) => of !== 'title' || entry.kind !== 'capture')
    .map((mark) => toSlot(mark, (old, change) => style.reword(old, change)));
  return [...own, ...(style === logseq ? listStamps(block) : listCardTimes(block))].reverse();
}

const toSlot = (mark: TimeMark, rewrite: Rewrite): Slot => ({
  ...mark,
  write: (block, hours) =>
    rewrite(block, (text) => (hours ? withMarkAt(text, mark, hours) : withoutTimeIn(text, mark))),
});

const listStamps = (block: string): Slot[] =>
  listStampTimes(block).map((stamp) => ({
    ...stamp,
    write: (old, hours) => withStampTime(old, stamp.of === 'due' ? 'due' : 'scheduled', hours),
  }));

/** The Kanban plugin puts a time at the end of a card, which may be below the first line. */
const listCardTimes = (block: string): Slot[] =>
  [...block.matchAll(/(?<=[\r\n])[^\r\n]+/g)].flatMap(({ 0: line, index }) =>
    (line.includes('@@{') ? findTimeMarks(line) : [])
      .filter(({ of }) => of === 'due')
      .map((mark) => toSlot(mark, (old, change) => old.slice(0, index) + change(old.slice(index)))),
  );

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
  if ((read.scheduled ?? read.due) === undefined) read.scheduled = findReminderDay(block);
  return read;
}
