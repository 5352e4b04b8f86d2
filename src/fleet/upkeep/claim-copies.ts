// A claim moves to its task's new id as a copy, so for a moment it is stored twice. Whatever its
// owner does to one of the two meanwhile must reach the other.
import type { Task } from '../../core/task';
import type { Claims } from '../ledger/claims';
import type { HeldClaim } from '../ledger/held';
import { countSecondsLeft } from './timing';

const MOST_FORMER_IDS = 20;

/**
 * Moves a claim to the task's new id, with its owner and the time that it has left. The copy is
 * made first, so that the task is never free, and is given back if the claim has ended meanwhile.
 */
export async function moveClaim(
  claims: Claims,
  id: string,
  task: Task,
  describe: (old: string | undefined) => string | undefined,
): Promise<void> {
  const claim = (await claims.owners()).claims.get(id);
  if (!claim) return;
  const { owner, since, lease, failedAs } = claim;
  const former = [...claim.former, id].slice(-MOST_FORMER_IDS);
  const details = {
    trace: describe(claim.trace),
    former,
    title: task.title,
    since,
    lease,
    failedAs,
  };
  if (!(await claims.take(task, owner, countSecondsLeft(claim), details))) return;
  // A renewal that came before the copy was made has not reached it.
  const latest = (await claims.owners()).claims.get(id);
  if (latest && latest.lease === lease && latest.expiresAt !== claim.expiresAt)
    await claims.renew(task, owner, countSecondsLeft(latest));
  if (await claims.release(claim, owner)) return;
  const copy = await findCopy(claims, claim);
  if (copy) await endClaim(claims, copy);
}

/** Releases a claim and its copies, and returns false if the claim had already ended. */
export async function endClaim(claims: Claims, claim: HeldClaim): Promise<boolean> {
  let isReleased = false;
  for (let copy: HeldClaim | undefined = claim; copy; copy = await findCopy(claims, copy))
    isReleased = (await claims.release(copy, copy.owner)) || isReleased;
  return isReleased;
}

/** Gives back a claim that was never handed to its owner. It is no fault of the task's if that has run out. */
export async function giveBack(claims: Claims, claim: HeldClaim): Promise<void> {
  if (await claims.release(claim, claim.owner)) return;
  const expired = [...(await claims.owners()).failed.values()]
    .flatMap((task) => task.expired ?? [])
    .filter(({ lease }) => lease === claim.lease);
  await claims.forgetFailures({ expired });
}

/** Renews a claim and its copy, and returns undefined if the claim has ended. */
export async function extendClaim(
  claims: Claims,
  claim: HeldClaim,
  ttlSeconds: number,
): Promise<HeldClaim | undefined> {
  const expiresAt = await claims.renew(claim, claim.owner, ttlSeconds);
  const copy = await findCopy(claims, claim);
  if (!expiresAt) return copy && extendClaim(claims, copy, ttlSeconds);
  if (copy) await claims.renew(copy, copy.owner, ttlSeconds);
  return { ...claim, expiresAt };
}

/** Finds the same claim, as it is stored now under the id that it was moved to or from. */
async function findCopy(
  claims: Claims,
  { id, owner, lease, former }: HeldClaim,
): Promise<HeldClaim | undefined> {
  return (await claims.list()).find(
    (each) =>
      each.id !== id &&
      each.owner === owner &&
      each.lease === lease &&
      (each.former.includes(id) || former.includes(each.id)),
  );
}
