// The command `work`: its arguments, its output, its signals and its watchdog.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { builtCli } from '../support/build';
import { outcomeOf } from '../support/outcome';
import { startRedis } from '../support/redis';
import {
  awaitPids,
  backlog,
  gate,
  HANG,
  isRunning,
  open,
  readHome,
  script,
  until,
} from '../support/runner';
import { writeFiles } from '../support/files';

const WORK = ['work', '--where', 'is:open', '--retry-in', '0'];
const freshlist = () => `'${process.execPath}' '${builtCli()}'`;

function start(vault, body, ...flags) {
  const child = vault.start([...WORK, ...flags, '--', ...script(vault, body)]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, outcome: outcomeOf(child) };
}

test('standard output is only the report, and no text steers the terminal', async () => {
  const vault = backlog(['- [ ] Good \x1b[2Jone', '- [ ] Bad']);
  const body = `printf 'said \\033]0;title\\007\\302\\2332J\\n'; [ "$title" != Bad ]`;
  const { code, stdout, stderr } = await start(vault, body, '--json').outcome;
  expect(JSON.parse(stdout)).toEqual({
    finished: [expect.stringContaining('Good')],
    parked: ['Bad'],
    blocked: [],
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(/finished +Good.*: said/);
  expect(stderr).toMatch(/parked +Bad: said/);
  expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('a problem is printed once, though the notes of finished tasks move its line', async () => {
  const vault = backlog(['- [ ] One', '- [ ] Two', '- [ ] Restore ⛔ bakup']);
  const { stderr } = await start(vault, 'echo Done').outcome;
  expect(stderr.match(/finished/g)).toHaveLength(2);
  expect(stderr.match(/bakup/g)).toHaveLength(1);
});

test('the words after -- reach the command exactly', async () => {
  const vault = backlog(['- [ ] Job']);
  const words = ['-p do it', '--json', 'hook', '--client', 'codex', '--help', '$HOME', '', '--'];
  const command = [...script(vault, `printf '%s\\n' "$@" > words`), 'name', ...words];
  const { code, stdout } = await vault.run(...WORK, '--', ...command);
  expect([code, stdout]).toEqual([0, 'Finished 1 task.\n\nFinished\n  Job\n']);
  expect(readHome(vault, 'words')).toBe(`${words.join('\n')}\n`);
});

test.each([
  [['work', '--', 'true'], /--where/],
  [['work', '--where', ' ', '--', 'true'], /is:open/],
  [WORK, /command/],
  [[...WORK, '--agents', '0', '--', 'true'], /--agents/],
  [[...WORK, '--agents', '100000', '--', 'true'], /1 to 256/],
  [[...WORK, '--ttl', '0', '--', 'true'], /above 0/],
  [[...WORK, '--timeout', 'soon', '--', 'true'], /--timeout/],
])('wrong usage claims nothing: %j', async (args, message) => {
  const { code, stdout, stderr } = await backlog(['- [ ] Job']).run(...args);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});

test('a tiny lease is taken, as it is by next', async () => {
  const { code, stdout } = await start(backlog(['- [ ] Job']), 'true', '--ttl', '0.2').outcome;
  expect([code, stdout]).toEqual([0, expect.stringContaining('Finished 1 task')]);
});

test('a missing command is one line', async () => {
  const vault = backlog(['- [ ] A', '- [ ] B']);
  expect(await vault.run(...WORK, '--agents', '2', '--', 'no-such-program')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: 'freshlist: Cannot start "no-such-program": it is not on the PATH.\n',
  });
});

test.each([
  ['done $FRESHLIST_TASK_ID --note Mine && sleep 4', { finished: ['Job'] }, ['finished']],
  ['release $FRESHLIST_TASK_ID --owner $FRESHLIST_OWNER', {}, ['released']],
  ['cancel $FRESHLIST_TASK_ID', {}, ['finished']],
])('a command that runs "%s" is left to end, and is counted once', async (own, report, events) => {
  const vault = backlog(['- [ ] Job']);
  // The pause after `done` spans a check of the claim, after which a command that had lost it would be stopped.
  const body = `${freshlist()} ${own} && echo ended >> log`;
  const { code, stdout } = await start(vault, body, '--json').outcome;
  expect(JSON.parse(stdout)).toEqual({ finished: [], parked: [], blocked: [], ...report });
  expect([code, readHome(vault, 'log')]).toEqual([0, 'ended\n']);
  const activity = await vault.json('activity');
  expect(activity.events.map(({ what }) => what)).toEqual([...events, 'claimed']);
});

test('a command that gives its task back and goes on is stopped', async () => {
  const vault = backlog(['- [ ] Job']);
  const body = `${freshlist()} release $FRESHLIST_TASK_ID --owner $FRESHLIST_OWNER; ${HANG}`;
  const { code, stderr } = await start(vault, body).outcome;
  expect([code, stderr]).toEqual([0, expect.stringMatching(/released +Job/)]);
  expect((await awaitPids(vault)).filter(isRunning)).toEqual([]);
});

test('a command that reports its own failure has failed once, whatever its exit', async () => {
  const vault = backlog(['- [ ] Job']);
  const body = `${freshlist()} release $FRESHLIST_TASK_ID --owner $FRESHLIST_OWNER --failed Mine --retry-in 0`;
  expect((await start(vault, body).outcome).code).toBe(1);
  const [{ failures }] = (await vault.json('claims')).stuck;
  expect(failures.map(({ reason }) => reason)).toEqual(['Mine', 'Mine', 'Mine']);
});

test("with several vaults, a command reaches its own task's vault", async () => {
  const vault = backlog(['- [ ] Job']);
  const other = join(vault.home, 'other');
  writeFiles(other, { 'TODO.md': '- [ ] Job\n' });
  const body = `${freshlist()} done $FRESHLIST_TASK_ID`;
  const { stdout } = await start(vault, body, '--vault', other, '--json').outcome;
  expect(JSON.parse(stdout).finished).toEqual(['Job', 'Job']);
  expect(readHome(vault, 'other/TODO.md')).toMatch(/^- \[x\] Job[^\n]*\n$/);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
])('%s stops the commands and releases their claims', async (signal, exitCode) => {
  const vault = backlog(['- [ ] Job', '- [ ] Never started ⏬']);
  const { child, outcome } = start(vault, `trap 'exit 0' TERM; ${HANG}`, '--json');
  const pids = await awaitPids(vault);
  child.kill(signal);
  const { code, stdout } = await outcome;
  expect([code, JSON.parse(stdout).finished]).toEqual([exitCode, []]);
  expect(pids.filter(isRunning)).toEqual([]);
  const { events } = await vault.json('activity');
  expect(events.map(({ what }) => what)).toEqual(['released', 'claimed']);
});

test('the commands of a runner that is killed are ended', async () => {
  const vault = backlog(['- [ ] Job']);
  const { child } = start(vault, `trap '' TERM; ${HANG}`);
  const pids = await awaitPids(vault);
  child.kill('SIGKILL');
  await until(() => pids.filter(isRunning)).toEqual([]);
});

test('a task whose command had succeeded is finished though its runner is killed', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const vault = backlog(['- [ ] Job'], { env: { FRESHLIST_REDIS_URL: redis.url } });
  // Each Node process notes its pid, so that the test can wait for the watchdog to end.
  const preload = "require('fs').appendFileSync(__dirname + '/nodes', ' ' + process.pid);";
  writeFiles(vault.home, { 'preload.cjs': preload });
  vault.env.NODE_OPTIONS = `--require ${JSON.stringify(join(vault.home, 'preload.cjs'))}`;
  const listNodes = () => readHome(vault, 'nodes').split(' ').slice(1).map(Number);
  const body = `sleep 600 >/dev/null 2>&1 & echo $! > pids.new; mv pids.new pids; ${gate('go')}; echo Made`;
  const { child } = start(vault, body);
  const pids = await awaitPids(vault);
  await until(() => listNodes().length).toBe(2);
  // Without Redis the runner cannot tick. It has told the watchdog once it has ended the command's child.
  redis.freeze();
  open(vault, 'go');
  await until(() => pids.filter(isRunning)).toEqual([]);
  child.kill('SIGKILL');
  redis.thaw();
  await until(() => listNodes().filter(isRunning)).toEqual([]);
  expect(vault.read('TODO.md')).toMatch(/^- \[x\] Job.*\n\s+- Made\n$/);
});

test('the commands of a runner that is frozen are ended with their leases', async () => {
  const vault = backlog(['- [ ] Job']);
  const { child, outcome } = start(vault, `[ -e pids ] && exit; ${HANG}`, '--ttl', '5', '--json');
  const pids = await awaitPids(vault);
  child.kill('SIGSTOP');
  await until(() => pids.filter(isRunning)).toEqual([]);
  child.kill('SIGCONT');
  expect(JSON.parse((await outcome).stdout).finished).toEqual(['Job']);
});

test('a run goes on when nothing reads its output', async () => {
  const vault = backlog(['- [ ] A', '- [ ] B']);
  const { child, outcome } = start(vault, 'echo Made');
  child.stdout.destroy();
  child.stderr.destroy();
  await outcome;
  expect(vault.read('TODO.md').match(/\[x\]/g)).toHaveLength(2);
});
