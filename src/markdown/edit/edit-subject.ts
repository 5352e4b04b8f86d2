import type { Day } from '../../core/day';
import type { Entry } from '../tasks/entry';
import type { Splice } from '../text/splice';
import type { TaskStyle, Writing } from '../styles/style';
import type { FindSuccessor } from '../tasks/successors';

/** When Freshlist finished a task, and its first line before and after. */
export interface Finishing {
  day: Day;
  was: string;
  became: string;
}

/** One entry, with all that it takes to edit it. */
export interface Subject {
  note: string;
  entry: Entry;
  /** The entry's block. A capture's has been made a task's, unless it is only reworded. */
  block: string;
  style: TaskStyle;
  writing: Writing;
  finishing: Finishing | undefined;
  findSuccessor: FindSuccessor;
  isListed: boolean;
  isOld: boolean;
  /** Gives a block's dates the spelling that this note has for them. */
  spell: (block: string) => string;
}

export const bulletOf = (note: string, { item }: Entry): string =>
  note.slice(item.start, item.contentStart);

export const withBlock = ({ entry: { item }, spell }: Subject, block: string): Splice => ({
  start: item.contentStart,
  end: item.blockEnd,
  text: spell(block),
});
