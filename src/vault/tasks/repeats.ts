// The next instance of a repeating task with no date has no date either, so the finished line has to say when it is due.
import { groupBy } from '../../core/collections';
import type { Day } from '../../core/day';
import { isOpen } from '../../core/task';
import type { Entry } from '../../markdown/tasks/entry';
import { findAnchor } from '../../markdown/fields/facts';
import type { Note } from '../notes/note';
import type { NoteSet } from './note-set';
import type { Copies } from './copies';

/** Finds, for each such instance, the day on which the last one was done. */
export function findLastDoneDays(
  notes: Note[],
  { syntax, findDoneDay }: NoteSet,
  copies: Copies,
): Map<Entry, Day> {
  const lastDone = new Map<Entry, Day>();
  for (const note of notes) {
    if (!note.entries.some(isUndatedRepeat)) continue;
    const allSeries = groupBy(
      note.entries.filter(isUndatedRepeat),
      ({ name, time, recurrence, place }) => JSON.stringify([name, time, recurrence, place]),
    );
    for (const series of allSeries.values()) {
      if (syntax.recurrenceOnNextLine) series.reverse();
      // Where equal chores share a list, each finished line belongs to the open one beside it.
      let successor = series.find(isOpen);
      for (const entry of series) {
        if (isOpen(entry)) successor = entry;
        const day = entry.status === 'done' && findDoneDay(note, entry);
        if (!day) continue;
        for (const next of [successor, copies.findCopy({ note, entry })?.entry]) {
          const isNext = next?.status === 'open' && next.recurrence === entry.recurrence;
          if (isNext && isUndatedRepeat(next) && day > (lastDone.get(next) ?? ''))
            lastDone.set(next, day);
        }
      }
    }
  }
  return lastDone;
}

const isUndatedRepeat = (entry: Entry): boolean =>
  entry.recurrence !== undefined && entry.kind === 'task' && findAnchor(entry) === undefined;
