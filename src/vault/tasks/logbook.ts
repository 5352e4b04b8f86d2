import { groupBy } from '../../core/collections';
import { LAST_DAY, type Day } from '../../core/day';
import type { FinishedDay } from '../../core/lists';
import { once } from '../../core/once';
import { isFinished } from '../../core/task';
import { findParent } from '../../markdown/tasks/entry';
import { noteDayOf, type NoteEntry } from '../notes/notes';
import type { Contents } from './contents';
import { Copies } from './copies';
import { Occurrences } from './occurrences';
import { toCandidate, type NoteTasks } from './tasks';

/** What was finished on each day from `first` to `last`. A day's own note leads its list. */
export function finishedIn(
  contents: Contents,
  tasks: NoteTasks,
  first: Day,
  last: Day,
): FinishedDay[] {
  const { notes, doneDayOf } = contents;
  const wasTickedEarlier = earlierTickFinder(contents);
  const occurrences = new Occurrences(notes);
  const found: (NoteEntry & { day: Day })[] = [];
  for (const note of notes) {
    for (const entry of note.entries) {
      const day = entry.kind !== 'check' && isFinished(entry) && doneDayOf(note, entry);
      if (!day || day < first || day > last) continue;
      if (!wasTickedEarlier({ note, entry }, day) && !occurrences.findStandIn(note, entry, day))
        found.push({ note, entry, day });
    }
  }
  return [...groupBy(found, ({ day }) => day)].map(([day, lines]) => ({
    day,
    logbook: withoutRolledOver(lines, contents)
      .sort((a, b) => Number(noteDayOf(b) === day) - Number(noteDayOf(a) === day))
      .map(({ note, entry }) => toCandidate(tasks.of(note, entry), note, entry)),
  }));
}

/** A ticked line that was copied to a later daily note is one piece of work. */
function withoutRolledOver(lines: NoteEntry[], contents: Contents): NoteEntry[] {
  const notes = new Set(lines.map(({ note }) => note));
  const copies = new Copies(
    { ...contents, notes: [...notes] },
    LAST_DAY,
    new Set(lines.map(({ entry }) => entry)),
  );
  return lines.filter((line) => !copies.isSuperseded(line));
}

/** Rolling an open task over copies its ticked sub-tasks too, and those were not done again. */
function earlierTickFinder({ notes, isHabit }: Contents): (line: NoteEntry, day: Day) => boolean {
  const keyOf = ({ note, entry }: NoteEntry): string | undefined => {
    const parent = isFinished(entry) ? findParent(note, entry) : undefined;
    const day = noteDayOf({ note, entry });
    return parent && day && !isHabit(parent, day) ? `${parent.name}\n${entry.name}` : undefined;
  };
  // Under a parent that was finished, a tick ends with it, and the next day's is new work.
  const firstDays = once(() => {
    const days = new Map<string, Day>();
    for (const note of notes)
      for (const entry of note.entries) {
        const parent = findParent(note, entry);
        const [key, day] = [
          parent && !isFinished(parent) && keyOf({ note, entry }),
          noteDayOf({ note, entry }),
        ];
        if (key && day && day < (days.get(key) ?? LAST_DAY)) days.set(key, day);
      }
    return days;
  });
  return (line, day) => {
    const key = line.entry.doneOn || day !== noteDayOf(line) ? undefined : keyOf(line);
    return key !== undefined && (firstDays().get(key) ?? day) < day;
  };
}
