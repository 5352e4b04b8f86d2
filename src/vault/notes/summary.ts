import { FIRST_DAY, LAST_DAY, type Day } from '../../core/day';
import { isFinished } from '../../core/task';
import { isInboxList } from '../../markdown/notes/note';
import { isWork, type Entry } from '../../markdown/tasks/entry';
import { linkIn } from '../../sources';

/**
 * What can be said of a note's entries on any day, and without any other note. The index holds it
 * apart from the entries, so that a new process can pass over the many notes whose tasks it only counts.
 */
export interface Summary {
  /** The number of open tasks. */
  open: number;
  /** Until this day is near, every open task of the note is in Anytime and has no alias. */
  firstDay: Day;
  /** The last day on which, by the note's own words, one of its tasks was finished. */
  lastDoneOn: Day;
  /** Whether an entry can bear on one in another note, otherwise than as a rolled-over copy. */
  hasTies: boolean;
}

const isTied = ({ kind, sharedId, dependsOn, recurrence }: Entry): boolean =>
  kind === 'file' || (sharedId ?? dependsOn ?? recurrence) !== undefined;

export function summarize(path: string, noteDay: Day | undefined, entries: Entry[]): Summary {
  const summary = { open: 0, firstDay: LAST_DAY, lastDoneOn: FIRST_DAY, hasTies: false };
  for (const entry of entries) {
    const { status, due, scheduled, start, doneOn, day = noteDay } = entry;
    summary.hasTies ||= isTied(entry);
    if (isFinished(entry)) {
      const finishedOn = doneOn ?? day ?? FIRST_DAY;
      if (finishedOn > summary.lastDoneOn) summary.lastDoneOn = finishedOn;
    } else if (entry.kind !== 'check') {
      if (isWork(entry)) summary.open++;
      const goesByDates =
        !day &&
        !isInboxList(path) &&
        status !== 'in-progress' &&
        !isTied(entry) &&
        !linkIn(entry.name);
      for (const date of goesByDates ? [due, scheduled, start] : [FIRST_DAY])
        if (date && date < summary.firstDay) summary.firstDay = date;
    }
  }
  return summary;
}
