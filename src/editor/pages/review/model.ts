import type { Review } from '../../../core/review';
import type { Task } from '../../../core/task';
import type { Control, Phrase, Request } from '../kit/protocol';

export type Box = Request & { isTicked: boolean };

/** An item is one line of a row: a task, a project, or one of the project's drifts. */
export interface Item {
  /** The key changes with what the item says, so a held item whose key has gone is out of date. */
  key: string;
  title: string;
  notes?: string;
  /** These lines go under the title: an agent's note, or why a task is parked. */
  details?: string[];
  /** A task that is not in this copy of the notes has nothing to open. */
  opens?: Request;
  controls: Control[];
}

export interface Row {
  key: string;
  /** A row names its vault while several are open. */
  vault?: string | undefined;
  heading?: string | undefined;
  /** The box is null for a task that has none, whose row keeps the room for one. */
  box?: Box | null;
  items: [Item, ...Item[]];
}

export interface Section {
  title: string;
  /** The size counts the rows that were cut off too. */
  size: number;
  rows: Row[];
  whenEmpty: string;
  note?: string | undefined;
  /** This button runs a command on many of the section's tasks at once. */
  all?: { label: string; command: string; tasks: Task[]; values?: object };
}

export interface ReviewModel extends Pick<Review, 'day' | 'history'> {
  title: string;
  dailyNotes: Required<Phrase>[];
  freshness: string;
  problems: Phrase[];
  sections: Section[];
  leftOut: string;
}
