import type { Day } from '../../core/day';
import type { NewStatus, Priority } from '../../core/task';
import type { Facts } from '../fields/facts';
import type { Repeat } from '../fields/repeat-rule';
import type { Syntax } from '../fields/syntax';

export type PlanningDate = 'start' | 'scheduled' | 'due';

export interface Writing {
  syntax: Syntax;
  today: Day;
  /** `YYYY-MM-DDTHH:mm:ss` */
  localTime?: string | undefined;
  /** A line break and the indent that keeps the following line inside the same list item. */
  newLine: string;
  /** The task is a card of a Kanban board, which shows only a date of its own kind. */
  isCard?: boolean;
}

/**
 * One way of marking a list item as a task. A block is the item's text after its bullet, with any
 * lines that run on from it. Each edit takes a block that `read` accepts and returns the new one.
 */
export interface TaskStyle {
  read(block: string, syntax: Syntax): Facts | undefined;
  /** Makes an open task of plain text. */
  create(text: string, syntax: Syntax): string;
  setStatus(block: string, status: NewStatus, writing: Writing): string;
  /** In progress, or plainly open. */
  setStarted(block: string, isStarted: boolean, syntax: Syntax): string;
  /** A task that is taken up again must not go on looking abandoned. */
  stopForgottenClock?(block: string, writing: Writing): string;
  isOnHold(block: string, syntax: Syntax): boolean;
  /** Undefined if the vault has no state of its own for a task that is waiting. */
  putOnHold(block: string, syntax: Syntax): string | undefined;
  /** Changes the text that follows the checkbox or keyword, on the first line. */
  reword(block: string, change: (text: string) => string): string;
  setDate(block: string, name: PlanningDate, day: Day | undefined, writing: Writing): string;
  setPriority(block: string, priority: Priority | undefined, writing: Writing): string;
  /** Makes a new task repeat. It must have its dates already. */
  addRepeat(block: string, repeat: Repeat, syntax: Syntax): string;
  /** The block to add when this one is finished, if it recurs by making a copy of itself. */
  successor?(block: string, doneOn: Day, syntax: Syntax): string | undefined;
}
