// Finds and changes a Kanban card's own date, in a block that has it in the usual spelling.

import type { Day } from '../../core/day';
import type { Field } from './dialects/dialect';
import { dayIn, LONGEST_LINE } from './facts';
import { isCardDate, readFields } from './fields';

/**
 * Finds a block's card date, with its offsets in the block. The Kanban plugin puts the date at the
 * end of a card, so on a board it may be below the first line.
 */
export function findCardDate(block: string, isOnBoard = false): Field | undefined {
  for (const { 0: line, index } of block.matchAll(/[^\r\n]+/g)) {
    const date = line.length <= LONGEST_LINE && readFields(line).fields.findLast(isCardDate);
    if (date) return { ...date, start: index + date.start, end: index + date.end };
    if (!isOnBoard) break;
  }
  return undefined;
}

/** Braces that hold anything but a day give undefined, since they may be the user's own text. */
export const readCardDay = (date: Field | undefined): Day | undefined => date && dayIn(date.value);
