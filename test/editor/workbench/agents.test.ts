import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../../scripts/lib/project.mjs';
import { listSetUps } from '../../../src/agents/set-up/store';
import { NOON_ZONE } from '../../support/workbench';
import { useSources } from '../../support/workbench-sources';
import { until, useWorkbench } from '../../support/workbench-suite';

const { home, hub, things } = await useSources();

const { openVault } = useWorkbench({
  settings: { 'chat.disableAIFeatures': false },
  env: {
    THINGSDB: things.database,
    GITHUB_API_URL: hub.url,
    GH_ENTERPRISE_TOKEN: 'secret-token',
    CLAUDE_CONFIG_DIR: join(home, 'claude'),
    CODEX_HOME: join(home, 'codex'),
    GEMINI_CLI_HOME: home,
    COPILOT_HOME: join(home, 'copilot'),
  },
});

/** Runs the command line on a window's vault, as an agent on the same machine would. */
function runBeside({ folder, stateFolder }, ...args) {
  const env = { PATH: process.env.PATH, TZ: NOON_ZONE, FRESHLIST_STATE_DIR: stateFolder };
  return JSON.parse(
    execFileSync(process.execPath, [cli, ...args, '--json', '--vault', folder], { env }),
  );
}

test('a claimed task shows its owner, is not next, and can be released', async () => {
  const window = await openVault('- [ ] Taken\n');
  runBeside(window, 'next', '--claim', 'agent-7');
  await window.leaveAndReturn();
  await window.row(/^Agents, 1/).waitFor();
  await window
    .row(/^Taken, agent-7 until \d\d:\d\d/)
    .last()
    .waitFor();
  await until(window.labels).not.toContain('Next up');
  await window.command('Freshlist: Release Claim');
  await window.answer('Release Claim', 'Taken', 'Taken');
  await until(window.labels).toContain('Next up');
});

test('a claim that has lost its task stays in Agents until it is released', async () => {
  const window = await openVault('', { 'Backlog.md': '- [ ] Fix login #agent\n' });
  runBeside(window, 'next', '--claim', 'agent-7', '--where', '#agent');
  writeFileSync(join(window.folder, 'Backlog.md'), '- [ ] Docs\n');
  await window.leaveAndReturn();
  const row = window.row(/^Fix login.*task not found.*agent-7/);
  await row.waitFor();
  // The claims and the note each redraw the tree, and a click that meets the second drawing is lost.
  await window.finishReads();
  await row.hover();
  await window.photograph('lost-claim');
  await row.getByRole('button', { name: 'Release Claim' }).click();
  await until(window.labels).not.toContain('Agents');
  expect(runBeside(window, 'claims').claims).toEqual([]);
});

test('agents get the MCP server, and a hook with the same sources and no token', async () => {
  const window = await openVault('- [ ] Any task\n');
  for (const source of ['Things', 'GitHub']) {
    await window.command(`Freshlist: Connect ${source}`);
    await window.toast(new RegExp(`${source}.* is connected`)).waitFor();
  }
  await window.command('Freshlist: Set Up Agents');
  await window.toast('now set up').waitFor();
  const settings = readFileSync(join(home, 'claude', 'settings.json'), 'utf8');
  expect(settings).toContain('hook --client claude');
  const setUps = listSetUps(window.stateFolder);
  expect(setUps).toMatchObject([{ vaults: [window.folder], sources: { things: {}, github: {} } }]);
  expect(settings + JSON.stringify(setUps)).not.toContain('secret-token');
  await window.command('Freshlist: Remove Agent Set-Up');
  await window.answer('Remove Agent Set-Up', '', basename(window.folder));
  await window.toast('no longer set up').waitFor();
  expect(existsSync(join(home, 'claude', 'settings.json'))).toBe(false);

  await window.command('MCP: List Servers');
  await window.offer('Freshlist').first().waitFor();
});

test("unsaved text is a problem in an agent's answer, until it is saved or reverted", async () => {
  const window = await openVault('- [ ] Any task\n', { 'Plan.md': 'Dig.\n' });
  const listProblems = () =>
    runBeside(window, 'list').sources[0].problems.map(({ code, path }) => `${code} ${path}`);
  await window.openNote('Plan.md');
  for (const ending of ['File: Save All Files', 'File: Revert File']) {
    await window.typeAtEnd('More');
    await until(listProblems).toEqual(['unsaved Plan.md']);
    await window.command(ending);
    await until(listProblems).toEqual([]);
  }
  expect(window.read('Plan.md')).toBe('Dig.\nMore');
});

test("a task's notes stay text in its tooltip", async () => {
  const notes = ['**Not** before [Thursday](x) <img src=x> &amp; $(bug)', '1. `Ask` first'];
  const window = await openVault(`- [ ] Rotate\n${notes.map((line) => `  ${line}\n`).join('')}`);
  await window.task('Rotate').hover();
  await until(() => window.page.locator('.monaco-hover:visible').innerText()).toContain(
    notes.join('\n'),
  );
});

test('a parked task is in Agents with its reasons, and Retry frees it', async () => {
  const window = await openVault('', { 'Backlog.md': '- [ ] Flaky #agent\n' });
  const run = (...args) => runBeside(window, ...args);
  for (const reason of ['No network', 'Tests fail', 'Out of ideas']) {
    const { claim } = run('next', '--claim', 'agent-7', '--where', '#agent');
    run('release', claim.id, '--owner', 'agent-7', '--failed', reason, '--retry-in', '0');
  }
  await window.leaveAndReturn();
  await window.row(/^Out of ideas, agent-7/).waitFor();
  await window.task('Flaky #agent').hover();
  await window.task('Flaky #agent').getByRole('button', { name: 'Retry Task' }).click();
  await until(window.labels).not.toContain('Agents');
});

test('the review shows what agents finished and left parked, and only then', async () => {
  const window = await openVault('- [ ] Mine\n', {
    'Backlog.md': '- [ ] Flaky #agent 🆔 f\n- [ ] Schema #agent\n- [ ] Deploy ⛔ f\n',
  });
  const { webview } = window;
  const run = (...args) =>
    runBeside(window, ...args, ...(args[0] === 'next' ? [] : ['--owner', 'agent-7']));
  const take = (title) => run('next', '--claim', 'agent-7', '--where', title).claim.id;
  await window.command('Freshlist: Daily Review');
  await webview.getByRole('heading', { name: 'Still open' }).waitFor();
  expect(await webview.getByRole('heading', { name: 'by agents' }).count()).toBe(0);

  run('done', take('Schema'), '--note', 'Made three tables\n<img src=x> stays text');
  for (const reason of ['No network', 'Tests fail', 'Out of ideas'])
    run('release', take('Flaky'), '--failed', reason, '--retry-in', '0');
  await window.leaveAndReturn();
  const finished = webview.getByRole('region', { name: 'Finished by agents' });
  const parked = webview.getByRole('region', { name: 'Parked by agents' });
  await finished.getByText('<img src=x> stays text').waitFor();
  await parked.getByText('agent-7: Out of ideas').waitFor();
  await webview.getByRole('region', { name: 'Blocked behind' }).getByText('Deploy').waitFor();
  await window.photograph('daily-agents');
  await parked.getByRole('button', { name: 'Retry: Flaky' }).press('Enter');
  await finished.getByRole('button', { name: 'Reopen: Schema' }).press('Enter');
  await until(() => window.read('Backlog.md')).toContain('[ ] Schema');
  await webview.getByRole('heading', { name: 'by agents' }).first().waitFor({ state: 'detached' });
});

test("What's Next? shows the local answer while GitHub hangs", async () => {
  const window = await openVault('- [ ] Local\n');
  await window.command('Freshlist: Connect GitHub');
  await window.toast('GitHub is connected').waitFor();
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  hub.intercept = () => held;
  await window.command("Freshlist: What's Next?");
  await window.offer('Local').waitFor();
  await window.quickInput.getByPlaceholder('still being read').waitFor();
  answer();
  await window.quickInput.getByPlaceholder('verified just now').waitFor();
});
