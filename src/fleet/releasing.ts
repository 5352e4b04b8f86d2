// An owner gives its task back here, perhaps as a failure.
import type { Claim } from '../core/answers';
import { failureFields, withFailure } from '../day/failures';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import { oneLine } from '../core/text';
import { shorten } from '../core/words';
import { FENCE_SECONDS, countSecondsLeft } from './upkeep/timing';
import { endClaim, extendClaim } from './upkeep/claim-copies';
import { type HeldClaim, toPublicClaim } from './ledger/held';
import type { FleetContext } from './ledger/context';
import { markClaimFinished } from './upkeep/marking';
import { EVERYWHERE } from './ledger/scopes';
import { findOwnStanding } from './upkeep/standings';
import { findClaim, refuseNotHeld } from './named-claims';

const LONGEST_REASON = 1000;

export interface Release {
  /** A reason here says that the work failed. */
  failed?: string | undefined;
  /** A task that failed rests for this many seconds. */
  retryIn?: number | undefined;
}

export interface Released extends Pick<Task, 'failures' | 'restingUntil' | 'parked'> {
  /** The list is always empty, and is here so that every claim command answers with the caller's `claims`. */
  claims: Claim[];
  released: Claim | null;
}

/** Gives a task back. A task that nobody holds is no error, since `done` has often released it. */
export async function releaseClaim(
  context: FleetContext,
  id: string,
  owner: string,
  { failed, retryIn }: Release = {},
): Promise<Released> {
  const { claims } = context;
  if (failed === undefined && retryIn !== undefined)
    throw new Refusal('invalid', 'A time to retry needs the reason for the failure too.');
  const named = await findClaim(context, id, owner);
  const isByAgent = context.actor.owner === owner || context.actor.via === 'mcp' || undefined;
  if (failed === undefined) {
    if (named) await markIfTicked(context, named);
    const isReleased = named && (await endClaim(claims, named));
    if (isReleased) await claims.activity.log(named, 'released', { isByAgent });
    return { claims: [], released: isReleased ? toPublicClaim(named) : null };
  }
  // The claim must outlast the writing of the failure, or the next owner could miss that.
  const held = named && (await extendClaim(claims, named, FENCE_SECONDS));
  if (!held) throw refuseNotHeld(owner, id, ' The failure was not recorded.');
  const reason = shorten(oneLine(failed), LONGEST_REASON) || 'No reason was given.';
  const known = (await claims.owners()).failed;
  const earlier = known.get(held.id) ?? known.get(held.failedAs ?? '');
  const history = withFailure(
    earlier?.failures ?? [],
    { at: new Date().toISOString(), owner, reason },
    retryIn === undefined ? undefined : retryIn * 1000,
  );
  await claims.setFailures(held, {
    title: held.title ?? '',
    trace: held.trace,
    freedAnswer: earlier?.freedAnswer,
    ...history,
  });
  const record = earlier?.record?.id === held.id ? undefined : earlier?.record;
  await claims.forgetFailures({ ...earlier, record });
  await claims.activity.log(held, 'failed', { reason, isByAgent });
  await endClaim(claims, held);
  return { claims: [], released: toPublicClaim(named), ...failureFields(history, Date.now()) };
}

/** An agent may tick its task by hand and then release it, and no other checkout must hand it out again. */
async function markIfTicked(context: FleetContext, held: HeldClaim): Promise<void> {
  if (held.scope === EVERYWHERE) return;
  // A short lease that ran out while the notes are read would count against the task.
  if (countSecondsLeft(held) < FENCE_SECONDS)
    await extendClaim(context.claims, held, FENCE_SECONDS);
  const standing = await findOwnStanding(context, held);
  if (standing?.state === 'finished') await markClaimFinished(context.claims, held, standing.task);
}

/**
 * Ends the work on a task that Freshlist only reads, by releasing it with a note. The claim may have
 * ended already, since closing an issue ends it.
 */
export async function releaseWorked(
  { claims }: FleetContext,
  task: Task,
  owner: string,
  note: string | undefined,
): Promise<void> {
  const held = (await claims.list()).find((each) => each.id === task.id && each.owner === owner);
  await claims.activity.log(held ?? { ...task, owner }, 'released', { note, isWorked: true });
  if (held) await endClaim(claims, held);
}
