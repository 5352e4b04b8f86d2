import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { utcDay } from '../../core/day';
import { digest } from '../../disk/digest';
import { ACTIVITY } from '../../disk/expiry';
import { Leases } from '../../disk/leases';
import { textsIn } from '../../disk/records';
import { inStateFolder } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';
import { replayMarks, toMarkLine } from './local-marks';
import type { ClaimStore, StoredMark } from './store';

/** Keeps claims in the state folder, on the same leases that guard note writes. */
export function openLocalStore(stateFolder: string): ClaimStore {
  const leases = (scope: string): Leases => new Leases(join(stateFolder, 'claims', digest(scope)));
  const failuresFolder = (scope: string): string =>
    join(stateFolder, 'claims', `failures-${digest(scope)}`);
  const activityFolder = (scope: string): string => join(stateFolder, ACTIVITY, digest(scope));
  const explainFault = <T>(step: () => T): T => inStateFolder(stateFolder, step, false);
  // The marks lie beside the activity, so that they are deleted with it after a week.
  const marksFolder = (scope: string): string =>
    join(stateFolder, ACTIVITY, `finished-${digest(scope)}`);
  const append = (folder: string, line: string): void =>
    explainFault(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      // Each day has a file, so that old lines go without a lock. The break comes first, so that
      // a line which a full disk cut short spoils no other.
      appendFileSync(join(folder, `${utcDay(Date.now())}.jsonl`), `\n${line}`, { mode: 0o600 });
    });
  const readLines = (folder: string): string[] =>
    explainFault(() => textsIn(folder, '.jsonl').join('\n').split('\n').filter(Boolean));
  const marks = (scope: string): StoredMark[] => replayMarks(readLines(marksFolder(scope)));
  return {
    take: ({ scope, id }, owner, ttlMs, about) =>
      leases(scope).take(id, owner, ttlMs, about)?.expiresAt,
    renew: ({ scope, id }, owner, ttlMs) => leases(scope).renew(id, owner, ttlMs)?.expiresAt,
    release: ({ scope, id }, owner) => leases(scope).release(id, owner),
    finish: ({ scope, id }) => leases(scope).release(id),
    mark: ({ scope, id }, checkout, about) =>
      append(marksFolder(scope), toMarkLine({ id, checkout, about })),
    unmark({ scope, id }, checkout) {
      const mark = marks(scope).find((each) => each.id === id);
      if (mark && mark.checkout === (checkout ?? mark.checkout))
        append(marksFolder(scope), toMarkLine({ id }));
    },
    marks,
    setFailures: ({ scope, id }, record) =>
      explainFault(() => {
        const file = join(failuresFolder(scope), `${digest(id)}.json`);
        if (record === undefined) rmSync(file, { force: true });
        else writeWhole(file, record, { isVital: true });
      }),
    log: (scope, event) => append(activityFolder(scope), event),
    events: (scope) => readLines(activityFolder(scope)),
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
