// Runs inside the extension host: the longest that its event loop is held, at work and at rest.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { command, extension, report, rowsOf } from '../editor/host/window';
import { TODAY } from './vault';

/** With and without the collector's pauses, whose length depends on the whole host's heap. */
async function longestBlock(job) {
  const pauses = [];
  const observer = new PerformanceObserver((list) => pauses.push(...list.getEntries()));
  observer.observe({ type: 'gc' });
  const ticks = [];
  const timer = setInterval(() => ticks.push(performance.now()), 1);
  await job();
  await sleep(500);
  clearInterval(timer);
  observer.disconnect();

  const blocks = ticks.slice(1).map((end, index) => {
    const start = ticks[index];
    const paused = pauses
      .filter(({ startTime }) => startTime >= start && startTime < end)
      .reduce((sum, { duration }) => sum + duration, 0);
    return { whole: end - start, unpaused: end - start - paused };
  });
  const longest = (key) => Math.max(...blocks.map((block) => block[key]));
  return { whole: longest('whole'), unpaused: longest('unpaused') };
}

export async function run() {
  const vault = process.env.BENCH_VAULT;
  await extension.activate();
  await vscode.commands.executeCommand('freshlist.today.focus');
  // VS Code's own extensions are still starting, and would be blamed on this one.
  await sleep(10_000);
  const atRest = await longestBlock(() => sleep(5000));
  const atWork = await longestBlock(async () => {
    // Through a setting, the Git and JSON extensions would wake, and their work be counted.
    extension.exports.session.demo = vault;
    for (let round = 0; round < 5; round++) {
      appendFileSync(join(vault, TODAY), `\n## Tasks\n- [ ] Round ${round} ${Date.now()}\n`);
      await command('refresh');
      await sleep(300);
      await command('finish', rowsOf('Today')[0]);
      await sleep(300);
    }
  });
  report({ atWork, atRest });
}
