// This file says when a tick is marked, and what the mark stores to find its task where the line differs.
import type { TaskRef } from '../../core/edit';
import { isFinished, type Task } from '../../core/task';
import type { DayView } from '../../day/day-view';
import type { Located } from '../../sources/contract/source';
import type { Claimable } from '../ledger/seated-store';
import type { Claims } from '../ledger/claims';
import type { FailedTask, HeldClaim } from '../ledger/held';
import type { TaskToMark } from '../ledger/marks';
import type { MarkDetails } from '../store/records';

/** Describes a task that a change has finished. `ended` has the claims that the change ends. */
export function describeFinish(
  task: Claimable | Task,
  located: Located[] = [],
  ended: HeldClaim[] = [],
): TaskToMark {
  const own = ended.filter((claim) =>
    located.some((each) => each.follow?.(claim).includes(task.id)),
  );
  const former = own.flatMap((claim) => [claim.id, ...claim.former]).filter((id) => id !== task.id);
  if (!('title' in task)) return { task, details: { former } };
  // A claim's trace is older, so it also finds a line that was reworded elsewhere during the work.
  const trace = own[0]?.trace ?? located.map((each) => each.trace?.(task)).find(Boolean);
  return { task, details: { ...describePlace(task, trace), former } };
}

/** Marks a held task that was ticked outside Freshlist. */
export function markClaimFinished(
  claims: Claims,
  claim: HeldClaim,
  task: Task | undefined,
): Promise<void> {
  const details = { ...(task && describePlace(task, claim.trace)), former: claim.former };
  return claims.marks.add([{ task: claim, details }], { wereOpen: false });
}

/**
 * Says whether a tick in these notes is older than a claim from another checkout. The task was then
 * reopened there, and the tick must neither end the claim nor hide the task again.
 */
export function isTickOld(claim: HeldClaim, task: Task | undefined, view: DayView): boolean {
  if (!claim.isFromElsewhere) return false;
  const note = task && view.findVault(task)?.contents.notes.find(({ path }) => path === task.path);
  return (
    claim.isReopened === true || (note?.modifiedAt ?? Infinity) < Date.parse(claim.since ?? '')
  );
}

/** An agent may tick its task by hand and then go on to the next, or exit, leaving the claim to expire. */
export async function markTickedClaims(claims: Claims, view: DayView): Promise<void> {
  const findTicked = (ref: TaskRef): Task | undefined =>
    view.vaults
      .map((vault) => vault.current(ref))
      .find((task): task is Task => typeof task === 'object' && isFinished(task));
  const lapsed = [...view.owners.failed.values()].filter((each) => 'expired' in each);
  if (![...view.owners.claims.values(), ...lapsed].some(findTicked)) return;
  const now = await claims.owners();
  for (const claim of now.claims.values()) {
    // A newer claim may be on a task that was unticked since the view was read.
    const task = claim.since === view.owners.claims.get(claim.id)?.since && findTicked(claim);
    if (task && !isTickOld(claim, task, view)) await markClaimFinished(claims, claim, task);
  }
  for (const { id } of lapsed) {
    const failed = now.claims.has(id) ? undefined : now.failed.get(id);
    const task = failed && findTicked(failed);
    if (task) await closeFailures(claims, failed, task, view);
  }
}

/** Forgets the failures of a task that is ticked, and marks it if that was done under a claim which then expired. */
export async function closeFailures(
  claims: Claims,
  failed: FailedTask,
  task: Task | undefined,
  view: DayView,
): Promise<void> {
  const last = failed.expired?.at(-1);
  if (failed.isReopened || (last && isTickOld(last, task, view))) return;
  if (last) await markClaimFinished(claims, last, task);
  await claims.forgetFailures(failed);
}

/** The trace of a recurring task could lead to its next instance, so only its id is kept. */
const describePlace = (
  { path, recurrence }: Task,
  trace: string | undefined,
): Omit<MarkDetails, 'former'> => ({ path, trace: recurrence ? undefined : trace });
