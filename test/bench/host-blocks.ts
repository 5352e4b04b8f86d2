// Runs inside the extension host: the longest that its event loop is held, at work and at rest.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { command, extension, listRows, report } from '../editor/host/window';
import { TODAY } from './vault';

async function longestBlock(job) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await job();
  await sleep(500);
  delays.disable();
  return delays.max / 1e6;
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
      await command('finish', listRows('Next up')[0]);
      await sleep(300);
    }
  });
  report({ atWork, atRest });
}
