// What a change did besides what was asked, in as few sentences for a hundred tasks as for two.

import { groupBy } from './collections';
import { listInWords } from './words';

const MOST_NAMED = 3;

/** The two ways to tell one side effect. */
export interface Phrasing {
  /** A sentence about one task, with its particulars: "Its start date, 2026-05-13, was cleared." */
  one: string;
  /** What follows the names of several: "had their start dates cleared." It holds no particulars. */
  several: string;
}

export interface Effect extends Phrasing {
  /** The quoted title of the task that it befell, or else its place. */
  subject: string;
  /** Set if `one` already names the subject, so that a batch need not. */
  isNamed?: boolean;
}

/** A plain string is about the change as a whole, and names no task. */
export type Notice = string | Effect;

/** Tells each kind of effect once. In a batch, it says which tasks it befell. */
export function summarize(notices: Notice[], { isBatch }: { isBatch: boolean }): string[] {
  const kinds = groupBy(notices, (notice) =>
    typeof notice === 'string' ? notice : notice.several,
  );
  return [...kinds].map(([kind, alike]) => {
    const effects = alike.filter((notice) => typeof notice !== 'string');
    const [first, another] = effects;
    if (!first) return kind;
    if (another) return `${nameSome(effects.map(({ subject }) => subject))} ${kind}`;
    return isBatch && !first.isNamed ? `${first.subject}: ${first.one}` : first.one;
  });
}

/** "A, B, C and 16 more". */
export function nameSome(names: string[]): string {
  const unnamed = names.length - MOST_NAMED;
  return listInWords(
    unnamed > 0 ? [...names.slice(0, MOST_NAMED), `${unnamed} more`] : names,
    'and',
  );
}
