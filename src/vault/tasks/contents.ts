import type { Day } from '../../core/day';
import type { Note } from '../notes/note';
import type { VaultProjects } from '../notes/projects';
import type { CopyMemory } from './copies';
import type { DayRules } from './day-rules';
import type { NoteSet } from './note-set';
import type { TaskCache } from './tasks';

/** A vault's contents are everything that one scan found in the whole of it. */
export interface VaultContents extends NoteSet {
  /** These notes are directly in the inbox folder, and the oldest comes first. */
  inboxNotes: Note[];
  /** Obsidian's excluded files hide these notes, which have entries. */
  filteredNotes: Note[];
  projects: VaultProjects;
  /** Freshlist has lately finished a task in each of these notes, whose own words may not say when. */
  tickedPaths: Set<string>;
  /** Gives the day of an instant, by the vault's timekeeping. */
  toDay: (instant: number) => Day;
  tasks: TaskCache;
  copyMemory: CopyMemory;
  noteCount: number;
  skipRules: string[];
  /** Returns the rules for a day, which every user of this scan shares. */
  getRules: (day: Day) => DayRules<VaultContents>;
}
