import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/files';
import { withRedis } from '../support/hub-vault';
import { serve } from '../support/mcp';
import { outcomeOf } from '../support/outcome';
import { CONFIG, makeTwoVaults } from '../support/two-vaults';
import { makeVault, TODAY } from '../support/vault';

const PROJECT = 'Projects/Shed.md';
const project = (nextAction) => `---\nstatus: active\nnext-action: ${nextAction}\n---\n`;
const SAME = { [TODAY]: '- [ ] Sand\n', [PROJECT]: project('Measure') };

test('the terminal names the vault on each line, and its ids can be typed back', async () => {
  const { vault, home } = makeTwoVaults(SAME, { ...SAME, [CONFIG]: { name: 'At home', odd: 1 } });
  const { stdout, stderr } = await vault.run('review');
  expect(stdout).toMatch(/work: Shed[^]+Vault work: read at.*Vault At home: read at/);
  expect(stdout).toContain('At home: Shed');
  expect(stderr).toMatch(/^freshlist: At home: .*"odd"/);
  const [, id] = /(\S+) +Sand +At home/.exec(stdout);
  expect((await vault.json('done', id)).task).toMatchObject({ vault: 'At home', status: 'done' });
  expect([vault.read(), fs.readFileSync(join(home, TODAY), 'utf8')]).toEqual([
    SAME[TODAY],
    expect.stringContaining('[x]'),
  ]);
  expect((await vault.run('logbook')).stdout).toContain('- [x] Sand (At home)');
});

test.each([
  ['the state folder', async () => ({})],
  ['Redis', async () => (await withRedis()).options],
])('in %s, the server honours a claim that a command took in one vault', async (_, chooseStore) => {
  const { work, home, use } = makeTwoVaults(SAME, SAME, await chooseStore());
  const { id } = (await use(home).json('next', '--claim', 'first')).claim;
  const { call, vault } = await serve(use(work, home));
  expect((await call('suggest_next', { claim: 'second' })).claim.id).toBe(`${id}@work`);
  const [, printed] = /(\S+) in home for first/.exec((await vault.run('claims')).stdout);
  expect((await call('release_claim', { id: printed, owner: 'first' })).released.vault).toBe(
    'home',
  );
  expect((await use(work).json('claims')).claims).toMatchObject([{ id, owner: 'second' }]);
});

test('the server names the vaults, and offers `vault` only when there are several', async () => {
  const [several, alone] = await Promise.all(
    [makeTwoVaults(SAME, SAME).vault, makeVault(SAME)].map((vault) => serve(vault)),
  );
  const listTakers = async ({ client }) =>
    (await client.listTools()).tools.flatMap(({ name, inputSchema }) =>
      inputSchema.properties?.vault ? name : [],
    );
  expect(await listTakers(several)).toEqual(
    expect.arrayContaining(['read_note', 'capture', 'update_project', 'read_handoff']),
  );
  expect(await listTakers(alone)).toEqual([]);
  expect(several.client.getInstructions()).toContain('"work" and "home"');
  expect(alone.client.getInstructions()).not.toContain('vault');
});

test('what went stale goes by vault and path', async () => {
  const { vault, work, home } = makeTwoVaults(SAME, SAME);
  const { call, raw } = await serve(vault);
  for (const name of ['work', 'home']) await call('read_note', { path: TODAY, vault: name });
  const { tasks } = await call('get_today');
  writeFiles(home, { [TODAY]: '- [-] Sand\n' });
  const { content } = await raw('capture', { content: 'Wax', vault: 'work' });
  expect(JSON.parse(content[1].text).outdated).toEqual([
    { id: tasks.find((task) => task.vault === 'home').id, title: 'Sand', now: 'cancelled' },
    { vault: 'home', path: TODAY, now: 'changed' },
  ]);

  await call('next_action');
  writeFiles(work, { [PROJECT]: project('Order') });
  const update = (name) =>
    raw('update_project', { project: 'Shed', next_action: 'Saw', vault: name });
  expect([(await update('home')).isError, (await update('work')).isError]).toEqual([
    undefined,
    true,
  ]);
});

test('an installed hook briefs on every vault, with its hand-off and its changes', async () => {
  const { vault, work, home } = makeTwoVaults(SAME, SAME);
  await vault.json('handoff', 'Half sanded', '--in', 'home');
  const file = join(vault.home, 'settings.json');
  expect((await vault.json('hook', 'install', '--settings', file)).message).toContain(
    `${work} and ${home}`,
  );
  const [{ command }] = JSON.parse(fs.readFileSync(file, 'utf8')).hooks.SessionStart[0].hooks;
  const fire = async (event) => {
    const onTestDay = command.replace(' hook ', ` hook --now ${vault.flags.at(-1)} `);
    const input = JSON.stringify({ hook_event_name: event, session_id: 'one' });
    const shell = spawn('sh', ['-c', onTestDay], { env: vault.env, cwd: vault.home });
    return JSON.parse((await outcomeOf(shell, input)).stdout).hookSpecificOutput.additionalContext;
  };

  const first = await fire('SessionStart');
  expect(first).toContain(`from the vaults "work" ("${work}") and "home" ("${home}")`);
  expect(first).toMatch(/Hand-off in "home", newest first\n.*Half sanded/);
  expect(first).toMatch(/Today \(2\)\n- \w+@work "Sand" in "work"\n- \w+@home "Sand" in "home"/);
  writeFiles(home, { [TODAY]: '- [x] Sand\n' });
  expect(await fire('UserPromptSubmit')).toMatch(
    /Since your last turn\n- today's note in "home", .* has changed.*\n- finished: \w+@home "Sand" in "home"\n[A-Z]/,
  );
});

test('a tool that reads one vault calls back a task of another', async () => {
  const { vault, home } = makeTwoVaults(SAME, SAME);
  const { call } = await serve(vault);
  await call('get_today');
  writeFiles(home, { [TODAY]: '- [-] Sand\n' });
  const { outdated } = await call('find_tasks', { query: 'not done', vault: 'work' });
  expect(outdated).toMatchObject([{ id: expect.stringContaining('@home'), now: 'cancelled' }]);
});
