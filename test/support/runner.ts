import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Run } from '../../src/runner/run';
import { Watchdog } from '../../src/runner/watchdog';
import { makeVault, note } from './vault';

export const backlog = (lines, options = {}) =>
  makeVault({ 'TODO.md': note(...lines) }, { now: null, ...options });

/** A shell script as a command. It runs in the vault's home, and has its task's JSON in `$task`. */
export const script = (vault, body) => [
  '/bin/sh',
  '-c',
  `cd '${vault.home}'; read -r task; title=\${task#*'"title":"'}; title=\${title%%'"'*}; ${body}`,
];

/** A script ends on this to run until it is stopped, beside a child of its own. */
export const HANG = 'sleep 600 & echo $$ $! > pids.new; mv pids.new pids; wait';

/** A script waits here until the test calls `open` with the same name. */
export const gate = (name) => `until [ -e ${name} ]; do sleep 0.1; done`;
export const open = (vault, name) => fs.writeFileSync(join(vault.home, name), '');

export const until = (look) => expect.poll(look, { timeout: 100_000, interval: 100 });

export const readHome = (vault, name) =>
  fs.existsSync(join(vault.home, name)) ? fs.readFileSync(join(vault.home, name), 'utf8') : '';

export async function awaitPids(vault) {
  await until(() => readHome(vault, 'pids')).not.toBe('');
  return readHome(vault, 'pids').trim().split(' ').map(Number);
}

/** A process that has ended and was never collected does not count. */
export function isRunning(pid) {
  try {
    return process.platform === 'linux'
      ? !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'latin1'))
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Starts a run in this process. Its watchdog only reads, since the real one needs the built program. */
export function startRun(vault, command, request = {}, app = vault.app) {
  const told = [];
  const watchdog = new Watchdog(['cat'], (message) => told.push({ what: 'problem', message }));
  const run = new Run({
    app,
    request: {
      where: 'is:open',
      agents: 1,
      ttl: 1800,
      retryIn: 0,
      command: typeof command === 'string' ? script(vault, command) : command,
      ...request,
    },
    watchdog,
    tell: (progress) => told.push(progress),
  });
  const report = run.work().finally(() => watchdog.close());
  onTestFinished(async () => {
    run.interrupt();
    run.interrupt();
    await report.catch(() => undefined);
  });
  return { run, report, told, list: (what) => told.filter((each) => each.what === what) };
}
