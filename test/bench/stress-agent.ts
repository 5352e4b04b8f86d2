// One agent of the stress run. It logs each span for which it believes that it alone holds a task.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Claims } from '../../src/fleet/ledger/claims';

const { connections, log, tasks, ttlMs, owner } = JSON.parse(process.argv[2]);
const claims = new Claims(connections, []);

// One clock for all processes, which cannot step.
const now = () => Number(process.hrtime.bigint()) / 1e6;
const record = (event) => appendFileSync(log, `${JSON.stringify(event)}\n`);

async function work() {
  for (let serial = 0; ; serial++) {
    const task = { id: `task${Math.floor(Math.random() * tasks)}`, source: 'things' };
    const lease = `${owner}/${serial}`;
    const askedAt = now();
    if (!(await claims.take(task, owner, ttlMs / 1000))) {
      await sleep(5);
      continue;
    }
    // The store starts a lease at some moment within the call, so it runs at least this long.
    process.send('claimed');
    record({ lease, id: task.id, from: now(), until: askedAt + ttlMs - 2 });
    await sleep(Math.random() * 20);
    if (Math.random() < 0.2) {
      const renewedAt = now();
      if (await claims.renew(task, owner, ttlMs / 1000))
        record({ lease, until: renewedAt + ttlMs - 2 });
      await sleep(Math.random() * 10);
    }
    record({ lease, releasedAt: now() });
    await claims.release(task, owner);
  }
}

process.on('disconnect', () => process.exit());
void work();
