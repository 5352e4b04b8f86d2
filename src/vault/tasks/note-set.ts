import type { Day } from '../../core/day';
import type { Syntax } from '../../markdown/fields/syntax';
import type { Entry } from '../../markdown/tasks/entry';
import type { Note } from '../notes/note';
import type { Layout } from '../settings/layouts';
import type { IsHabit } from './habits';

/** A note set is some notes of a vault, with all that is needed to judge their entries. */
export interface NoteSet {
  /** Only the notes that have entries are here, in the order of their paths. */
  notes: Note[];
  syntax: Syntax;
  layout: Layout;
  carryOverDays: number;
  isArchived: (path: string) => boolean;
  isHabit: IsHabit;
  /** Finds the day on which a finished entry was finished, if that is known. */
  findDoneDay: (note: Note, entry: Entry) => Day | undefined;
}
