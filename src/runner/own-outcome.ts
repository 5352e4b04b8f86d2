import type { Claim } from '../core/answers';
import type { FleetContext } from '../fleet/ledger/context';
import type { Outcome } from './request';

/** Finds how a command has ended its own claim through Freshlist, if it has. */
export async function findOwnOutcome(
  { claims }: FleetContext,
  { owner }: Claim,
): Promise<Outcome | undefined> {
  // Each claim of a runner has an owner of its own. The lease leaves out other tasks that the command has finished.
  const events = (await claims.activity.list()).filter((event) => event.owner === owner);
  const lease = events.find(({ until }) => until)?.lease;
  const end = events.find(
    (event) => event.lease === lease && (event.what === 'finished' || event.isByAgent),
  );
  if (!end) return undefined;
  const { what, reason, note } = end;
  if (what === 'failed') return { what, reason: reason ?? '', lines: [], isParked: false };
  // A task that was cancelled is logged as finished, with a reason.
  if (what === 'finished' && !reason) return { what, note };
  return { what: 'released', reason: reason ?? 'The command gave it back.' };
}
