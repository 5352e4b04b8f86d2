// This file lists who holds what, and which tasks are stuck.
import type { Claim } from '../core/answers';
import { failureFields } from '../day/failures';
import type { Task } from '../core/task';
import { DayView } from '../day/day-view';
import { isVaultReading } from '../vault';
import { type HeldClaim, toPublicClaim } from './ledger/held';
import type { FleetContext } from './ledger/context';
import {
  checkFailures,
  endIfFinished,
  isLost,
  readClaimStandings,
  type Standing,
} from './upkeep/standings';

export interface FleetState {
  claims: Claim[];
  /** These tasks are resting or parked. */
  stuck: Pick<Task, 'id' | 'vault' | 'title' | 'failures' | 'restingUntil' | 'parked'>[];
}

export async function readFleetState(context: FleetContext): Promise<FleetState> {
  const [claims, failed] = await Promise.all([checkClaims(context), checkFailures(context)]);
  return {
    claims: claims.flatMap((standing) => {
      const { stored, task, state } = standing;
      const claim = toPublicClaim({ ...stored, title: task?.title ?? stored.title });
      return state === 'finished' ? [] : { ...claim, lost: isLost(context, standing) || undefined };
    }),
    stuck: failed.flatMap(({ stored, task, state }) => {
      const { id, vault, title } = task ?? stored;
      const fields = failureFields(stored, Date.now());
      const isStuck = state === 'open' && (fields.parked ?? fields.restingUntil);
      return isStuck ? { id, vault, title, ...fields } : [];
    }),
  };
}

/** Lists the claims that are on none of the view's tasks. `shown` has the tasks that agents hold. */
export function listLostClaims(view: DayView, shown: Task[]): Claim[] {
  const placed = new Set(shown.map(({ claimId }) => claimId));
  const hasTask = (claim: Claim): boolean =>
    view.vaults.some((vault) => vault.follow(claim).length > 0) ||
    view.readings.some(
      (reading) => !isVaultReading(reading) && reading.tasks().some(({ id }) => id === claim.id),
    );
  return [...view.owners.claims.values()]
    .filter((claim) => !placed.has(claim.id) && !hasTask(claim))
    .map(toPublicClaim);
}

/** Returns every claim's standing, and ends the claims on tasks that were finished outside Freshlist. */
async function checkClaims(context: FleetContext): Promise<Standing<HeldClaim>[]> {
  const standings = await readClaimStandings(context);
  for (const standing of standings) await endIfFinished(context, standing);
  return standings;
}
