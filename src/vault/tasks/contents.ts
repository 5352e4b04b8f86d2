import type { Day } from '../../core/day';
import type { Syntax } from '../../markdown/fields/syntax';
import type { Entry } from '../../markdown/tasks/entry';
import type { Note } from '../notes/note';
import type { VaultProjects } from '../notes/projects';
import type { Layout } from '../settings/layouts';
import type { CopyMemory } from './copies';
import type { DayRules } from './day-rules';
import type { IsHabit } from './habits';
import type { TaskCache } from './tasks';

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
  copyMemory?: CopyMemory;
}

/** A vault's contents are everything that one scan found in the whole of it. */
export interface VaultContents extends NoteSet {
  /** These notes are directly in the inbox folder, and the oldest comes first. */
  inboxNotes: Note[];
  /** Obsidian's excluded files hide these notes, which have entries. */
  filteredNotes: Note[];
  projects: VaultProjects;
  /** Freshlist has lately finished a task in each of these notes, whose own words may not say when. */
  tickedPaths: Set<string>;
  /** Gives the day of an instant, by the vault's calendar. */
  toDay: (instant: number) => Day;
  tasks: TaskCache;
  noteCount: number;
  skipRules: string[];
  /** Returns the rules for a day, which every user of this scan shares. */
  getRules: (day: Day) => DayRules<VaultContents>;
}
