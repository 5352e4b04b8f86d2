// A mark keeps the other checkouts of a vault from handing out a task until its tick reaches them.
// This file says what a mark stores, so that it finds its task where the line differs.
import { isFinished, type Task } from '../core/task';
import type { DayView } from '../day/day-view';
import type { Located } from '../sources/contract/source';
import type { Claimable, Claims, HeldClaim } from './claims';
import type { MarkDetails } from './store/records';

export interface Finish {
  task: Claimable;
  details: MarkDetails;
}

/** Describes a task that a change has finished. `ended` has the claims that the change ends. */
export function describeFinish(
  task: Claimable | Task,
  located: Located[] = [],
  ended: HeldClaim[] = [],
): Finish {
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
export const markClaimFinished = (
  claims: Claims,
  claim: HeldClaim,
  task: Task | undefined,
): Promise<void> =>
  claims.marks.add(claim, {
    ...(task && describePlace(task, claim.trace)),
    former: claim.former,
  });

/** An agent may tick its task by hand and go straight on to the next, leaving the claim to expire. */
export async function markTickedClaims(claims: Claims, view: DayView): Promise<void> {
  for (const seen of view.owners.claims.values())
    for (const vault of view.vaults) {
      const task = vault.current(seen);
      if (typeof task !== 'object' || !isFinished(task)) continue;
      const claim = (await claims.owners()).claims.get(seen.id);
      // A newer claim may be on a task that was unticked since the view was read.
      if (claim && claim.since === seen.since && !claim.isFromElsewhere)
        await markClaimFinished(claims, claim, task);
    }
}

/** The trace of a recurring task could lead to its next instance, so only its id is kept. */
const describePlace = (
  { path, recurrence }: Task,
  trace: string | undefined,
): Omit<MarkDetails, 'former'> => ({ path, trace: recurrence ? undefined : trace });
