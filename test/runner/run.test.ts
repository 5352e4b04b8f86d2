// What a run makes of its commands' exits.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openApp } from '../../src/app/app';
import { allTasks } from '../../src/day/briefing';
import { listActivity } from '../../src/fleet/activity';
import { readFleetState } from '../../src/fleet/fleet-state';
import { finishLeftTasks } from '../../src/runner/finishing';
import { setStatus } from '../support/actions';
import { claimNext } from '../support/claims';
import { startGitHub } from '../support/github';
import { backlog, gate, open, readHome, startRun, until } from '../support/runner';
import { makeVault } from '../support/vault';

const NOTHING_HELD = { claims: [], stuck: [] };

test('a graph is finished in order, and what waits for a parked task is blocked', async () => {
  const vault = backlog([
    '- [ ] Import ⛔ s',
    '- [ ] Schema 🆔 s',
    '- [ ] Doomed 🆔 d',
    '- [ ] Behind ⛔ d',
  ]);
  const body = `echo $title >> log; [ $title = Doomed ] && echo No luck >&2 && exit 3; echo Made $title`;
  const { report, list } = startRun(vault, body, { agents: 3, retryIn: 0.2 });
  expect(await report).toEqual({
    finished: ['Schema', 'Import'],
    parked: ['Doomed'],
    blocked: ['Behind'],
  });
  expect(list('failed').map(({ reason, isParked }) => [reason, isParked])).toEqual([
    ['No luck', false],
    ['No luck', false],
    ['No luck', true],
  ]);
  expect(readHome(vault, 'log').replaceAll('Doomed\n', '')).toBe('Schema\nImport\n');
  expect(vault.read('TODO.md')).toMatch(/\[x\] Import.*\n\s+- Made Import\n/);
  const events = await listActivity(vault.app);
  expect(events.filter(({ what }) => what === 'finished').map(({ note }) => note)).toEqual([
    'Made Import',
    'Made Schema',
  ]);
});

test('as many commands run at once as there are agents, each under its own owner', async () => {
  const vault = backlog([...'ABCDE'].map((title) => `- [ ] ${title}`));
  const { report, list } = startRun(vault, `echo $FRESHLIST_OWNER >> log; ${gate('go')}`, {
    agents: 3,
  });
  await until(() => list('started').length).toBe(3);
  expect((await vault.app.claims.list()).length).toBe(3);
  open(vault, 'go');
  expect((await report).finished.sort()).toEqual([...'ABCDE']);
  expect(new Set(readHome(vault, 'log').trim().split('\n')).size).toBe(5);
});

test("a task's text reaches the command only as JSON, and its output adds no task", async () => {
  const title = 'Fix $(touch pwned) `touch pwned`; touch pwned';
  const vault = backlog([`- [ ] ${title}`, '  - A note']);
  const body = `printf %s "$task" > input; env > env; echo '- [ ] Injected'`;
  expect((await startRun(vault, body).report).finished).toEqual([title]);
  const { task, children, blockedBy } = JSON.parse(readHome(vault, 'input'));
  expect([task.title, children, blockedBy]).toEqual([title, [], []]);
  expect(task.notes).toContain('A note');
  expect(readHome(vault, 'env')).toContain(`FRESHLIST_TASK_ID=${task.id}\n`);
  expect(readHome(vault, 'env')).not.toContain('pwned');
  expect(fs.existsSync(join(vault.home, 'pwned'))).toBe(false);
  expect((await allTasks(vault.app)).tasks).toHaveLength(1);
});

test('a command may ignore a large input, and print without a newline', async () => {
  const children = Array.from({ length: 1500 }, (_, n) => `  - [x] Step ${n} ${'x'.repeat(100)}`);
  const vault = backlog(['- [ ] Big', ...children]);
  const command = ['/bin/sh', '-c', "head -c 30000000 /dev/zero | tr '\\0' y"];
  const { report, list } = startRun(vault, command);
  expect((await report).finished).toEqual(['Big']);
  expect(list('finished')[0].note).toBe(`${'y'.repeat(999)}…`);
});

test.each([
  ['exit 4', 'The command exited with 4.'],
  ['kill -9 $$', 'The command was ended by SIGKILL.'],
])('a silent failure says how it ended: %s', async (body, reason) => {
  const vault = backlog(['- [ ] Quiet']);
  expect((await startRun(vault, body).report).parked).toEqual(['Quiet']);
  expect((await readFleetState(vault.app)).stuck[0].failures[0].reason).toBe(reason);
});

test.each([
  ['is missing', undefined, 0, /does not exist/],
  ['is not executable', '#!/bin/sh\n', 0o644, /not executable/],
  ['has a missing interpreter', '#!/no/such/sh\n', 0o755, /names "\/no\/such\/sh"/],
  ['asks env for a missing one', '#!/usr/bin/env no-such-sh\n', 0o755, /names "no-such-sh"/],
  ['has Windows line ends', '#!/usr/bin/env sh\r\n', 0o755, /carriage return/],
])('a command that %s is one error, and nothing is claimed', async (_, text, mode, message) => {
  const vault = backlog(['- [ ] A', '- [ ] B']);
  const file = join(vault.home, 'job');
  if (text) fs.writeFileSync(file, text, { mode });
  const { report, told } = startRun(vault, [file], { agents: 2 });
  await expect(report).rejects.toMatchObject({
    code: 'misconfigured',
    message: expect.stringMatching(message),
  });
  expect([told, await listActivity(vault.app)]).toEqual([[], []]);
});

test('a missing script is one error, though its interpreter is there', async () => {
  const vault = backlog(['- [ ] A']);
  const { report } = startRun(vault, ['sh', join(vault.home, 'typo.sh')]);
  await expect(report).rejects.toThrow(/typo.sh": it does not exist/);
  expect(await listActivity(vault.app)).toEqual([]);
});

test('a command that goes missing during the run ends it, and counts no failure', async () => {
  const vault = backlog(['- [ ] A', '- [ ] B', '- [ ] C']);
  const file = join(vault.home, 'job');
  fs.writeFileSync(file, '#!/bin/sh\nrm "$0"\n', { mode: 0o755 });
  await expect(startRun(vault, [file]).report).rejects.toThrow(/Cannot start .* does not exist/);
  expect(vault.read('TODO.md').match(/\[x\]/g)).toHaveLength(1);
  const { claims, failed } = await vault.app.claims.owners();
  expect([claims.size, failed.size]).toEqual([0, 0]);
});

test('a wrong filter is refused at once', async () => {
  const { report } = startRun(backlog(['- [ ] A']), 'true', { where: 'due:never', agents: 2 });
  await expect(report).rejects.toMatchObject({ code: 'invalid' });
});

test("a run waits for what another owner's task blocks", async () => {
  const vault = backlog(['- [ ] Schema 🆔 s', '- [ ] Import ⛔ s']);
  const { claim } = await claimNext(vault.app, 'other', 1800, 1, 'is:open');
  const { report, list } = startRun(vault, 'true');
  await until(() => list('waiting').length).toBeGreaterThan(0);
  await setStatus(vault.app, claim.id, 'done');
  expect((await report).finished).toEqual(['Import']);
});

test("a run outlasts another runner's claim, and ends beside anybody else's", async () => {
  const vault = backlog(['- [ ] Theirs ⏫', '- [ ] Shared']);
  await claimNext(vault.app, 'other', 1800, 1, 'is:open');
  const first = startRun(vault, gate('never'), {}, vault.open());
  await until(() => first.list('started').length).toBe(1);
  const second = startRun(vault, 'true');
  await until(() => second.list('waiting').length).toBeGreaterThan(0);
  first.run.interrupt();
  expect((await second.report).finished).toEqual(['Shared']);
});

test("a run takes over a dead agent's task, if that claim is about to end", async () => {
  const vault = backlog(['- [ ] Job']);
  await claimNext(vault.app, 'dead', 4, 1, 'is:open');
  expect((await startRun(vault, 'true').report).finished).toEqual(['Job']);
});

test('a run does not wait for a vault that is missing', async () => {
  const vault = backlog(['- [ ] Job']);
  const { connections } = vault.app;
  const vaults = [...connections.vaults, join(vault.home, 'gone')];
  const app = openApp({ ...connections, vaults }, {});
  const { report, list } = startRun(vault, 'true', {}, app);
  expect((await report).finished).toEqual(['Job']);
  expect(list('problem')[0].message).toMatch(/Cannot open the vault/);
  expect(list('waiting')).toEqual([]);
});

test('a run waits for a source that is down, but not for ever', async () => {
  const hub = await startGitHub(1);
  hub.stop();
  const vault = makeVault({}, { now: null, github: { apiUrl: hub.url } });
  const { report, list } = startRun(vault, 'true');
  await until(() => list('waiting').length).toBe(1);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  expect((await report).finished).toEqual([]);
  expect(list('problem').at(-1).message).toMatch(/does not wait/);
});

test.each([
  ['is held', 1800, () => undefined, /^- \[x\] Job.*\n\s+- Made\n$/],
  ['has expired', 0.001, () => undefined, /^- \[x\] Job.*\n\s+- Made\n$/],
  [
    'was withdrawn',
    1800,
    (vault) => vault.write({ 'TODO.md': '- [ ] Job #waiting\n' }),
    /^- \[ \]/,
  ],
  ['was finished', 0.001, (vault, id) => setStatus(vault.app, id, 'done'), /^- \[x\] Job.*\n$/],
])('the watchdog is left a success whose claim %s', async (_, ttl, meanwhile, note) => {
  const vault = backlog(['- [ ] Job']);
  const { claim, suggestions } = await claimNext(vault.app, 'dead', ttl, 1, 'is:open');
  const endsAt = Date.parse(claim.expiresAt);
  await until(() => Date.now()).toBeGreaterThan(ttl < 1 ? endsAt : 0);
  await meanwhile(vault, claim.id);
  await finishLeftTasks(vault.app, [{ claim, task: suggestions[0].task, note: 'Made', endsAt }]);
  expect(vault.read('TODO.md')).toMatch(note);
});

test('equal lines that end together are each done once', async () => {
  const vault = backlog(Array.from({ length: 4 }, () => '- [ ] Same'));
  const { report, list } = startRun(vault, `${gate('go')}; echo $FRESHLIST_OWNER`, { agents: 4 });
  await until(() => list('started').length).toBe(4);
  open(vault, 'go');
  expect(await report).toEqual({ finished: Array(4).fill('Same'), parked: [], blocked: [] });
  expect(list('started')).toHaveLength(4);
  expect(vault.read('TODO.md')).toMatch(/^(- \[x\] Same.*\n\s+- work-.*\n){4}$/);
});

test("a command's output can be read while it runs, and afterwards", async () => {
  const vault = backlog(['- [ ] Job']);
  const { report, list } = startRun(vault, `echo Thinking >&2; ${gate('go')}; echo Made`);
  await until(() => list('started').length).toBe(1);
  const readLog = () => fs.readFileSync(list('started')[0].log, 'utf8');
  await until(readLog).toBe('Thinking\n');
  open(vault, 'go');
  await report;
  expect(readLog()).toBe('Thinking\nMade\n');
});

test('a task that repeats is done once', async () => {
  const today = new Date().toISOString().slice(0, 10);
  const vault = backlog([`- [ ] Water 🔁 every day 📅 ${today}`]);
  const { report, list } = startRun(vault, `[ -e ran ] && exit 1; touch ran`);
  expect(await report).toEqual({ finished: ['Water'], parked: [], blocked: [] });
  expect(list('started')).toHaveLength(1);
  expect(list('problem')).toEqual([]);
});

test('a tick that is refused is reported', async () => {
  const vault = backlog(['- [ ] Job #agent']);
  const body = `echo '- [ ] Job #agent' >> vault/TODO.md; echo Made it`;
  const { run, report, list } = startRun(
    vault,
    `[ -e ran ] && ${gate('never')}; touch ran; ${body}`,
  );
  await until(() => list('unrecorded').length).toBe(1);
  run.interrupt();
  expect(await report).toMatchObject({ finished: [], unrecorded: ['Job #agent'] });
  expect(list('unrecorded')[0].reason).toMatch(/succeeded \(Made it\), but that could not be/);
  expect(await vault.app.claims.list()).toEqual([]);
});

test('a task that is deleted just before its command succeeds is only withdrawn', async () => {
  const vault = backlog(['- [ ] Job']);
  const { report, list } = startRun(vault, `echo Nothing > vault/TODO.md; echo Made it`);
  expect(await report).toEqual({ finished: [], parked: [], blocked: [] });
  expect(list('stopped')[0].reason).toMatch(/succeeded \(Made it\), but its task has gone/);
  const { claims, failed } = await vault.app.claims.owners();
  expect([claims.size, failed.size]).toEqual([0, 0]);
});

test.each([
  ['ticks', '- [x] Fix the login form'],
  ['rewords', '- [ ] Fix the login form on Safari'],
])('a command that %s its own line has finished it', async (_, line) => {
  const vault = backlog(['- [ ] Fix the login form']);
  const { report } = startRun(vault, `echo '${line}' > vault/TODO.md; echo Made it`);
  expect((await report).finished).toEqual(['Fix the login form']);
  expect(vault.read('TODO.md')).toMatch(/^- \[x\] Fix.*\n\s+- Made it\n$/);
});

test('an issue is released, and not taken again', async () => {
  const hub = await startGitHub(2);
  onTestFinished(() => hub.stop());
  const vault = makeVault({}, { now: null, github: { apiUrl: hub.url } });
  const { report, list } = startRun(vault, 'echo Looked', { where: 'source:github' });
  expect((await report).finished.sort()).toEqual(['Bug 1', 'Bug 2']);
  expect(list('started')).toHaveLength(2);
  expect(await readFleetState(vault.app)).toEqual(NOTHING_HELD);
});

test('an issue whose command fails has that failure, and is not taken again either', async () => {
  const hub = await startGitHub(1);
  onTestFinished(() => hub.stop());
  const vault = makeVault({}, { now: null, github: { apiUrl: hub.url } });
  const { run, report } = startRun(vault, 'echo No luck; exit 1', { where: 'source:github' });
  expect(await report).toEqual({ finished: [], parked: [], blocked: [] });
  expect(run.failed).toEqual(['Bug 1']);
  expect((await listActivity(vault.app)).map(({ what, reason }) => [what, reason])).toEqual([
    ['failed', 'No luck'],
    ['claimed', undefined],
  ]);
});
