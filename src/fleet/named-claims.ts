// This file finds the claim that a typed id means.
import { preferring } from '../core/collections';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import { listInWords } from '../core/words';
import { isNamedBy, printId } from '../sources';
import { type HeldClaim, heldByAnother } from './ledger/held';
import type { FleetContext } from './ledger/context';
import { normalizeId } from './ledger/scopes';
import { readClaimStandings } from './upkeep/standings';

/**
 * Finds the claim that has or had this id, or whose task has got the id since. The start of an id
 * will do. It refuses if another owner holds the claim.
 */
export async function findClaim(
  context: FleetContext,
  id: string,
  owner: string,
): Promise<HeldClaim | undefined> {
  const typed = normalizeId(context.vaults, id);
  const isNamed = (...ids: string[]): boolean => ids.some((each) => isNamedBy(each, typed));
  let named = (await context.claims.list()).filter((each) => isNamed(each.id, ...each.former));
  if (named.length === 0)
    named = (await readClaimStandings(context))
      .filter(({ stored, ids, state }) => state !== 'finished' && isNamed(...ids, ...stored.former))
      .map(({ stored }) => stored);
  named = preferring(named, (each) => isNamed(each.id));
  refuseSeveral('claims', id, named);
  const [claim] = named;
  if (!claim) context.claims.redisUse.checkAddress();
  if (claim && claim.owner !== owner) throw heldByAnother(claim, owner);
  return claim;
}

export function refuseSeveral(
  what: string,
  typed: string,
  named: Pick<Task, 'id' | 'vault'>[],
): void {
  const ids = [...new Set(named.map(({ id }) => printId(id)))];
  if (new Set(named.map(({ vault }) => vault)).size > 1)
    throw new Refusal(
      'ambiguous',
      `${typed} is an id in several vaults. Give ${listInWords(ids, 'or')}.`,
    );
  if (named.some(({ id }) => id !== named[0]?.id))
    throw new Refusal(
      'ambiguous',
      `Several ${what} have an id that starts with ${typed}. Give more of it.`,
    );
}

export const refuseNotHeld = (owner: string, id: string, more = ''): Refusal =>
  new Refusal(
    'not-held',
    `${owner} holds no claim on ${id}: it has expired, or was released or finished.${more}`,
  );
