import type { Day } from '../../core/day';
import type { Entry } from '../tasks/entry';
import type { Splice } from '../text/splice';
import type { TaskStyle, Writing } from '../styles/style';
import type { FindSuccessor } from '../tasks/successors';

/**
 * Freshlist remembers the day on which it finished a task, and the task's first line before and
 * after, so that reopening can restore the line.
 */
export interface Finishing {
  day: Day;
  was: string;
  became: string;
}

/** A subject is one entry, with all that it takes to edit it. */
export interface Subject {
  note: string;
  entry: Entry;
  /** This is the entry's block, to which a capture has had a checkbox added unless the edit only rewords it. */
  block: string;
  style: TaskStyle;
  writing: Writing;
  finishing: Finishing | undefined;
  findSuccessor: FindSuccessor;
  isListed: boolean;
  isOld: boolean;
  /** The entry is in the daily note, or the journal's section, of this day. */
  noteDay: Day | undefined;
  /** Gives a block's dates the spelling that this note has for them. */
  spell: (block: string) => string;
}

export const readBullet = (note: string, { item }: Entry): string =>
  note.slice(item.start, item.contentStart);

export const withBlock = ({ entry: { item }, spell }: Subject, block: string): Splice => ({
  start: item.contentStart,
  end: item.blockEnd,
  text: spell(block),
});
