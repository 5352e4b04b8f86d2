// A verdict says why an unfinished entry is not offered, and what decided that.
import { hasCome, isAhead, type Day } from '../../core/day';
import type { Hindrance, Reason } from '../../core/lists';
import { isFinished } from '../../core/task';
import { dayInWords, noteOfDayInWords, quoteTitle } from '../../core/words';
import { findReturnDay } from '../../markdown/fields/recurrence';
import type { Syntax } from '../../markdown/fields/syntax';
import { listDeferrals } from '../../markdown/tasks/deferrals';
import type { Entry } from '../../markdown/tasks/entry';
import { getNoteDay, type Note, type NoteEntry } from '../notes/note';
import type { Copies } from './copies';
import type { Dependencies } from './dependencies';
import { inheritHold, passHoldsOn, type Hold } from './holds';
import type { Ask } from './kept';
import type { NoteSet } from './note-set';
import type { Occurrences } from './occurrences';

/** A judge may ask this much about what lies outside its note. `DayRules` answers. */
export interface Surroundings {
  today: Day;
  contents: NoteSet;
  copies(): Copies;
  dependencies(): Dependencies;
  occurrences(): Occurrences;
  lastDoneDays(): Map<Entry, Day>;
  isSuperseded(line: NoteEntry): boolean;
  findHoldsAbove(entry: Entry): Hold | undefined;
}

export interface Verdict {
  reason?: Reason | undefined;
  /** The entry waits with this task above it. */
  inheritedFrom?: Entry;
  hindrances: readonly Hindrance[];
  /** A repeating task that has no date returns on this day, which its last instance gives. */
  returnsOn?: Day | undefined;
}

const FREE: Verdict = { hindrances: [] };
const MARKER: Verdict = { reason: 'marker', hindrances: [] };

/**
 * A judge gives verdicts on the entries of one note, and asks about other notes only for an entry
 * that they can bear on.
 */
export class NoteJudge {
  readonly today: Day;
  readonly isArchived: boolean;
  private readonly syntax: Syntax;

  constructor(
    private readonly note: Note,
    private readonly ask: Ask<Surroundings>,
  ) {
    this.today = ask(({ today }) => today);
    this.syntax = ask(({ contents }) => contents.syntax);
    this.isArchived = ask(({ contents }) => contents.isArchived(note.path));
  }

  /** Gives a verdict on each entry, in order. A finished entry has a reason only to pass it on to its sub-tasks. */
  judgeEntries(): Verdict[] {
    const holds: (Hold | undefined)[] = [];
    return this.note.entries.map((entry) => {
      const above = entry.parent === undefined ? this.findHoldsAbove(entry) : holds[entry.parent];
      const { verdict, passedOn } = this.judgeEntry(entry, above);
      holds.push(passedOn);
      return verdict;
    });
  }

  judgeEntry(entry: Entry, above: Hold | undefined): { verdict: Verdict; passedOn?: Hold } {
    const own = isFinished(entry) ? FREE : this.judgeAlone(entry);
    const hold = inheritHold(entry, above, this.ask);
    return {
      verdict: entry.isMarker && own.reason !== 'superseded' ? MARKER : withHold(own, hold),
      // An icon says nothing about the tasks below it, so they inherit as if its box were empty.
      passedOn: passHoldsOn(entry, own, hold, this.today),
    };
  }

  /** Names the task or date behind a verdict, as a phrase. */
  explain(entry: Entry, { reason, inheritedFrom, returnsOn }: Verdict): string | undefined {
    const { note, today } = this;
    if (inheritedFrom) return `under ${quoteTitle(inheritedFrom)}`;
    if (reason === 'superseded')
      return this.ask((rules) => explainSuperseded({ note, entry }, rules));
    const blocker = reason === 'blocked' && this.findBlocker(entry);
    if (blocker) return `waits for ${quoteTitle(blocker)}`;
    if (reason !== 'not-started') return undefined;
    const { start, scheduled, due = returnsOn ?? today } = entry;
    if (start && start > today) return `starts ${dayInWords(start, today)}`;
    return scheduled
      ? `planned for ${dayInWords(scheduled, today)}`
      : `next due ${dayInWords(due, today)}`;
  }

  private judgeAlone(entry: Entry): Verdict {
    const deferrals = listDeferrals(entry, this.syntax);
    const hindrances: readonly Hindrance[] = this.findBlocker(entry)
      ? ['blocked', ...deferrals]
      : deferrals;
    if (this.isSuperseded(entry)) return { reason: 'superseded', hindrances };
    const lastDoneOn = entry.recurrence && this.ask((rules) => rules.lastDoneDays().get(entry));
    const returnsOn = lastDoneOn ? findReturnDay(entry.recurrence ?? '', lastDoneOn) : undefined;
    const reason = this.findReason(entry, hindrances, returnsOn);
    return reason || returnsOn || hindrances.length > 0 ? { reason, hindrances, returnsOn } : FREE;
  }

  private findReason(
    entry: Entry,
    hindrances: readonly Hindrance[],
    returnsOn?: Day,
  ): Reason | undefined {
    if (entry.extras?.isInDoneLane) return 'done-lane';
    if (isNotStarted(entry, this.today) || isAhead(returnsOn, this.today)) return 'not-started';
    if (entry.status === 'moved') return 'moved';
    if (this.isArchived || entry.extras?.isArchived) return 'archived';
    // A deadline brings back what was set aside, since that is the day to follow it up.
    return hindrances[0] === 'blocked' || !hasCome(entry.due, this.today)
      ? hindrances[0]
      : undefined;
  }

  private isSuperseded(entry: Entry): boolean {
    const line = { note: this.note, entry };
    const mayBe = entry.kind === 'file' || (getNoteDay(line) ?? entry.sharedId) !== undefined;
    return mayBe && this.ask((rules) => rules.isSuperseded(line));
  }

  private findBlocker(entry: Entry): Entry | undefined {
    return entry.dependsOn && this.ask((rules) => rules.dependencies().findBlocker(entry));
  }

  private findHoldsAbove(entry: Entry): Hold | undefined {
    return entry.extras?.parentKey ? this.ask((rules) => rules.findHoldsAbove(entry)) : undefined;
  }
}

function explainSuperseded(line: NoteEntry, rules: Surroundings): string {
  const standIn = rules.occurrences().findStandIn(line, rules.today);
  if (standIn) return `has a note for this instance: ${standIn.note.path}`;
  const copy = rules.copies().findCopy(line);
  const day = copy && getNoteDay(copy);
  return day
    ? `has a later copy: ${noteOfDayInWords(day, rules.today)}`
    : 'finished on another line';
}

const withHold = (own: Verdict, hold: Hold | undefined): Verdict =>
  own.reason || !hold
    ? own
    : {
        ...own,
        reason: hold.reason,
        hindrances: [...new Set([...hold.hindrances, ...own.hindrances])],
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
