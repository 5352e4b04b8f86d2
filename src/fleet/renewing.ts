// An owner renews its claim here, and is told if it must stop work.
import type { Claim } from '../core/answers';
import { Refusal } from '../core/refusal';
import { countSecondsLeft, keepAlive, SHORTEST_CLAIM_SECONDS } from './upkeep/timing';
import { endClaim, extendClaim } from './upkeep/claim-copies';
import { type HeldClaim, toPublicClaim } from './ledger/held';
import type { FleetContext } from './ledger/context';
import { describeFinished, findObjection, type Objection } from './upkeep/objections';
import { findStandings } from './upkeep/standings';
import { findClaim, refuseNotHeld } from './named-claims';

/**
 * Extends a claim, unless its task may no longer be worked on. `onExtended` is called as soon as the
 * store has extended it, before the task is read.
 */
export async function renewClaim(
  context: FleetContext,
  id: string,
  owner: string,
  ttlSeconds: number,
  onExtended?: () => void,
): Promise<{ claims: Claim[] }> {
  const { claims } = context;
  const named = await findClaim(context, id, owner);
  // Renewing comes first, and goes on during the check, since a short lease could run out while a source is read.
  const meanwhile = Math.max(ttlSeconds, SHORTEST_CLAIM_SECONDS);
  const held = named && (await extendClaim(claims, named, meanwhile));
  if (!held) throw await explainEnded(context, id, owner);
  onExtended?.();
  const renewals = keepAlive(claims, held, meanwhile);
  const objection = await findObjection(context, held, { isThorough: true }).finally(() =>
    clearInterval(renewals),
  );
  if (objection?.ends === false) await extendClaim(claims, held, countSecondsLeft(named));
  if (objection) throw await uphold(context, held, objection);
  const renewed = await extendClaim(claims, held, ttlSeconds);
  if (!renewed) throw await explainEnded(context, id, owner);
  await claims.activity.log(renewed, 'renewed', { until: renewed.expiresAt });
  return { claims: [toPublicClaim(renewed)] };
}

/** Refuses as a renewal would, but extends and logs nothing, so that it can be asked often. */
export async function checkClaim(context: FleetContext, id: string, owner: string): Promise<void> {
  const held = await findClaim(context, id, owner);
  if (!held) throw await explainEnded(context, id, owner);
  const objection = await findObjection(context, held, { isThorough: false });
  if (objection) throw await uphold(context, held, objection);
}

/** A withdrawn task's claim ends as a release, since it would otherwise expire and count against the task. */
async function uphold(
  { claims }: FleetContext,
  held: HeldClaim,
  { code, message, ends }: Objection,
): Promise<Refusal> {
  if (ends && (await endClaim(claims, held)))
    await claims.activity.log(held, 'released', { reason: message });
  return new Refusal(code, `${held.owner} must stop work on ${held.id}. ${message}`);
}

/** Another process may have ended the claim on seeing its task finished, and the owner is told that too. */
async function explainEnded(context: FleetContext, id: string, owner: string): Promise<Refusal> {
  const [standing] = await findStandings(context, [{ id }]);
  const isOver = standing?.state === 'finished';
  return refuseNotHeld(owner, id, isOver ? ` ${describeFinished(standing.task)}` : '');
}
