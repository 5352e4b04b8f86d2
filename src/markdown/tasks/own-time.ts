// This file decides which of a task's written times is its own, and takes them out of its title.
import type { Day } from '../../core/day';
import { findTaskDay } from '../../core/hours';
import type { Fields, TimeFields } from '../../core/task';
import type { ClockTimes } from '../dates/clock-times';
import { readFields } from '../fields/fields';
import { withoutGlobalFilter, type Syntax } from '../fields/syntax';
import {
  findCardTimesBelow,
  findTimeMarks,
  mayHaveTime,
  withoutTimeMarks,
  type TimeMark,
} from '../fields/time-marks';
import { withoutCheckbox } from '../styles/checkbox';
import { listStampTimes, withoutKeyword } from '../styles/logseq';
import { firstLine } from '../text/cursor';
import type { Entry } from './entry';

/** A written time is all that the choice of a task's time needs to know of a mark, a stamp or a property. */
export interface WrittenTime extends Pick<TimeMark, 'of' | 'day'> {
  times: Pick<ClockTimes, 'time' | 'endTime'> | undefined;
}

/** Where several times could be a task's own, the first of these kinds is. Others, such as the time of finishing, never are. */
const PRECEDENCE: WrittenTime['of'][] = ['title', 'scheduled', 'reminder', 'due', 'start'];

/**
 * Chooses a task's time. One that was written with a date makes a block only if that date is the
 * task's day, so a reminder on the eve of a deadline takes no time on either day.
 */
export function chooseOwnTime(
  written: WrittenTime[],
  { scheduled, due }: Pick<Fields, 'scheduled' | 'due'>,
  noteDay?: Day,
): TimeFields | undefined {
  const planned = scheduled ?? noteDay;
  const taskDay = planned ?? due;
  let deadline: TimeFields | undefined;
  for (const kind of PRECEDENCE)
    for (const { of, day = taskDay, times } of written.filter(({ of }) => of === kind)) {
      if (!times || day === undefined) continue;
      const { time, endTime } = times;
      const isTimeDated = of === 'title' ? undefined : true;
      const isOfDeadline = of === 'due' || (of !== 'start' && planned === undefined);
      if (day === taskDay && (endTime !== undefined || !isOfDeadline))
        return { time, endTime, isTimeDated };
      if (day === due && of !== 'start') deadline ??= { time, isTimeDue: true, isTimeDated };
    }
  return deadline;
}

const readText = ({ block, style }: Entry): string =>
  (style === 'logseq' ? withoutKeyword : withoutCheckbox)(firstLine(block));

/** Logseq keeps its dates below a task's first line, and Kanban keeps them at the end of a card. */
const listTimesBelow = ({ block, style }: Entry): WrittenTime[] =>
  style === 'logseq' ? listStampTimes(block) : findCardTimesBelow(block);

/** Gives the entry as it is known wherever its times are not read, as before it had a day. */
export const withTimesUnread = (entry: Entry): Entry =>
  entry.nameWithTimes === undefined && entry.time === undefined
    ? entry
    : {
        ...entry,
        name: entry.nameWithTimes ?? entry.name,
        time: undefined,
        scheduled: entry.isScheduledByReminder ? undefined : entry.scheduled,
      };

/** Gives an entry its time, once its dates and its note's day are known. An entry with no day keeps its whole title. */
export function readOwnTime(entry: Entry, noteDay: Day | undefined, syntax: Syntax): void {
  if (!findTaskDay(entry, noteDay) || !mayHaveTime(entry.block)) return;
  const text = readText(entry);
  // The time in front of a capture says when it was noted.
  const marks = findTimeMarks(text, syntax.globalFilter).filter(
    ({ of }) => of !== 'title' || entry.kind !== 'capture',
  );
  if (marks.length > 0) {
    const { title } = readFields(withoutTimeMarks(text, marks));
    const name = withoutGlobalFilter(title, syntax);
    // A line with nothing but a time is a blank row of a planner, and has no other title.
    if (name === '') return;
    if (name !== entry.name) entry.nameWithTimes = entry.name;
    entry.title = title;
    entry.name = name;
  }
  Object.assign(entry, chooseOwnTime([...marks, ...listTimesBelow(entry)], entry, noteDay));
}
