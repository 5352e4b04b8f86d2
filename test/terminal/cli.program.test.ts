import { spawn, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { cacheFolderIn } from '../../src/disk/cache';
import { outcomeOf } from '../support/outcome';
import { DAY, makeVault, note, NOW, titles, TODAY } from '../support/vault';

test('a day at the command line, by the ids that it prints', async () => {
  const vault = makeVault({ [TODAY]: note('## Tasks', '- [ ] Wax skis', '- [ ] Pack') });
  const say = async (...args) => (await vault.run(...args)).stdout;
  const idOf = async (title) => new RegExp(`(\\w{12})  ${title}`).exec(await say())[1];
  expect(await say('done', await idOf('Wax skis'))).toContain('Finished: Wax skis');
  await say('priority', await idOf('Pack'), 'high');
  await say('postpone', await idOf('Pack'), 'next', 'week');
  await say('--due', 'fri', 'add', 'Buy', 'map');
  await say('cancel', await idOf('Buy map'));
  await say('reopen', await idOf('Wax skis'));
  await say('capture', '- A thought');
  await say('log', 'Drove');
  expect(vault.read()).toBe(
    note(
      '## Tasks',
      '- [ ] Wax skis',
      '- [ ] Pack ⏫ ⏳ 2026-05-20',
      `- [-] Buy map 📅 2026-05-15 ❌ ${DAY}`,
      '',
      '## Captures',
      '- A thought',
      '',
      '## Work Log',
      '- Drove',
    ),
  );
});

test('a short id, a folder by its full path and a file for a vault are each understood', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] Sweep\n', 'Attic/A.md': '' });
  const short = (await vault.idOf('Sweep')).slice(0, 5);
  expect((await vault.run('done', short)).stderr).toContain('at least 6');
  await vault.json('exclude', vault.file('Attic'));
  expect(JSON.parse(vault.read('.freshlist/config.json'))).toEqual({ exclude: ['Attic/**'] });
  expect((await vault.run('--vault', vault.file(TODAY))).stderr).toContain('it is not a folder');
});

test('the demo vault fills every part of the briefing, and is never written over', async () => {
  const vault = makeVault();
  await vault.json('demo', vault.root);
  const { stdout, stderr } = await vault.run();
  expect(stdout).toMatch(
    /Next up[^]+Today \(11\)[^]+Inbox[^]+Upcoming[^]+Logbook[^]+Left out[^]+Vault: read at/,
  );
  expect(stderr).toBe('');
  expect((await vault.run('review')).stdout).toMatch(
    /Done today[^]+→ Kitchen[^]+already-done[^]+Tomorrow/,
  );
  expect((await vault.run('doctor')).stdout).toMatch(/Layout +Configured[^]+Does it change\? yes/);
  expect((await vault.run('demo', vault.root)).code).toBe(1);
});

test.each(['list', 'next', 'tasks', 'review', 'doctor'])(
  '%s prints no control characters from notes or their names',
  async (command) => {
    const evil = '\x1b]0;x\x07\x9b2J\u202e';
    const vault = makeVault({
      [`Projects/P${evil}.md`]: note(`- [ ] T${evil} 📅 ${DAY}`, `- [ ] U [due:: ${evil}]`),
    });
    const { stdout, stderr } = await vault.run(command);
    expect(stdout + stderr).toContain(']0;x2J');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  },
);

test.each([
  [['lits'], 2, /lits.*list/],
  [['next', '--limit', '0'], 2, /--limit/],
  [['next', '--claim', ' '], 2, /--claim/],
  [['next', '--ttl', 'long'], 2, /--ttl/],
  [['list', '--now', '2026-02-30T09:00'], 2, /--now/],
  [['release', 'abc'], 2, /--owner/],
  [['done', 'abcdefabcdef'], 1, /No task has the id/],
  [['list', '--no-vault', '--vault', 'nowhere'], 1, /nowhere.*does not exist/],
  [['list', '--no-vault'], 1, /nothing to read/],
])('%j exits with %d, in one line', async (args, code, cause) => {
  const outcome = await makeVault().run(...args);
  expect(outcome).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(cause) });
  expect(outcome.stderr.trim().split('\n')).toHaveLength(1);
});

test('the vault is the flag, else the environment, else the nearest marked folder', async () => {
  const [marked, named] = ['Marked', 'Named'].map((title) =>
    makeVault({ '.obsidian/app.json': {}, [TODAY]: `- [ ] ${title}` }),
  );
  const today = async (env, ...args) => {
    const child = spawn(process.execPath, [cli, '--now', NOW, '--json', ...args], {
      env: { ...marked.env, ...env },
      cwd: marked.file('Daily'),
    });
    return titles(JSON.parse((await outcomeOf(child)).stdout).today);
  };
  expect(await today({})).toEqual(['Marked']);
  expect(await today({ OBSIDIAN_VAULT_PATH: named.root })).toEqual(['Named']);
  expect(await today({ FRESHLIST_VAULT: named.root }, '--vault', '~/vault')).toEqual(['Marked']);
});

test('output to a full disk is named, with no stack trace', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] A\n' });
  const child = spawnSync(
    'sh',
    ['-c', '"$@" >/dev/full', 'sh', process.execPath, cli, ...vault.flags],
    { env: vault.env, encoding: 'utf8' },
  );
  expect(child).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^freshlist: [^\n]*disk is full[^\n]*\n$/),
  });
});

test('the saved compilations are one for each command, whatever else is typed', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Pack') });
  await vault.run('next');
  await vault.run('find', 'pack');
  const saved = readdirSync(cacheFolderIn(vault.stateFolder));
  expect(saved).toHaveLength(2);
  for (const args of [['nxet'], ['lsit'], ['find', 'skis'], ['--owner', 'bot', 'next']])
    await vault.run(...args);
  expect(readdirSync(cacheFolderIn(vault.stateFolder))).toEqual(saved);
});

test('a check is ticked by the id in the review, and each --notes is kept', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Pack', '## End-of-Day Check', '- [ ] Desk') });
  const { stdout } = await vault.run('review');
  expect(stdout).toContain(`Notes written today (1)\n  ${TODAY}`);
  const id = /(\w{12}) {2}\[ \] Desk/.exec(stdout)[1];
  await vault.json('done', id);
  expect((await vault.json('review')).checks).toMatchObject([{ id, status: 'done' }]);
  const { task } = await vault.json('add', 'Load', '--notes', '- Books', '--notes', '- Lamps');
  expect(task.notes).toBe('- Books\n- Lamps');
});
