// This file adds to the day's tasks what the claims say about them.
import type { Claim, Problem } from '../core/answers';
import type { TaskRef } from '../core/edit';
import { failureFields, type FailureHistory } from './failures';
import { isOpen, type Task } from '../core/task';
import type { VaultReading } from '../vault';

type Failed = FailureHistory & TaskRef;

/**
 * The owners say who holds what at one moment, by task id. They are shared between callers, and
 * must not be changed.
 */
export interface Owners<Held extends Claim = Claim, History extends Failed = Failed> {
  claims: ReadonlyMap<string, Held>;
  /** These tasks were finished on a machine whose copy of the note may not have arrived here. */
  finished: ReadonlySet<string>;
  failed: ReadonlyMap<string, History>;
  /** This says why the store could not be asked, if it could not. */
  problem?: Problem;
}

export const NO_OWNERS: Owners<never, never> = {
  claims: new Map<string, never>(),
  finished: new Set(),
  failed: new Map<string, never>(),
};

/** A claim is stored under the id that its task had, so this files each one under its task's present ids too. */
export function followClaims(owners: Owners, vaults: VaultReading[]): Owners {
  const follow = <T extends TaskRef>(stored: ReadonlyMap<string, T>): Map<string, T> => {
    const all = new Map(stored);
    for (const each of stored.values())
      for (const id of vaults.flatMap((vault) => vault.follow(each)))
        if (!all.has(id)) all.set(id, each);
    return all;
  };
  return { ...owners, claims: follow(owners.claims), failed: follow(owners.failed) };
}

/** Says whether a task is claimed, or was finished on another machine. Such a task is listed, and never suggested. */
export const explainTaken = ({ claimedBy, finishedElsewhere }: Task): string | undefined =>
  claimedBy ? 'claimed' : finishedElsewhere && 'finished';

export function withOwner(
  task: Task,
  { claims, finished, failed }: Owners,
  allIds: string[] = [],
): Task {
  const ids = [task.id, ...allIds];
  const history = isOpen(task) && ids.map((id) => failed.get(id)).find(Boolean);
  if (history) task = { ...task, ...failureFields(history, Date.now()) };
  const claim = ids.map((id) => claims.get(id)).find(Boolean);
  if (claim)
    return { ...task, claimedBy: claim.owner, claimedUntil: claim.expiresAt, claimId: claim.id };
  return ids.some((id) => finished.has(id)) ? { ...task, finishedElsewhere: true } : task;
}
