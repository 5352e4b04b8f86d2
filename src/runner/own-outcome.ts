import type { Claim } from '../core/answers';
import type { FleetContext } from '../fleet/context';
import type { Outcome } from './request';

/** Finds what a command has recorded about its own task. Each claim of a runner has an owner of its own. */
export async function findOwnOutcome(
  { claims }: FleetContext,
  { id, owner }: Claim,
): Promise<Outcome | undefined> {
  const event = (await claims.events()).find(
    (each) => each.owner === owner && each.id === id && ['finished', 'failed'].includes(each.what),
  );
  if (!event) return undefined;
  const { what, reason, note } = event;
  if (what === 'failed') return { what, reason: reason ?? '', lines: [], isParked: false };
  // A task that was cancelled is logged as finished, with a reason.
  if (what === 'finished' && !reason) return { what, note };
  return { what: 'released', reason: reason ?? 'The command gave the task back.' };
}
