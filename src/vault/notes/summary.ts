import { FIRST_DAY, LAST_DAY, type Day } from '../../core/day';
import type { AnytimeCounts } from '../../core/lists';
import { isFinished } from '../../core/task';
import type { Syntax } from '../../markdown/fields/syntax';
import { isInboxList } from '../../markdown/notes/note';
import { listDeferrals, undeferredName } from '../../markdown/tasks/deferrals';
import { isTask, isWork, type Entry } from '../../markdown/tasks/entry';
import { linkIn } from '../../sources';

/**
 * A summary is what can be said of a note's entries on any day, and without any other note. The index holds it
 * apart from the entries, so that a new process can pass over the many notes whose tasks it only counts.
 */
export interface Summary {
  /** Until this day is near, the note's dates bring none of its tasks up. */
  firstDay: Day;
  /** The note adds these counts to Anytime while nothing brings its tasks up, and once its day, if it has one, is long past. */
  counts: AnytimeCounts;
  /** By the note's own words, none of its tasks was finished after this day. */
  lastDoneOn: Day;
  /** Whether an entry can bear on one in another note, otherwise than as a rolled-over copy. */
  hasTies: boolean;
  /** For a daily note or the journal, these are the names that its lines' copies would have. */
  copyNames: string[];
  /** For a daily note, these are its open tasks, any of which may be a habit or have a copy. */
  open: [name: string, copyName: string][];
}

/** A rolled-over copy has the same name, apart from its spaces and the tags that set it aside. */
export const toCopyName = (name: string, syntax: Syntax): string =>
  undeferredName(name, syntax).replaceAll(' ', '');

const isTied = ({ kind, sharedId, dependsOn, recurrence }: Entry): boolean =>
  kind === 'file' || (sharedId ?? dependsOn ?? recurrence) !== undefined;

/** Whether more than its own dates can decide how an entry is listed or counted, so that it is looked at on every day. */
const isSpecial = (entry: Entry, syntax: Syntax): boolean =>
  isTied(entry) ||
  entry.status === 'in-progress' ||
  linkIn(entry.name) !== undefined ||
  (entry.section === 'captures' &&
    ((entry.parent ?? entry.start ?? entry.extras) !== undefined ||
      listDeferrals(entry, syntax).length > 0));

export function summarize(
  path: string,
  day: Day | undefined,
  entries: Entry[],
  syntax: Syntax,
): Summary {
  const isJournal = path === syntax.journal;
  const lines = entries.filter(({ kind }) => kind !== 'check');
  const open = lines.filter(isWork);
  const undated = day
    ? open.filter((entry) => !isTask(entry) || !(entry.due ?? entry.scheduled))
    : [];
  let [firstDay, lastDoneOn] = [isJournal || isInboxList(path) ? FIRST_DAY : LAST_DAY, FIRST_DAY];
  for (const entry of lines) {
    const { due, scheduled, doneOn = entry.day ?? day ?? FIRST_DAY } = entry;
    if (isFinished(entry)) lastDoneOn = doneOn > lastDoneOn ? doneOn : lastDoneOn;
    else
      for (const date of isSpecial(entry, syntax) ? [FIRST_DAY] : [due, scheduled])
        if (date && date < firstDay) firstDay = date;
  }
  return {
    firstDay,
    counts: {
      anytime: open.length,
      tooOld: undated.length,
      oldCaptures: undated.filter(({ section }) => section === 'captures').length,
    },
    lastDoneOn,
    hasTies: entries.some(isTied),
    copyNames:
      day || isJournal ? [...new Set(lines.map(({ name }) => toCopyName(name, syntax)))] : [],
    open: day ? open.map(({ name }) => [name, toCopyName(name, syntax)]) : [],
  };
}
