// `freshlist work` on Windows, which has no process groups or signals, and runs a .cmd file only through a shell.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFiles } from '../support/files';
import { outcomeOf } from '../support/outcome';
import { DAY, makeVault } from './vault';

const FLAGS = ['--json', '--where', 'is:open', '--retry-in', '1'];

/** `job` is the body of a program for Node. It sees `task`, and what it gives to `record` is kept. */
function makeBacklog(t, lines: string[], job = '') {
  const vault = makeVault(t, { 'TODO.md': `${lines.join('\r\n')}\r\n` });
  const [script, log] = ['job.cjs', 'log'].map((name) => join(vault.home, name));
  writeFiles(vault.home, {
    log: '',
    'job.cjs': `
      const fs = require('node:fs');
      const { task } = JSON.parse(fs.readFileSync(0, 'utf8'));
      const record = (value) => fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(value) + '\\n');
      ${job}`,
  });
  function startRunner(command: string[], ...flags: string[]) {
    const runner = vault.start('work', ...FLAGS, ...flags, '--', ...command);
    // The signal comes before the vault is removed, which fails while a runner is using it.
    t.signal.addEventListener('abort', () => runner.kill());
    return runner;
  }
  const readRecords = () =>
    fs
      .readFileSync(log, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { ...vault, script, command: [process.execPath, script], startRunner, readRecords };
}

async function readReport(runner) {
  const { code, stdout, stderr } = await outcomeOf(runner);
  assert.match(stdout, /finished/, stderr);
  return { code, ...JSON.parse(stdout) };
}

/** The test's time limit ends the wait, through its signal. */
async function waitUntil(t, isSo: () => unknown) {
  while (!isSo()) await sleep(100, undefined, { signal: t.signal });
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * This job starts a child, records both their ids, and never ends. Wine's taskkill rejects /t, so
 * there the child ends only because Node ends its own children when it is killed.
 */
const HANG = `
  const child = require('node:child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' });
  record([process.pid, child.pid]);`;

async function startHanging(t, ...flags: string[]) {
  const backlog = makeBacklog(t, ['- [ ] Endless'], HANG);
  const runner = backlog.startRunner(backlog.command, ...flags);
  await waitUntil(t, () => backlog.readRecords().length > 0 || runner.exitCode !== null);
  const [pids] = backlog.readRecords();
  t.after(() => pids.filter(isRunning).forEach((pid) => process.kill(pid)));
  assert.deepEqual(pids.map(isRunning), [true, true]);
  return { backlog, runner, waitForBothToEnd: () => waitUntil(t, () => !pids.some(isRunning)) };
}

const patient = { timeout: 240_000 };

test('the runner finishes a graph in order, and parks a failure', patient, async (t) => {
  const backlog = makeBacklog(
    t,
    ['- [ ] Import ⛔ s', '- [ ] Schema 日記 🆔 s', '- [ ] Doomed 🆔 d', '- [ ] Behind ⛔ d'],
    `record(task.title);
     const isDoomed = task.title === 'Doomed';
     process.stdout.write('Working\\r\\n' + (isDoomed ? 'No luck' : 'Made ' + task.title) + '\\r\\n');
     process.exitCode = isDoomed || process.env.FRESHLIST_TASK_ID !== task.id ? 3 : 0;`,
  );
  assert.deepEqual(await readReport(backlog.startRunner(backlog.command, '--agents', '2')), {
    code: 1,
    finished: ['Schema 日記', 'Import'],
    parked: ['Doomed'],
    blocked: ['Behind'],
  });
  assert.deepEqual(
    backlog.readRecords().filter((title) => title !== 'Doomed'),
    ['Schema 日記', 'Import'],
  );
  assert.deepEqual(backlog.read('TODO.md').split('\r\n').slice(0, 4), [
    `- [x] Import ⛔ s ✅ ${DAY}`,
    '  - Made Import',
    `- [x] Schema 日記 🆔 s ✅ ${DAY}`,
    '  - Made Schema 日記',
  ]);
  const { claims, stuck } = await backlog.json('claims');
  assert.deepEqual(
    [claims, stuck[0].failures.map(({ reason }) => reason)],
    [[], ['No luck', 'No luck', 'No luck']],
  );
});

test("the runner ends a withdrawn task's command and its child", patient, async (t) => {
  const { backlog, runner, waitForBothToEnd } = await startHanging(t, '--ttl', '15');
  const [{ id }] = (await backlog.json('claims')).claims;
  await backlog.json('wait', id);
  assert.deepEqual(await readReport(runner), { code: 0, finished: [], parked: [], blocked: [] });
  await waitForBothToEnd();
  assert.deepEqual((await backlog.json('claims')).claims, []);
  assert.equal(backlog.readRecords().length, 1);
});

test('a runner that is killed takes its command and its child with it', patient, async (t) => {
  const { runner, waitForBothToEnd } = await startHanging(t);
  runner.kill('SIGKILL');
  await waitForBothToEnd();
});

for (const missing of ['no-such-program', '.\\no-such-script.cmd'])
  test(`the runner gives one error for ${missing}, and blames no task`, patient, async (t) => {
    const backlog = makeBacklog(t, ['- [ ] One', '- [ ] Two']);
    const { code, stderr } = await outcomeOf(backlog.startRunner([missing], '--agents', '2'));
    const errors = stderr.split('\n').filter((line) => line.includes('no-such-'));
    assert.deepEqual([code, errors.length], [1, 1], stderr);
    const { claims, stuck = [] } = await backlog.json('claims');
    assert.deepEqual([claims, stuck], [[], []]);
  });

for (const way of ['its path', 'its name'])
  test(`the runner starts a .cmd file by ${way}, and text stays text`, patient, async (t) => {
    const trap = 'Pay " & echo x > %USERPROFILE%/sprung & " %OS% ^ | more';
    const backlog = makeBacklog(
      t,
      [`- [ ] ${trap}`],
      `record([task.title, ...process.argv.slice(2)]); console.log('Paid');`,
    );
    const folder = join(backlog.home, 'My tools');
    writeFiles(folder, { 'job.cmd': `@"${process.execPath}" "${backlog.script}" %*\r\n` });
    backlog.env.PATH += `;${folder}`;
    const program = way === 'its path' ? join(folder, 'job.cmd') : 'job';
    const { finished } = await readReport(backlog.startRunner([program, 'two words', 'R&D']));
    assert.deepEqual([finished, backlog.readRecords()], [[trap], [[trap, 'two words', 'R&D']]]);
    assert.match(backlog.read('TODO.md'), /\r\n {2}- Paid\r\n$/);
    assert.equal(fs.existsSync(join(backlog.home, 'sprung')), false);
  });
