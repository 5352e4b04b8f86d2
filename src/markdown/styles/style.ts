import type { Day } from '../../core/day';
import type { NewStatus, Priority } from '../../core/task';
import type { Facts } from '../fields/facts';
import type { Repeat } from '../fields/repeat-rule';
import type { Syntax } from '../fields/syntax';

export type PlanningDate = 'start' | 'scheduled' | 'due';

export interface Writing {
  syntax: Syntax;
  today: Day;
  /** The local time is that of the user's clock, as `YYYY-MM-DDTHH:mm:ss`. */
  localTime?: string | undefined;
  /** This is a line break, with the indent that keeps the following line inside the same list item. */
  newLine: string;
  /** The task is a card of a Kanban board, which shows only a date of its own kind. */
  isCard?: boolean;
}

/**
 * A style is one way of marking a list item as a task. A block is the item's text after its bullet,
 * with any lines that run on from it. Each edit takes a block that `read` accepts and returns the
 * new one.
 */
export interface TaskStyle {
  read(block: string, syntax: Syntax): Facts | undefined;
  /** Makes an open task of plain text. */
  create(text: string, syntax: Syntax): string;
  setStatus(block: string, status: NewStatus, writing: Writing): string;
  /** Marks a task as in progress, or as plainly open. */
  setStarted(block: string, isStarted: boolean, syntax: Syntax): string;
  /** Stops a Logseq `CLOCK:` entry that was left running, so that a resumed task does not look abandoned. */
  stopForgottenClock?(block: string, writing: Writing): string;
  isOnHold(block: string, syntax: Syntax): boolean;
  /** Marks a task as waiting, or returns undefined if the vault has no state of its own for that. */
  putOnHold(block: string, syntax: Syntax): string | undefined;
  /** Changes the text that follows the checkbox or keyword, on the first line. */
  reword(block: string, change: (text: string) => string): string;
  setDate(block: string, name: PlanningDate, day: Day | undefined, writing: Writing): string;
  setPriority(block: string, priority: Priority | undefined, writing: Writing): string;
  /** Makes a new task repeat. The task must have its dates already. */
  addRepeat(block: string, repeat: Repeat, syntax: Syntax): string;
  /** Returns the block to add when this one is finished, if the task recurs by making a copy of itself. */
  successor?(block: string, doneOn: Day, syntax: Syntax): string | undefined;
}
