// This file adds to the day's tasks what the claims say about them.
import type { Claim, Problem } from '../core/answers';
import type { TaskRef } from '../core/edit';
import { failureFields, type FailureHistory } from './failures';
import { isFinished, isOpen, type Task } from '../core/task';
import { isNamedBy } from '../sources';
import type { VaultReading } from '../vault';

type Failed = FailureHistory & TaskRef;

/** A mark describes a task as it was in the checkout where it was finished. */
export interface FinishedMark extends TaskRef {
  path?: string | undefined;
  /** The task was claimed under these ids, which it may still have in other checkouts. */
  former: string[];
  /** The stamp tells this mark from an earlier one on the same task. Release 0.2.0 stored none. */
  stamp?: string;
}

/**
 * The owners say who holds what at one moment, by task id. They are shared between callers, and
 * must not be changed.
 */
export interface Owners<Held extends Claim = Claim, History extends Failed = Failed> {
  claims: ReadonlyMap<string, Held>;
  /** These tasks were finished in another worktree or on another machine, and the tick may not have arrived here. */
  finished: ReadonlyMap<string, FinishedMark>;
  /** Once the owners are followed, these are the marks whose tasks are ticked here too. */
  arrived?: FinishedMark[];
  failed: ReadonlyMap<string, History>;
  /** This says why the store could not be asked, if it could not. */
  problem?: Problem;
}

export const NO_OWNERS: Owners<never, never> = {
  claims: new Map<string, never>(),
  finished: new Map<string, never>(),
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
  const marks = followMarks(owners.finished, vaults);
  return { ...owners, ...marks, claims: follow(owners.claims), failed: follow(owners.failed) };
}

/** A mark lasts for a week, so unlike a claim it follows only to a line that is surely its task. */
function followMarks(
  marks: Owners['finished'],
  vaults: VaultReading[],
): Pick<Owners, 'finished' | 'arrived'> {
  const finished = new Map(marks);
  const arrived: FinishedMark[] = [];
  for (const mark of marks.values()) {
    const found = vaults.flatMap((vault) => vault.current({ ...mark, wasListed: true }) ?? []);
    const ids = found.flatMap((task) => (task === 'ambiguous' ? [] : task.id));
    for (const id of found.length > 0 ? ids : mark.former) finished.set(id, mark);
    if (found.some((task) => task !== 'ambiguous' && isFinished(task))) arrived.push(mark);
  }
  return { finished, arrived };
}

/** Finds the trace by which an id that was claimed still leads to its task, even once the claim has expired. */
export function findTrace({ claims, failed }: Owners, typed: string): string | undefined {
  const stored: (TaskRef & { former?: string[] })[] = [...claims.values(), ...failed.values()];
  const named =
    stored.find(({ id }) => isNamedBy(id, typed)) ??
    stored.find(({ former }) => former?.some((id) => isNamedBy(id, typed)));
  return named?.trace;
}

/** Says whether a task is claimed, or was finished in another checkout. Such a task is listed, and never suggested. */
export const explainTaken = ({ claimedBy, finishedElsewhere }: Task): string | undefined =>
  claimedBy ? 'claimed' : finishedElsewhere && 'finished';

export function withOwner(
  task: Task,
  { claims, finished, failed }: Owners,
  allIds: string[] = [],
): Task {
  const ids = [task.id, ...allIds];
  const history = isOpen(task) && ids.map((id) => failed.get(id)).find(Boolean);
  if (history && history.failures.length > 0)
    task = { ...task, ...failureFields(history, Date.now()) };
  const claim = ids.map((id) => claims.get(id)).find(Boolean);
  if (claim)
    return { ...task, claimedBy: claim.owner, claimedUntil: claim.expiresAt, claimId: claim.id };
  const isMarked = !isFinished(task) && ids.some((id) => finished.has(id));
  return isMarked ? { ...task, finishedElsewhere: true } : task;
}
