// A task passes holds on to its sub-tasks: the reasons for which they are left out with it.
import { hasCome, type Day } from '../../core/day';
import type { Hindrance, Reason } from '../../core/lists';
import type { Entry } from '../../markdown/tasks/entry';
import { waitsWithParent, type Dependencies } from './dependencies';
import type { Ask } from './kept';

/**
 * A hold is one reason in a chain, which starts with the nearest task's. A sub-task that is free of
 * one hold may still be held by the next.
 */
export interface Hold {
  reason: Reason;
  hindrances: readonly Hindrance[];
  from: Entry;
  next: Hold | undefined;
}

const INHERITED = new Set<Reason>(['not-started', 'blocked', 'waiting', 'someday']);

/** Finds the first of its parent's holds that applies to a sub-task. A parent never blocks what it waits for. */
export function inheritHold(
  entry: Entry,
  above: Hold | undefined,
  ask: Ask<{ dependencies(): Dependencies }>,
): Hold | undefined {
  for (let hold = above; hold; hold = hold.next) {
    if (!waitsWithParent(entry, hold.reason)) continue;
    const { reason, from } = hold;
    if (reason !== 'blocked' || !ask((rules) => rules.dependencies().waitsFor(from, entry)))
      return hold;
  }
  return undefined;
}

/** Puts a task's own reasons ahead of those that it has inherited. */
export function passHoldsOn(
  from: Entry,
  { reason, hindrances }: { reason?: Reason | undefined; hindrances: readonly Hindrance[] },
  inherited: Hold | undefined,
  today: Day,
): Hold | undefined {
  if (from.status === 'cancelled')
    return { reason: 'cancelled-parent', hindrances: [], from, next: undefined };
  if (!reason) return inherited;
  if (!INHERITED.has(reason)) return undefined;
  const holds = hindrances.reduceRight(
    (next, hindrance, index) =>
      hindrance === 'blocked' || !hasCome(from.due, today)
        ? { reason: hindrance, hindrances: hindrances.slice(index), from, next }
        : next,
    inherited,
  );
  return reason === 'not-started' ? { reason, hindrances, from, next: holds } : holds;
}
