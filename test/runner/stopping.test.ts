// When a run stops its commands, and when it does not.
import { expect, onTestFinished, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { listActivity } from '../../src/fleet/activity';
import { releaseClaim } from '../../src/fleet/releasing';
import { setStatus } from '../support/actions';
import { startRedis } from '../support/redis';
import {
  awaitPids,
  backlog,
  gate,
  HANG,
  isRunning,
  open,
  readHome,
  startRun,
  until,
} from '../support/runner';

const NOTHING = { finished: [], parked: [], blocked: [] };

async function expectFree({ app }) {
  const { claims, failed } = await app.claims.owners();
  expect([...claims.keys(), ...failed.keys()]).toEqual([]);
}

test.each([
  ['tagged human-only', (vault) => vault.write({ 'TODO.md': '- [ ] Job #human-only\n' })],
  ['set to waiting', (vault, ids) => perform(vault.app, { action: 'wait', ids })],
  ['cancelled', (vault, id) => setStatus(vault.app, id, 'cancelled')],
  ['ticked by hand', (vault) => vault.write({ 'TODO.md': '- [x] Job\n' })],
  ['deleted', (vault) => vault.write({ 'TODO.md': 'Nothing\n' })],
])('a task that is %s stops its command, long before a renewal', async (_, withdraw) => {
  const vault = backlog(['- [ ] Job']);
  vault.write({ '.freshlist/config.json': '{ "claimWhere": "-#human-only" }' });
  const { report, list } = startRun(vault, HANG);
  const pids = await awaitPids(vault);
  await withdraw(vault, await vault.idOf('Job'));
  expect(await report).toEqual(NOTHING);
  expect(pids.filter(isRunning)).toEqual([]);
  expect(list('stopped')).toHaveLength(1);
  await expectFree(vault);
});

test('a claim that a person releases stops its command before the task is taken again', async () => {
  const vault = backlog(['- [ ] Job']);
  const body = `[ -e pids ] && { kill -0 $(cut -d' ' -f1 pids) 2>/dev/null && echo Beside || echo After; exit; }; ${HANG}`;
  const { report, list } = startRun(vault, body, { agents: 2 });
  await awaitPids(vault);
  const [{ id, owner }] = await vault.app.claims.list();
  await releaseClaim(vault.app, id, owner);
  expect((await report).finished).toEqual(['Job']);
  expect(list('finished')[0].note).toBe('After');
});

test('a task that is withdrawn just before its command succeeds is not ticked', async () => {
  const vault = backlog(['- [ ] Job']);
  const { report } = startRun(vault, `echo '- [ ] Job #waiting' > vault/TODO.md`);
  expect(await report).toEqual(NOTHING);
  expect(vault.read('TODO.md')).toBe('- [ ] Job #waiting\n');
});

test('a command that ignores the signal is killed, and holds its task until then', async () => {
  const vault = backlog(['- [ ] Job']);
  const body = `trap '' TERM; ${HANG}`;
  const { run, report } = startRun(vault, body);
  const pids = await awaitPids(vault);
  run.interrupt();
  await until(async () => (await vault.app.claims.list()).length).toBe(0);
  expect(pids.filter(isRunning)).toEqual([]);
  expect(await report).toEqual(NOTHING);
  await expectFree(vault);
});

test('a second interruption kills without asking', async () => {
  const vault = backlog(['- [ ] Job']);
  const { run, report } = startRun(vault, `trap 'echo asked > log' TERM; ${HANG}`);
  const pids = await awaitPids(vault);
  run.interrupt();
  run.interrupt();
  await report;
  expect([pids.filter(isRunning), readHome(vault, 'log')]).toEqual([[], '']);
  await expectFree(vault);
});

test('a child in a group of its own is stopped too', async () => {
  const vault = backlog(['- [ ] Job']);
  const code = `const { pid } = require('child_process').spawn('sleep', ['600'], { detached: true });
    require('fs').writeFileSync(${JSON.stringify(`${vault.home}/pids`)}, String(pid));`;
  const { run, report } = startRun(vault, [process.execPath, '-e', code]);
  const pids = await awaitPids(vault);
  run.interrupt();
  await report;
  expect(pids.filter(isRunning)).toEqual([]);
});

test('a child that keeps the pipe open is ended, and the task is finished', async () => {
  const vault = backlog(['- [ ] Job']);
  const { report, list } = startRun(vault, 'sleep 600 & echo $! > pids; echo Made');
  expect((await report).finished).toEqual(['Job']);
  expect(list('finished')[0].note).toBe('Made');
  expect((await awaitPids(vault)).filter(isRunning)).toEqual([]);
});

test('a command that prints without end times out, and has failed even if it then exits 0', async () => {
  const vault = backlog(['- [ ] Job']);
  const { report, list } = startRun(vault, `trap 'exit 0' TERM; yes & wait`, { timeout: 0.5 });
  expect((await report).parked).toEqual(['Job']);
  expect(list('failed')[0].reason).toBe('The command timed out after 0.5 seconds.');
  expect(vault.read('TODO.md')).toBe('- [ ] Job\n');
});

test('a claim is renewed past its first lease, and checks log nothing', async () => {
  const vault = backlog(['- [ ] Job']);
  const { report, list } = startRun(vault, gate('go'), { ttl: 12 });
  await until(() => list('started').length).toBe(1);
  const [{ expiresAt, owner }] = await vault.app.claims.list();
  await until(() => Date.now()).toBeGreaterThan(Date.parse(expiresAt));
  expect((await vault.app.claims.list())[0].owner).toBe(owner);
  open(vault, 'go');
  expect((await report).finished).toEqual(['Job']);
  expect((await listActivity(vault.app)).map(({ what }) => what)).toEqual(['finished', 'claimed']);
});

async function onRedis() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  return { redis, vault: backlog(['- [ ] Job'], { redisUrl: redis.url }) };
}

test('a Redis that is away for a while stops nothing, and loses no result', async () => {
  const { redis, vault } = await onRedis();
  const { report, list } = startRun(vault, `${gate('go')}; echo ended > log`);
  await until(() => list('started').length).toBe(1);
  redis.freeze();
  await until(() => list('problem').length).toBeGreaterThan(0);
  open(vault, 'go');
  await until(() => readHome(vault, 'log')).toBe('ended\n');
  redis.thaw();
  expect((await report).finished).toEqual(['Job']);
  expect(list('started')).toHaveLength(1);
});

test('a command is stopped when its claim cannot be renewed', async () => {
  const { redis, vault } = await onRedis();
  const { list } = startRun(vault, HANG, { ttl: 8 });
  const pids = await awaitPids(vault);
  redis.freeze();
  await until(() => list('stopped')[0]?.reason).toMatch(/could not be renewed/);
  expect(pids.filter(isRunning)).toEqual([]);
  redis.thaw();
});
