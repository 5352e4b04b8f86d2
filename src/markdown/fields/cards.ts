// Finds and changes a Kanban card's own date, in a block that has it in the usual spelling.

import type { Day } from '../../core/day';
import type { Field } from './dialects/dialect';
import { dayIn, LONGEST_LINE } from './facts';
import { isCardDate, readFields } from './fields';

/**
 * A block's card date, with its offsets in the block. The plugin puts it at the end of a card,
 * so on a board it may be on a line that runs on from the first.
 */
export function findCardDate(block: string, isOnBoard = false): Field | undefined {
  for (const { 0: line, index } of block.matchAll(/[^\r\n]+/g)) {
    const date = line.length <= LONGEST_LINE && readFields(line).fields.findLast(isCardDate);
    if (date) return { ...date, start: index + date.start, end: index + date.end };
    if (!isOnBoard) break;
  }
  return undefined;
}

/** Undefined for braces that hold anything but a day, which may be the user's own text. */
export const readCardDay = (date: Field | undefined): Day | undefined => date && dayIn(date.value);
