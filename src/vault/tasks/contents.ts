import type { Calendar } from '../../core/clock';
import type { Day } from '../../core/day';
import type { Entry } from '../../markdown/tasks/entry';
import type { Syntax } from '../../markdown/fields/syntax';
import type { Note } from '../notes/notes';
import type { Period } from '../settings/layouts/detector';
import type { IsHabit } from './habits';

/** All that a vault's lists are worked out from. */
export interface Contents {
  /** The notes that have entries, by path. */
  notes: Note[];
  /** The notes directly in the inbox folder, oldest first. */
  inboxNotes: Note[];
  /** The notes that Obsidian's excluded files hide, and that have entries. */
  filteredNotes: Note[];
  syntax: Syntax;
  currentPeriodFinder: (today: Day) => (path: string) => Period | undefined;
  isArchived: (path: string) => boolean;
  /** The status of the project of this name, if that is not active. */
  inactiveStatusOf: (project: string | undefined) => string | undefined;
  isHabit: IsHabit;
  /** The day on which a finished entry was finished, if that is known. */
  doneDayOf: (note: Note, entry: Entry) => Day | undefined;
  carryOverDays: number;
  calendar: Calendar;
}
