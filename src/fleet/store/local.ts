import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ACTIVITY_KEPT_MS } from './events';
import type { Claim } from '../../core/answers';
import { Refusal } from '../../core/refusal';
import { DayLog } from '../../disk/day-log';
import { digest } from '../../disk/digest';
import { Leases, type Lease } from '../../disk/leases';
import { textsIn } from '../../disk/records';
import { unusableState } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';
import { toClaim, type ClaimStore, type Holdings } from './store';

/**
 * Claims in the state folder, on the same leases that guard note writes. It marks nothing as
 * finished: everyone who shares it reads the same notes, and a claim is confirmed against those.
 */
export function localStore(stateFolder: string): ClaimStore {
  const leases = (scope: string): Leases => new Leases(join(stateFolder, 'claims', digest(scope)));
  const failuresOf = (scope: string): string =>
    join(stateFolder, 'claims', `failures-${digest(scope)}`);
  const logOf = (scope: string): DayLog =>
    new DayLog(join(stateFolder, 'activity', digest(scope)), ACTIVITY_KEPT_MS);
  const guarded = <T>(step: () => T): Promise<T> =>
    later(step).catch((error: unknown) => {
      throw error instanceof Refusal ? error : unusableState(stateFolder, error);
    });
  const claimOf = ({ key, owner, expiresAt }: Lease): Claim => toClaim(key, owner, expiresAt);
  const maybe = (lease: Lease | undefined): Claim | undefined => lease && claimOf(lease);
  return {
    isShared: false,
    take: ({ scope, id }, owner, ttlMs, about) =>
      later(() => maybe(leases(scope).take(id, owner, ttlMs, about))),
    renew: ({ scope, id }, owner, ttlMs) =>
      later(() => maybe(leases(scope).renew(id, owner, ttlMs))),
    release: ({ scope, id }, owner) => later(() => leases(scope).release(id, owner)),
    finish: ({ scope, id }) => later(() => void leases(scope).release(id)),
    reopen: () => Promise.resolve(),
    setFailures: ({ scope, id }, record) =>
      guarded(() => {
        const file = join(failuresOf(scope), `${digest(id)}.json`);
        if (record === undefined) rmSync(file, { force: true });
        else writeWhole(file, record, { isVital: true });
      }),
    log: (scope, event) => guarded(() => logOf(scope).append(event)),
    events: (scope) => guarded(() => logOf(scope).lines()),
    holdings: (scope) =>
      guarded((): Holdings => ({
        claims: leases(scope)
          .sweep()
          .map((lease) => ({ ...claimOf(lease), about: lease.about })),
        finished: [],
        failures: textsIn(failuresOf(scope), '.json'),
      })),
    close: () => undefined,
  };
}

/** So that a failure is a rejection, as it is with the other store. */
const later = <T>(step: () => T): Promise<T> => Promise.resolve().then(step);
