// Notices tell what a change did besides what was asked, in as few sentences for a hundred tasks as
// for two.

import { groupBy } from './collections';
import { nameSome } from './words';

/** A phrasing has the two ways to tell one side effect. */
export interface Phrasing {
  /** This sentence is about one task, with its particulars: "Its start date, 2026-05-13, was cleared." */
  one: string;
  /** These words follow the names of several tasks, and hold no particulars: "had their start dates cleared." */
  several: string;
}

export interface Effect extends Phrasing {
  /** The subject is the quoted title of the task that was affected, or else its place. */
  subject: string;
  /** This is set if `one` already names the subject, so that a batch need not. */
  isNamed?: boolean;
}

/** A plain string is about the change as a whole, and names no task. */
export type Notice = string | Effect;

/** Tells each kind of effect once. In a batch, each sentence says which tasks were affected. */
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
