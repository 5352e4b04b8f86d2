// Why an unfinished entry is not offered, and what decided that.

import type { Problem } from '../../core/answers';
import { hasCome, isAhead, type Day } from '../../core/day';
import type { Mark, Reason } from '../../core/lists';
import { isFinished, isOpen } from '../../core/task';
import { dayInWords, noteOfDayInWords, quoteTitle } from '../../core/words';
import { listDeferrals } from '../../markdown/tasks/deferrals';
import type { Entry } from '../../markdown/tasks/entry';
import { noteDayOf, type Note, type NoteEntry } from '../notes/notes';
import type { Contents } from './contents';
import { Copies } from './copies';
import { Dependencies } from './dependencies';
import { inheritHold, passHoldsOn, type Hold } from './holds';
import { Occurrences } from './occurrences';
import { returnDayFinder } from './repeats';

export interface Verdict {
  reason?: Reason | undefined;
  /** The task above it that it waits with. */
  inheritedFrom?: Entry;
  marks: readonly Mark[];
  /** The day of a repeating task that has no date, which its last instance gives. */
  returnsOn?: Day | undefined;
}

const FREE: Verdict = { marks: [] };
const MARKER: Verdict = { reason: 'marker', marks: [] };

export class LeftOutRules {
  private readonly copies: Copies;
  private readonly occurrences: Occurrences;
  private readonly dependencies: Dependencies;
  private readonly findReturnDay: (entry: Entry) => Day | undefined;
  private readonly holdsByFile = new Map<Entry, Hold | undefined>();

  constructor(
    private readonly contents: Pick<
      Contents,
      'notes' | 'syntax' | 'isArchived' | 'isHabit' | 'doneDayOf'
    >,
    private readonly today: Day,
  ) {
    this.copies = new Copies(contents, today);
    this.occurrences = new Occurrences(contents.notes);
    this.dependencies = new Dependencies(contents, this.copies);
    this.findReturnDay = returnDayFinder(contents, this.copies);
  }

  /** One for each entry, in order. A finished one has a reason only to pass it on to its sub-tasks. */
  verdictsOf(note: Note, isLast?: (entry: Entry, verdict: Verdict) => boolean): Verdict[] {
    const isInArchive = this.contents.isArchived(note.path);
    const verdicts: Verdict[] = [];
    const passedOn: (Hold | undefined)[] = [];
    for (const entry of note.entries) {
      const own = isFinished(entry) ? FREE : this.ownVerdict(note, entry, isInArchive);
      const above =
        entry.parent === undefined ? this.findHoldsAbove(entry) : passedOn[entry.parent];
      const hold = inheritHold(entry, above, this.dependencies);
      // An icon says nothing about the tasks below it, so they inherit as if its box were empty.
      passedOn.push(passHoldsOn(entry, own, hold, this.today));
      const verdict = entry.isMarker && own.reason !== 'superseded' ? MARKER : withHold(own, hold);
      verdicts.push(verdict);
      if (isLast?.(entry, verdict)) break;
    }
    return verdicts;
  }

  findCircles(): Problem[] {
    return this.dependencies.findCircles();
  }

  /** The first task of a note that can be done now. */
  firstTaskOf(note: Note): Entry | undefined {
    const isFree = (entry: Entry, verdict?: Verdict): boolean => isOpen(entry) && !verdict?.reason;
    const verdicts = this.verdictsOf(note, isFree);
    return note.entries.find((entry, index) => isFree(entry, verdicts[index]));
  }

  /** The task or date behind a verdict, as a phrase. */
  because(
    note: Note,
    entry: Entry,
    { reason, inheritedFrom, returnsOn }: Verdict,
  ): string | undefined {
    const { today } = this;
    if (inheritedFrom) return `under ${quoteTitle(inheritedFrom)}`;
    if (reason === 'blocked') {
      const blocker = this.dependencies.findBlocker(entry);
      return blocker && `waits for ${quoteTitle(blocker)}`;
    }
    if (reason === 'superseded') {
      const standIn = this.occurrences.findStandIn(note, entry, today);
      if (standIn) return `has a note for this instance: ${standIn.note.path}`;
      const copy = this.copies.copyOf({ note, entry });
      const day = copy && noteDayOf(copy);
      return day ? `has a later copy: ${noteOfDayInWords(day, today)}` : 'finished on another line';
    }
    if (reason !== 'not-started') return undefined;
    const { start, scheduled, due = returnsOn ?? today } = entry;
    if (start && start > today) return `starts ${dayInWords(start, today)}`;
    return scheduled
      ? `planned for ${dayInWords(scheduled, today)}`
      : `next due ${dayInWords(due, today)}`;
  }

  /** What a task file's parent passes on. Each file is judged once, and parents that lead in a circle end the climb. */
  private findHoldsAbove(entry: Entry): Hold | undefined {
    const { dependencies, holdsByFile } = this;
    let parent = dependencies.findParentFile(entry);
    if (!parent) return undefined;
    const unjudged: NoteEntry[] = [];
    while (parent && !holdsByFile.has(parent.entry)) {
      holdsByFile.set(parent.entry, undefined);
      unjudged.push(parent);
      parent = dependencies.findParentFile(parent.entry);
    }
    let holds = parent && holdsByFile.get(parent.entry);
    for (const { note, entry: file } of unjudged.reverse()) {
      const own = this.ownVerdict(note, file, false);
      holds = passHoldsOn(file, own, inheritHold(file, holds, dependencies), this.today);
      holdsByFile.set(file, holds);
    }
    return holds;
  }

  private ownVerdict(note: Note, entry: Entry, isInArchive: boolean): Verdict {
    const deferrals = listDeferrals(entry, this.contents.syntax);
    const marks: readonly Mark[] = this.dependencies.findBlocker(entry)
      ? ['blocked', ...deferrals]
      : deferrals;
    const reason = this.reasonFor(note, entry, isInArchive, marks);
    const returnsOn = reason === 'superseded' ? undefined : this.findReturnDay(entry);
    return reason || returnsOn || marks.length > 0 ? { reason, marks, returnsOn } : FREE;
  }

  private reasonFor(
    note: Note,
    entry: Entry,
    isInArchive: boolean,
    [mark]: readonly Mark[],
  ): Reason | undefined {
    if ((entry.day ?? note.day) && this.copies.isSuperseded({ note, entry })) return 'superseded';
    if (this.dependencies.isFinishedElsewhere(entry)) return 'superseded';
    if (this.occurrences.findStandIn(note, entry, this.today)) return 'superseded';
    if (entry.extras?.isInDoneLane) return 'done-lane';
    if (isNotStarted(entry, this.today) || isAhead(this.findReturnDay(entry), this.today))
      return 'not-started';
    if (entry.status === 'moved') return 'moved';
    if (isInArchive || entry.extras?.isArchived) return 'archived';
    // A deadline brings back what was set aside, since that is the day to follow it up.
    return mark === 'blocked' || !hasCome(entry.due, this.today) ? mark : undefined;
  }
}

const withHold = (own: Verdict, hold: Hold | undefined): Verdict =>
  own.reason || !hold
    ? own
    : {
        ...own,
        reason: hold.reason,
        marks: [...new Set([...hold.marks, ...own.marks])],
        inheritedFrom: hold.from,
      };

export function isNotStarted(
  { due, scheduled, start, recurrence, status }: Entry,
  today: Day,
): boolean {
  // The user chose that day knowing the deadline, so it outranks one that has come.
  if (isAhead(scheduled, today)) return true;
  if (hasCome(due, today)) return false;
  if (isAhead(start, today)) return true;
  return (
    recurrence !== undefined &&
    due !== undefined &&
    scheduled === undefined &&
    status !== 'in-progress'
  );
}
