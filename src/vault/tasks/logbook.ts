import { groupBy } from '../../core/collections';
import { LAST_DAY, type Day } from '../../core/day';
import type { FinishedDay } from '../../core/lists';
import { once } from '../../core/once';
import { isFinished } from '../../core/task';
import { nameAmongNamesakes } from '../../markdown/tasks/namesakes';
import { findParent } from '../../markdown/tasks/entry';
import { holdsDays, getNoteDay, type NoteEntry } from '../notes/note';
import type { VaultContents } from './contents';
import type { NoteSet } from './note-set';
import { Copies } from './copies';
import type { DayRules } from './day-rules';
import { toCandidate } from './tasks';

/** Lists what was finished on each day from `first` to `last`. A day's own note leads its list. */
export function listFinished(rules: DayRules<VaultContents>, first: Day, last: Day): FinishedDay[] {
  const { contents } = rules;
  const { notes, findDoneDay, tickedPaths, tasks } = contents;
  const firstTicks = once(() => findFirstTicks(contents));
  const wasTickedEarlier = (line: NoteEntry, day: Day): boolean => {
    const key =
      line.entry.doneOn || day !== getNoteDay(line) ? undefined : nameTick(line, contents);
    return key !== undefined && (firstTicks().get(key) ?? day) < day;
  };
  const found: (NoteEntry & { day: Day })[] = [];
  for (const note of notes) {
    if ((note.summary?.lastDoneOn ?? '') < first && !tickedPaths.has(note.path)) continue;
    for (const entry of note.entries) {
      const day = entry.kind !== 'check' && isFinished(entry) && findDoneDay(note, entry);
      if (!day || day < first || day > last) continue;
      if (
        !wasTickedEarlier({ note, entry }, day) &&
        !rules.occurrences().findStandIn({ note, entry }, day)
      )
        found.push({ note, entry, day });
    }
  }
  return [...groupBy(found, ({ day }) => day)].map(([day, lines]) => ({
    day,
    logbook: withoutRolledOver(lines, contents)
      .sort((a, b) => Number(getNoteDay(b) === day) - Number(getNoteDay(a) === day))
      .map(({ note, entry }) => toCandidate(tasks.get(note, entry), note, entry)),
  }));
}

/** A ticked line that was copied to a later daily note is one piece of work. */
function withoutRolledOver(lines: NoteEntry[], contents: NoteSet): NoteEntry[] {
  const notes = new Set(lines.map(({ note }) => note));
  const copies = new Copies(
    { ...contents, notes: [...notes], copyMemory: undefined },
    LAST_DAY,
    new Set(lines.map(({ entry }) => entry)),
  );
  return lines.filter((line) => !copies.isSuperseded(line));
}

/** Names a ticked sub-task of a daily note, in the words that its copies have too. */
function nameTick({ note, entry }: NoteEntry, { isHabit }: NoteSet): string | undefined {
  const parent = isFinished(entry) ? findParent(note, entry) : undefined;
  const day = getNoteDay({ note, entry });
  return parent && day && !isHabit(parent, day)
    ? [parent, entry].map(nameAmongNamesakes).join('\n')
    : undefined;
}

/** Rolling an open task over copies its ticked sub-tasks too, and those were done only on the first of their days. */
function findFirstTicks(contents: NoteSet): Map<string, Day> {
  const days = new Map<string, Day>();
  for (const note of contents.notes.filter((each) => holdsDays(each, contents.syntax)))
    for (const entry of note.entries) {
      const parent = findParent(note, entry);
      // Under a parent that was finished, a tick ends with it, and the next day's is new work.
      const key = parent && !isFinished(parent) && nameTick({ note, entry }, contents);
      const day = getNoteDay({ note, entry });
      if (key && day && day < (days.get(key) ?? LAST_DAY)) days.set(key, day);
    }
  return days;
}
