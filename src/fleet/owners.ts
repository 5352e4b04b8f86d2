// This file turns what a claim store holds into the owners of the open vaults' tasks.
import { qualifyId } from '../core/address';
import type { Claim } from '../core/answers';
import type { Task } from '../core/task';
import type { FinishedMark, Owners } from '../day/owners';
import type { Seat } from './scopes';
import { ClaimDetails, FailureRecord, MarkDetails, parseStored } from './store/records';
import type { ClaimStore, Subject } from './store/store';

export interface HeldClaim extends Claim, Subject, ClaimDetails {
  /** The claim was made in another checkout, whose notes may have a task that these lack. */
  isFromElsewhere?: boolean;
}

export interface FailedTask extends FailureRecord, Subject, Pick<Task, 'vault'> {}

export type HeldOwners = Owners<HeldClaim, FailedTask>;

/** Lists the scopes that hold a seat's records. The present one comes last, so that its records win. */
export const listScopes = ({ scope, formerScope }: Seat): string[] =>
  formerScope === undefined ? [scope] : [formerScope, scope];

export async function readOwners(store: ClaimStore, seats: Seat[]): Promise<HeldOwners> {
  const all = await Promise.all(
    seats.flatMap((seat) => listScopes(seat).map((scope) => readScope(store, scope, seat))),
  );
  const byId = <T extends { id: string }>(records: T[]): Map<string, T> =>
    new Map(records.map((record) => [record.id, record]));
  return {
    claims: byId(all.flatMap(({ claims }) => claims)),
    finished: byId(all.flatMap(({ finished }) => finished)),
    failed: byId(all.flatMap(({ failed }) => failed)),
  };
}

async function readScope(
  store: ClaimStore,
  scope: string,
  { vault, checkout, formerScope }: Seat,
): Promise<{ claims: HeldClaim[]; finished: FinishedMark[]; failed: FailedTask[] }> {
  const hasMarks = checkout !== undefined && scope !== formerScope;
  const [{ claims, finished, failures }, marks] = await Promise.all([
    store.holdings(scope),
    hasMarks ? store.marks(scope) : [],
  ]);
  const qualify = (id: string): string => qualifyId(id, vault);
  // Release 0.2.0 stored no checkout. A linked worktree then made its claims in its former scope.
  const isElsewhere = (madeIn: string | undefined): boolean =>
    madeIn === undefined ? formerScope !== undefined && scope !== formerScope : madeIn !== checkout;
  return {
    claims: claims.map(({ id, owner, expiresAt, about }) => {
      // A claim that release 0.1 took has nothing stored with it.
      const details: ClaimDetails = (about && parseStored(about, ClaimDetails)) || { former: [] };
      return {
        ...mapIds(details, qualify),
        ...{ id: qualify(id), scope, vault, owner, expiresAt: new Date(expiresAt).toISOString() },
        isFromElsewhere: isElsewhere(details.checkout),
      };
    }),
    finished: [
      ...finished.map((id) => ({ id: qualify(id), former: [] })),
      ...marks
        .filter((mark) => mark.checkout !== checkout)
        .map(({ id, about }) => {
          const { former = [], ...place } = parseStored(about, MarkDetails) ?? {};
          return { ...place, id: qualify(id), former: former.map(qualify) };
        }),
    ],
    failed: failures
      .flatMap((text) => parseStored(text, FailureRecord) ?? [])
      .map((record) => ({ ...record, id: qualify(record.id), scope, vault })),
  };
}

export const mapIds = (details: ClaimDetails, convert: (id: string) => string): ClaimDetails => ({
  ...details,
  former: details.former.map(convert),
  failedAs: details.failedAs && convert(details.failedAs),
});
