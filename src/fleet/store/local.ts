import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../core/refusal';
import { DayLog } from '../../disk/day-log';
import { digest } from '../../disk/digest';
import { Leases } from '../../disk/leases';
import { textsIn } from '../../disk/records';
import { unusableState } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';
import { ACTIVITY_KEPT_MS } from './records';
import type { ClaimStore } from './store';

/**
 * Keeps claims in the state folder, on the same leases that guard note writes. This store marks nothing
 * as finished: everyone who shares it reads the same notes, and a claim is confirmed against those.
 */
export function openLocalStore(stateFolder: string): ClaimStore {
  const leases = (scope: string): Leases => new Leases(join(stateFolder, 'claims', digest(scope)));
  const failuresFolder = (scope: string): string =>
    join(stateFolder, 'claims', `failures-${digest(scope)}`);
  const activity = (scope: string): DayLog =>
    new DayLog(join(stateFolder, 'activity', digest(scope)), ACTIVITY_KEPT_MS);
  const explainFault = <T>(step: () => T): T => {
    try {
      return step();
    } catch (error) {
      throw error instanceof Refusal ? error : unusableState(stateFolder, error);
    }
  };
  return {
    take: ({ scope, id }, owner, ttlMs, about) =>
      leases(scope).take(id, owner, ttlMs, about)?.expiresAt,
    renew: ({ scope, id }, owner, ttlMs) => leases(scope).renew(id, owner, ttlMs)?.expiresAt,
    release: ({ scope, id }, owner) => leases(scope).release(id, owner),
    finish: ({ scope, id }) => leases(scope).release(id),
    reopen: () => undefined,
    setFailures: ({ scope, id }, record) =>
      explainFault(() => {
        const file = join(failuresFolder(scope), `${digest(id)}.json`);
        if (record === undefined) rmSync(file, { force: true });
        else writeWhole(file, record, { isVital: true });
      }),
    log: (scope, event) => explainFault(() => activity(scope).append(event)),
    events: (scope) => explainFault(() => activity(scope).lines()),
    holdings: (scope) =>
      explainFault(() => ({
        claims: leases(scope)
          .sweep()
          .map(({ key, owner, expiresAt, about }) => ({ id: key, owner, expiresAt, about })),
        finished: [],
        failures: textsIn(failuresFolder(scope), '.json'),
      })),
    close: () => undefined,
  };
}
