// Why an unfinished entry is not offered, and what decided that.

import { hasCome, isAhead, type Day } from '../../../core/day';
import type { Mark, Reason } from '../../../core/lists';
import { isFinished, isOpen } from '../../../core/task';
import { dayInWords, noteOfDayInWords, plainTitle, shorten } from '../../../core/words';
import { deferralsOf } from '../../../markdown/deferrals';
import { parentOf, type Entry, type Extras } from '../../../markdown/entry';
import { noteDayOf, type Note } from '../scanning/notes';
import type { Contents } from './contents';
import { Copies } from './copies';
import { Occurrences } from './occurrences';

export interface Verdict {
  reason?: Reason | undefined;
  /** The task above it that it waits with. */
  inheritedFrom?: Entry;
  marks: readonly Mark[];
}

const NO_EXTRAS: Readonly<Extras> = { isArchived: false };
const FREE: Verdict = { marks: [] };
const MARKER: Verdict = { reason: 'marker', marks: [] };
const INHERITED = new Set<Reason | undefined>([
  'not-started',
  'blocked',
  'waiting',
  'someday',
  'cancelled-parent',
]);

export class LeftOutRules {
  private readonly copies: Copies;
  private readonly occurrences: Occurrences;
  /** The open task that has each 🆔, or each task file's key. */
  private readonly open = new Map<string, Entry>();
  private readonly finished = new Set<string>();

  constructor(
    private readonly contents: Pick<Contents, 'notes' | 'syntax' | 'isArchived'>,
    private readonly today: Day,
  ) {
    this.copies = new Copies(contents, today);
    this.occurrences = new Occurrences(contents.notes);
    for (const note of contents.notes) {
      for (const entry of note.entries) {
        const { key, isArchived } = entry.extras ?? NO_EXTRAS;
        if (key && isOpen(entry) && !isArchived && !contents.isArchived(note.path))
          this.open.set(key, entry);
        if (!entry.sharedId) continue;
        if (isFinished(entry)) this.finished.add(entry.sharedId);
        else if (isOpen(entry) && !this.copies.isSuperseded({ note, entry }))
          this.open.set(entry.sharedId, entry);
      }
    }
  }

  /** One for each entry, in order. A finished one has a reason only to pass it on to its sub-tasks. */
  verdictsOf(note: Note, isLast?: (entry: Entry, verdict: Verdict) => boolean): Verdict[] {
    const isInArchive = this.contents.isArchived(note.path);
    const verdicts: Verdict[] = [];
    // An icon says nothing about the tasks below it, so they inherit as if its box were empty.
    const passedOn: Verdict[] = [];
    for (const entry of note.entries) {
      const own = isFinished(entry) ? FREE : this.ownVerdict(note, entry, isInArchive);
      const parent = own.reason ? undefined : parentOf(note, entry);
      const asTask =
        (parent && inheritedVerdict(entry, parent, passedOn[entry.parent ?? -1])) ?? own;
      const verdict = entry.isMarker && asTask.reason !== 'superseded' ? MARKER : asTask;
      passedOn.push(asTask);
      verdicts.push(verdict);
      if (isLast?.(entry, verdict)) break;
    }
    return verdicts;
  }

  /** The first task of a note that can be done now. */
  firstTaskOf(note: Note): Entry | undefined {
    const isFree = (entry: Entry, verdict?: Verdict): boolean => isOpen(entry) && !verdict?.reason;
    const verdicts = this.verdictsOf(note, isFree);
    return note.entries.find((entry, index) => isFree(entry, verdicts[index]));
  }

  /** The task or date behind a verdict, as a phrase. */
  because(note: Note, entry: Entry, { reason, inheritedFrom }: Verdict): string | undefined {
    const { today } = this;
    if (inheritedFrom) return `under ${quoted(inheritedFrom)}`;
    if (reason === 'blocked') {
      const blocker = this.blockerOf(entry);
      return blocker && `waits for ${quoted(blocker)}`;
    }
    if (reason === 'superseded') {
      const standIn = this.occurrences.findStandIn(note, entry, today);
      if (standIn) return `has a note for this instance: ${standIn.note.path}`;
      const copy = this.copies.copyOf({ note, entry });
      const day = copy && noteDayOf(copy);
      return day ? `has a later copy: ${noteOfDayInWords(day, today)}` : 'finished on another line';
    }
    if (reason !== 'not-started') return undefined;
    const { start, scheduled, due = today } = entry;
    if (start && start > today) return `starts ${dayInWords(start, today)}`;
    return scheduled
      ? `planned for ${dayInWords(scheduled, today)}`
      : `next due ${dayInWords(due, today)}`;
  }

  private ownVerdict(note: Note, entry: Entry, isInArchive: boolean): Verdict {
    const deferrals = deferralsOf(entry, this.contents.syntax);
    const marks: readonly Mark[] = this.blockerOf(entry) ? ['blocked', ...deferrals] : deferrals;
    const reason = this.reasonFor(note, entry, isInArchive, marks);
    return reason || marks.length > 0 ? { reason, marks } : FREE;
  }

  private reasonFor(
    note: Note,
    entry: Entry,
    isInArchive: boolean,
    [mark]: readonly Mark[],
  ): Reason | undefined {
    if ((entry.day ?? note.day) && this.copies.isSuperseded({ note, entry })) return 'superseded';
    // Lines with one 🆔 are one task, so once any is ticked, the others stay out of the lists.
    if (entry.sharedId !== undefined && this.finished.has(entry.sharedId)) return 'superseded';
    if (this.occurrences.findStandIn(note, entry, this.today)) return 'superseded';
    if (isNotStarted(entry, this.today)) return 'not-started';
    if (entry.status === 'moved') return 'moved';
    if (isInArchive || entry.extras?.isArchived) return 'archived';
    // A deadline brings back what was set aside, since that is the day to follow it up.
    return mark === 'blocked' || !hasCome(entry.due, this.today) ? mark : undefined;
  }

  private blockerOf({ dependsOn }: Entry): Entry | undefined {
    const id = dependsOn?.find((each) => this.open.has(each) && !this.finished.has(each));
    return id === undefined ? undefined : this.open.get(id);
  }
}

function inheritedVerdict(
  entry: Entry,
  parent: Entry,
  above: Verdict | undefined,
): Verdict | undefined {
  if (entry.status === 'in-progress' || (entry.due ?? entry.scheduled ?? entry.start))
    return undefined;
  if (parent.status === 'cancelled')
    return { reason: 'cancelled-parent', inheritedFrom: parent, marks: [] };
  return above && INHERITED.has(above.reason)
    ? { ...above, inheritedFrom: above.inheritedFrom ?? parent }
    : undefined;
}

function isNotStarted({ due, scheduled, start, recurrence, status }: Entry, today: Day): boolean {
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

const quoted = ({ title }: Entry): string => `“${shorten(plainTitle(title), 60)}”`;
