// A lease that ran out stays in the store as one record, and counts as a failure of its task for as long
// as it is there. Nobody writes the count, so it is the same however many processes notice.
import { withFailure } from '../../day/failures';
import type { ExpiredClaim, FailedTask } from './held';

const REASON = 'The claim expired. Its owner neither renewed, released nor finished the task.';

/** Adds each expired claim to its task's failures, which then go by the id that the claim had. */
export function addExpiries(recorded: FailedTask[], expired: ExpiredClaim[]): FailedTask[] {
  const byId = new Map(recorded.map((task) => [task.id, task]));
  const idByLease = new Map<string | undefined, string>();
  for (const claim of expired.toSorted((a, b) => a.expiresAt.localeCompare(b.expiresAt))) {
    const { id, scope, vault, title = '', trace, owner, lease, expiresAt: at } = claim;
    const earlier = [id, claim.failedAs, idByLease.get(lease)]
      .map((each) => byId.get(each ?? ''))
      .find(Boolean);
    const failures = earlier?.failures ?? [];
    // A claim that was moving expires under two ids, and a later failure's record takes in the expiries before it.
    const isCounted =
      idByLease.has(lease) || failures.some((each) => each.at === at && each.owner === owner);
    const task =
      earlier && isCounted
        ? earlier
        : {
            ...earlier,
            id,
            scope,
            vault,
            title,
            trace,
            isReopened: claim.isReopened,
            ...withFailure(failures, { at, owner, reason: REASON }, 0),
          };
    byId.delete(earlier?.id ?? id);
    byId.set(task.id, { ...task, expired: [...(earlier?.expired ?? []), claim] });
    idByLease.set(lease, task.id);
  }
  return [...byId.values()];
}
