// This file finds the places in a task's block that hold a time, or could.
import type { Hours } from '../../core/hours';
import { withMarkAt, withoutTimeIn } from '../fields/set-time-marks';
import { findCardTimesBelow, findTimeMarks, type TimeMark } from '../fields/time-marks';
import { listStampTimes, logseq, withStampTime } from '../styles/logseq';
import type { WrittenTime } from '../tasks/own-time';
import type { Subject } from './edit-subject';

/** A time holder is a time mark or one of Logseq's stamps. */
export interface TimeHolder extends WrittenTime {
  /** Returns the block with other hours in this holder, or none. What precedes the holder must be unchanged. */
  write(block: string, hours: Hours | undefined): string;
}

/** Changes one line of a block, or the text of its first. */
type Rewrite = (block: string, change: (text: string) => string) => string;

/** Lists a block's holders from the last to the first, so that each can be written in turn. */
export function listTimeHolders({ entry, style, writing }: Subject, block: string): TimeHolder[] {
  let text = '';
  style.reword(block, (found) => (text = found));
  const own = findTimeMarks(text, writing.syntax.globalFilter)
    // The time in front of a capture says when it was noted, and stays a part of its title.
    .filter(({ of }) => of !== 'title' || entry.kind !== 'capture')
    .map((mark) => toHolder(mark, (old, change) => style.reword(old, change)));
  return [...own, ...(style === logseq ? listStamps(block) : listCardTimes(block))].reverse();
}

const toHolder = (mark: TimeMark, rewrite: Rewrite): TimeHolder => ({
  ...mark,
  write: (block, hours) =>
    rewrite(block, (text) => (hours ? withMarkAt(text, mark, hours) : withoutTimeIn(text, mark))),
});

const listStamps = (block: string): TimeHolder[] =>
  listStampTimes(block).map((stamp) => ({
    ...stamp,
    write: (old, hours) => withStampTime(old, stamp.of === 'due' ? 'due' : 'scheduled', hours),
  }));

const listCardTimes = (block: string): TimeHolder[] =>
  findCardTimesBelow(block).map(({ lineStart, ...mark }) =>
    toHolder(mark, (old, change) => old.slice(0, lineStart) + change(old.slice(lineStart))),
  );
