// This file turns what a claim store holds into the owners of the open vaults' tasks.
import { qualifyId } from '../../core/address';
import type { FinishedMark, Owners } from '../../day/owners';
import { addExpiries } from './expiries';
import type { ExpiredClaim, FailedTask, HeldClaim } from './held';
import { toFinishedMark, type Marks, type SeatMarks } from './marks';
import { listScopes, type Seat } from './scopes';
import { ClaimDetails, FailureRecord, parseStored, TraceRecord } from '../store/records';
import type { ClaimStore, StoredClaim } from '../store/store';

export type HeldOwners = Owners<HeldClaim, FailedTask>;

export async function readOwners(
  store: ClaimStore,
  marks: Marks,
  seats: Seat[],
): Promise<HeldOwners> {
  const all = await Promise.all(
    seats.flatMap((seat) => {
      const seen = marks.read(seat);
      return listScopes(seat).map((scope) => readScope(store, scope, seat, seen));
    }),
  );
  const byId = <T extends { id: string }>(records: T[]): Map<string, T> =>
    new Map(records.map((record) => [record.id, record]));
  return {
    claims: byId(all.flatMap(({ claims }) => claims)),
    finished: byId(all.flatMap(({ finished }) => finished)),
    failed: byId(
      addExpiries(
        all.flatMap(({ failed }) => failed),
        all.flatMap(({ expired }) => expired),
      ).map((task) => ({ ...task, isStrict: true })),
    ),
  };
}

async function readScope(
  store: ClaimStore,
  scope: string,
  { vault, checkout, formerScope }: Seat,
  seen: Promise<SeatMarks>,
): Promise<{
  claims: HeldClaim[];
  finished: FinishedMark[];
  failed: FailedTask[];
  expired: ExpiredClaim[];
}> {
  const [{ claims, expired, traces, finished, failures }, { byId: marks, reopened }] =
    await Promise.all([store.readHoldings(scope), seen]);
  const qualify = (id: string): string => qualifyId(id, vault);
  // Release 0.2.0 stored no checkout. A linked worktree then made its claims in its former scope.
  const isElsewhere = (madeIn: string | undefined): boolean =>
    madeIn === undefined ? formerScope !== undefined && scope !== formerScope : madeIn !== checkout;
  const newer = new Map(
    traces
      .flatMap((text) => parseStored(text, TraceRecord) ?? [])
      .map(({ key, trace }) => [key, trace]),
  );
  const unused = new Set(newer.keys());
  const toClaim = ({ id, owner, expiresAt, about }: StoredClaim): HeldClaim => {
    // A claim that release 0.1 took has nothing stored with it.
    const details: ClaimDetails = (about && parseStored(about, ClaimDetails)) || { former: [] };
    const key = toTraceKey(id, details.lease);
    unused.delete(key);
    return {
      ...mapIds(details, qualify),
      ...{ id: qualify(id), scope, vault, owner, expiresAt: new Date(expiresAt).toISOString() },
      trace: newer.get(key) ?? details.trace,
      isFromElsewhere: isElsewhere(details.checkout),
      isReopened: reopened.has(id),
    };
  };
  const held = claims.map(toClaim);
  const lapsed = expired.map((each) => ({ ...toClaim(each), name: each.name }));
  // A claim with no `since` was only borrowed for a write. What a read cannot clear away is left for the next.
  const clearAway = async (): Promise<void> => {
    for (const { since, name } of lapsed) if (!since) await store.forgetExpired(scope, name);
    for (const key of unused) await store.setTrace(scope, key, undefined);
  };
  await clearAway().catch(() => undefined);
  return {
    claims: held,
    expired: lapsed.filter(({ since }) => since),
    finished: [
      ...finished.map((id) => ({ id: qualify(id), former: [] })),
      ...[...marks.values()].flatMap((mark) => (mark.isInForce ? toFinishedMark(mark, vault) : [])),
    ],
    failed: failures
      .flatMap((text) => parseStored(text, FailureRecord) ?? [])
      .map((record) => {
        const subject = { id: qualify(record.id), scope };
        return {
          ...record,
          ...subject,
          vault,
          record: subject,
          isReopened: reopened.has(record.id),
        };
      }),
  };
}

export const toTraceKey = (localId: string, lease = ''): string => `${localId} ${lease}`;

export const mapIds = (details: ClaimDetails, convert: (id: string) => string): ClaimDetails => ({
  ...details,
  former: details.former.map(convert),
  failedAs: details.failedAs && convert(details.failedAs),
});
