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

const withId = <T extends { key: string }>(lease: T): T & { id: string } => ({
  ...lease,
  id: lease.key,
});

/** Keeps claims in the state folder, on the same leases that guard note writes. */
export function openLocalStore(stateFolder: string): ClaimStore {
  const locate = (kind: 'expired' | 'failures' | 'traces', scope: string): string =>
    join(stateFolder, 'claims', `${kind}-${digest(scope)}`);
  const leases = (scope: string): Leases =>
    new Leases(join(stateFolder, 'claims', digest(scope)), locate('expired', scope));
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
  const setRecord = (folder: string, key: string, record: string | undefined): void =>
    explainFault(() => {
      const file = join(folder, `${digest(key)}.json`);
      if (record === undefined) rmSync(file, { force: true });
      else writeWhole(file, record, { isVital: true });
    });
  const readLines = (folder: string): string[] =>
    explainFault(() => textsIn(folder, '.jsonl').join('\n').split('\n').filter(Boolean));
  const listMarks = (scope: string): StoredMark[] => replayMarks(readLines(marksFolder(scope)));
  return {
    take: ({ scope, id }, owner, ttlMs, about) =>
      leases(scope).take(id, owner, ttlMs, about)?.expiresAt,
    renew: ({ scope, id }, owner, ttlMs) => leases(scope).renew(id, owner, ttlMs)?.expiresAt,
    release: ({ scope, id }, owner) => leases(scope).release(id, owner),
    finish: ({ scope, id }) => leases(scope).release(id),
    mark: ({ scope, id }, checkout, about) =>
      append(marksFolder(scope), toMarkLine({ id, checkout, about })),
    unmark({ scope, id }, checkout) {
      const mark = listMarks(scope).find((each) => each.id === id);
      if (mark && mark.checkout === (checkout ?? mark.checkout))
        append(marksFolder(scope), toMarkLine({ id, about: mark.about }));
    },
    listMarks,
    setFailures: ({ scope, id }, record) => setRecord(locate('failures', scope), id, record),
    forgetExpired: (scope, name) => explainFault(() => leases(scope).forgetExpired(name)),
    setTrace: (scope, key, record) => setRecord(locate('traces', scope), key, record),
    log: (scope, event) => append(activityFolder(scope), event),
    listEvents: (scope) => readLines(activityFolder(scope)),
    readHoldings: (scope) =>
      explainFault(() => ({
        traces: textsIn(locate('traces', scope), '.json'),
        claims: leases(scope).sweep().map(withId),
        expired: leases(scope).listExpired().map(withId),
        finished: [],
        failures: textsIn(locate('failures', scope), '.json'),
      })),
    close: () => undefined,
  };
}
