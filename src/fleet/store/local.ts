import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { utcDay } from '../../core/day';
import { digest } from '../../disk/digest';
import { ACTIVITY } from '../../disk/expiry';
import { Leases } from '../../disk/leases';
import { textsIn } from '../../disk/records';
import { inStateFolder } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';
import type { ClaimStore } from './store';

/**
 * Keeps claims in the state folder, on the same leases that guard note writes. This store marks nothing
 * as finished: everyone who shares it reads the same notes, and a claim is confirmed against those.
 */
export function openLocalStore(stateFolder: string): ClaimStore {
  const leases = (scope: string): Leases => new Leases(join(stateFolder, 'claims', digest(scope)));
  const failuresFolder = (scope: string): string =>
    join(stateFolder, 'claims', `failures-${digest(scope)}`);
  const activityFolder = (scope: string): string => join(stateFolder, ACTIVITY, digest(scope));
  const explainFault = <T>(step: () => T): T => inStateFolder(stateFolder, step, false);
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
    log: (scope, event) =>
      explainFault(() => {
        mkdirSync(activityFolder(scope), { recursive: true, mode: 0o700 });
        // Each day has a file, so that old events go without a lock. The break comes first, so that
        // a line which a full disk cut short spoils no other.
        const file = join(activityFolder(scope), `${utcDay(Date.now())}.jsonl`);
        appendFileSync(file, `\n${event}`, { mode: 0o600 });
      }),
    events: (scope) =>
      explainFault(() =>
        textsIn(activityFolder(scope), '.jsonl').join('\n').split('\n').filter(Boolean),
      ),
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
