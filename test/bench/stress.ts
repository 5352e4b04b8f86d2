import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Claims } from '../../src/fleet/ledger/claims';
import { startRedis } from '../support/redis';

const [agentScript] = process.argv.slice(2);
const CLAIMS = 10_000;
const AGENTS = 30;
const TASKS = 40;
const TTL_MS = 400;
const LONGEST_RUN_MS = 10 * 60_000;

async function stress(name, redisUrl) {
  const folder = mkdtempSync(join(tmpdir(), 'freshlist-stress-'));
  const connections = { vaults: [], stateFolder: join(folder, 'state'), redisUrl };
  const log = join(folder, 'log');
  let [claimed, started, killed, crashed] = [0, 0, 0, 0];
  const start = () =>
    fork(agentScript, [
      JSON.stringify({
        connections,
        log,
        tasks: TASKS,
        ttlMs: TTL_MS,
        owner: `agent ${started++}`,
      }),
    ])
      .on('message', () => claimed++)
      .on('exit', (code) => (crashed += Number(code !== null)));
  const anyAgent = () => Math.floor(Math.random() * AGENTS);

  const startedAt = performance.now();
  const agents = Array.from({ length: AGENTS }, start);
  while (
    claimed < CLAIMS + AGENTS + killed &&
    crashed === 0 &&
    performance.now() - startedAt < LONGEST_RUN_MS
  ) {
    // One agent is frozen until past its lease, wherever it is, and another is killed.
    const frozen = agents[anyAgent()];
    frozen.kill('SIGSTOP');
    setTimeout(() => frozen.kill('SIGCONT'), TTL_MS * 1.5);
    await sleep(250);
    const victim = anyAgent();
    agents[victim].kill('SIGKILL');
    agents[victim] = start();
    killed++;
  }
  const seconds = (performance.now() - startedAt) / 1000;
  await Promise.all(
    agents.filter((agent) => agent.kill('SIGKILL')).map((agent) => once(agent, 'exit')),
  );

  const leases = leasesIn(log);
  const doubled = countOverlaps(leases);
  await sleep(TTL_MS + 50);
  const claims = new Claims(connections, []);
  let stuck = (await claims.list()).length;
  for (let task = 0; task < TASKS; task++) {
    if (!(await claims.take({ id: `task${task}`, source: 'things' }, 'last', 0.001))) stuck++;
  }
  await sleep(10);
  await claims.list();
  claims.close();
  const left = redisUrl
    ? []
    : readdirSync(join(folder, 'state'), { recursive: true }).filter(
        (path) => path.split('/').length === 3,
      );
  rmSync(folder, { recursive: true });

  const abandoned = leases.filter(({ releasedAt }) => !releasedAt).length;
  console.log(
    `${name}: ${leases.length} claims, ${Math.round(leases.length / seconds)} a second. ${killed} agents killed, ${abandoned} leases abandoned. ` +
      `${doubled} with two live owners, ${stuck} stuck past the lease, ${crashed} crashes, ${left.filter((path) => !path.includes('draft')).length} records left.`,
  );
  if (doubled + stuck + crashed > 0 || leases.length < CLAIMS) process.exitCode = 1;
}

function leasesIn(log) {
  const leases = new Map();
  for (const line of readFileSync(log, 'utf8').trim().split('\n')) {
    const event = JSON.parse(line);
    leases.set(event.lease, { ...leases.get(event.lease), ...event });
  }
  return [...leases.values()];
}

function countOverlaps(leases) {
  const heldUntil = new Map();
  let overlaps = 0;
  for (const { id, from, until, releasedAt = Infinity } of leases.toSorted(
    (a, b) => a.from - b.from,
  )) {
    const end = Math.min(until, releasedAt);
    // A frozen agent can learn of a lease that has already run out.
    if (end <= from) continue;
    if (from < (heldUntil.get(id) ?? 0)) overlaps++;
    heldUntil.set(id, Math.max(end, heldUntil.get(id) ?? 0));
  }
  return overlaps;
}

await stress('State folder');
const redis = await startRedis();
await stress('Redis', redis.url).finally(redis.stop);
