// This file reads a task's block while it is being edited, so that an edit can check its own result.
import { findCardDate, readCardDay } from '../fields/facts';
import { findReminderDay } from '../fields/time-marks';
import { logseq } from '../styles/logseq';
import type { Entry } from '../tasks/entry';
import { readOwnTime } from '../tasks/own-time';
import type { Subject } from './edit-subject';

/** Reads the title, the dates and the time that the subject would have with this block. */
export function readBack(subject: Subject, block: string): Entry {
  const entry = readDates(subject, block);
  // A note's name may schedule its tasks, and then stands in for its day.
  const dayByName = readDates(subject, subject.block).scheduled
    ? undefined
    : subject.entry.scheduled;
  if ((entry.due ?? entry.start) === undefined) entry.scheduled ??= dayByName;
  readOwnTime(entry, subject.noteDay, subject.writing.syntax);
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
