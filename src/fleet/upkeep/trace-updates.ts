// A claim stays under the id that it was taken with, which other copies of the vault may still have.
// Its trace is what keeps up with edits by hand.
import type { TaskRef } from '../../core/edit';
import type { DayView } from '../../day/day-view';
import type { Claims } from '../ledger/claims';

/**
 * Stores what a read shows of the held tasks. A second rewording is then compared with the first, and
 * a line that has arrived beside a task is never taken for its rewording later.
 */
export async function updateTraces(
  claims: Claims,
  view: DayView,
  held: Iterable<TaskRef>,
): Promise<void> {
  const updates = [...held].flatMap((seen) => {
    const trace = view.vaults.map((vault) => vault.updateTrace(seen)).find(Boolean);
    return trace ? { seen, trace } : [];
  });
  if (updates.length === 0) return;
  const now = (await claims.owners()).claims;
  for (const { seen, trace } of updates) {
    // A claim whose trace has changed since the read began knows more than the read does.
    const claim = now.get(seen.id);
    if (claim && claim.trace === seen.trace) await claims.setTrace(claim, trace);
  }
}
