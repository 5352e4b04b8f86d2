import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { DAY, dueToday, TODAY, makeVault, note, plugin, titles } from '../support/vault';

const today = async (vault) => titles((await vault.briefing()).today);

const clean = note(
  '---',
  'a: b',
  '---',
  '## Tasks',
  `- [ ] Crème 📅 ${DAY}`,
  '  - [ ] 子',
  '## Captures',
  '- Idea',
);
test.each([
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['CR', clean.replaceAll('\n', '\r')],
  ['a byte-order mark', `\ufeff${clean}`],
  ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
  ['no final newline', clean.trimEnd()],
  ['odd spaces', clean.replaceAll(' ', '\u00a0').replaceAll('\n', ' \t\n')],
])('a note saved with %s reads like a clean one', async (_, saved) => {
  const answer = async (text) => {
    const { sources, ...lists } = await makeVault({ [TODAY]: text, 'Other.md': text }).briefing();
    return { ...lists, problems: sources[0].problems };
  };
  const expected = await answer(clean);
  expect(titles(expected.today)).toEqual(['Crème', '子', 'Crème']);
  expect(await answer(saved)).toEqual(expected);
});

test('a parse is reused only while the file is untouched, and Refresh reuses none', async () => {
  const vault = makeVault({ 'A.md': dueToday('A'), 'B.md': dueToday('B'), 'C.md': dueToday('C') });
  fs.utimesSync(vault.file('A.md'), 1e9, 1e9);
  await sleep(2100);
  const read = async (everyByte) =>
    (await vault.app.vaults[0].read({ clock: vault.app.clock(), everyByte })).contents.notes;
  const [, first] = await read();
  expect((await read())[1]).toBe(first);
  expect((await read(true))[1]).not.toBe(first);

  vault.write({ 'A.md': dueToday('Z') });
  fs.utimesSync(vault.file('A.md'), 1e9, 1e9);
  fs.rmSync(vault.file('C.md'));
  expect(await today(vault)).toEqual(['Z', 'B']);
  vault.write(plugin('obsidian-tasks-plugin', { globalFilter: '#task' }));
  expect(await today(vault)).toEqual([]);
});

test('a note that is renamed between two reads is found under its new name', async () => {
  const vault = makeVault({ 'Daily/2026-05-12.md': '- [ ] Plan\n', 'x/Ab.md': dueToday('Other') });
  const places = async () =>
    (await vault.briefing()).today.map(({ path, carriedFrom }) => [path, carriedFrom]);
  expect(await places()).toEqual([
    ['x/Ab.md', undefined],
    ['Daily/2026-05-12.md', '2026-05-12'],
  ]);
  fs.renameSync(vault.file('Daily/2026-05-12.md'), vault.file(TODAY));
  fs.renameSync(vault.file('x/Ab.md'), vault.file('x/b.md'));
  expect(await places()).toEqual([
    [TODAY, undefined],
    ['x/b.md', undefined],
  ]);
});

test('templates, backups, hidden folders and exclusions are not read', async () => {
  const skipped = [
    'TEMPLATES/a',
    'Forms/a',
    'Scripts/a',
    '.trash/a',
    'x/node_modules/a',
    'logseq/bak/a',
    'Private/a',
    'Attic/b/a',
    'x/a.draft',
    'Clips/a',
    'x/wiki-1',
  ];
  const vault = makeVault({
    ...Object.fromEntries(
      [...skipped, 'x/Templates/kept', 'Projects/wiki-2'].map((path) => [
        `${path}.md`,
        dueToday(path),
      ]),
    ),
    'journals/2026_05_13.md': '- [ ] daily\n',
    'logseq/config.edn': '{:hidden ["/Private"]}',
    '.obsidian/templates.json': { folder: 'forms/' },
    ...plugin('templater-obsidian', { templates_folder: 'Scripts' }),
    '.obsidian/app.json': { userIgnoreFilters: ['clips/', '/wiki-\\d/', 'journals/'] },
    '.freshlist/config.json': { exclude: ['Attic', '**/*.draft.md'] },
  });
  expect(await today(vault)).toEqual(['daily', 'Projects/wiki-2', 'x/Templates/kept']);
});

test('what cannot be read is a problem with a path, and the rest still shows', async () => {
  const vault = makeVault({
    'Good.md': dueToday('Good'),
    'Big.md': Buffer.alloc(8 * 1024 * 1024 + 1, 'x'),
    "Good (Laptop's conflicted copy 2026-05-13).md": dueToday('Conflict'),
    'Good (Conflicted copy Phone 202605130900).md': dueToday('Conflict'),
    '.Cloud.md.icloud': '',
    'Date.md': '\n- [ ] Bad 📅 2026-13-01\n',
    'Latin.md': Buffer.from('- [ ] Cr\xe8me\n', 'latin1'),
    'Wide.md': Buffer.from('\ufeff- [ ] Half a pair \ud83d\n', 'utf16le'),
  });
  fs.symlinkSync('nowhere', vault.file('Broken.md'));
  execFileSync('mkfifo', [vault.file('Pipe.md')]);
  expect(await today(vault)).toEqual(['Good']);
  expect(
    Object.fromEntries((await vault.problems()).map(({ path, message }) => [path, message])),
  ).toEqual({
    'Big.md': expect.stringContaining('8 MiB'),
    "Good (Laptop's conflicted copy 2026-05-13).md": expect.stringContaining('conflict copy'),
    'Good (Conflicted copy Phone 202605130900).md': expect.stringContaining('conflict copy'),
    'Cloud.md': expect.stringContaining('iCloud'),
    'Date.md': expect.stringContaining('2026-13-01'),
    'Latin.md': expect.stringContaining('UTF-8'),
    'Wide.md': expect.stringContaining('UTF-8'),
    'Broken.md': expect.stringContaining('link'),
    'Pipe.md': expect.stringContaining('not a regular file'),
  });
});

test('links are followed, and nothing is read twice', async () => {
  const vault = makeVault({
    'Real/A.md': dueToday('A'),
    'Real/day.md': dueToday('Day'),
    'Daily/2026-05-12.md': '',
    '../outside/B.md': dueToday('B'),
  });
  for (const [link, target] of Object.entries({
    Alias: 'Real',
    'Twin.md': 'Real/A.md',
    'Real/up': '..',
    Out: '../outside',
    '../outside/again': '.',
    [TODAY]: '../Real/day.md',
  })) {
    fs.symlinkSync(target, vault.file(link));
  }
  expect((await vault.briefing()).today.map(({ path }) => path)).toEqual([
    TODAY,
    'Out/B.md',
    'Real/A.md',
  ]);
});

test('a note or folder without permission is a problem, never "no such note"', async () => {
  const vault = makeVault({
    [TODAY]: dueToday('Secret'),
    'Shut/A.md': dueToday('Shut'),
    'Open.md': dueToday('Open'),
  });
  fs.chmodSync(vault.file(TODAY), 0);
  fs.chmodSync(vault.file('Shut'), 0o100);
  const { code, stdout, stderr } = await vault.runUnprivileged('list', '--json');
  fs.chmodSync(vault.file('Shut'), 0o700);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    dailyNote: { exists: true },
    today: [{ title: 'Open' }],
  });
  expect(stderr).toMatch(/Shut: .*permission is denied/);
  expect(stderr).toMatch(/2026-05-13\.md: .*permission is denied/);
});

test('a daily folder that is a link is read once, and one that is excluded says so', async () => {
  const vault = makeVault({
    [`Store/${DAY}.md`]: dueToday('Once'),
    '.freshlist/config.json': { dailyFolder: 'Days' },
  });
  fs.symlinkSync('Store', vault.file('Days'));
  expect((await vault.briefing()).today.map(({ path }) => path)).toEqual([`Days/${DAY}.md`]);
  vault.write({ '.freshlist/config.json': { dailyFolder: 'Days', exclude: ['Days'] } });
  expect(await vault.problems()).toEqual([
    { code: 'excluded', path: 'Days', message: expect.stringContaining('excluded') },
  ]);
});

test('settings that cannot be read are owned up to, by a write as well', async () => {
  const vault = makeVault({ '.obsidian/daily-notes.json': { folder: 'Days' } });
  fs.chmodSync(vault.file('.obsidian'), 0o100);
  const [listing, adding] = [
    await vault.runUnprivileged('list'),
    await vault.runUnprivileged('add', 'New'),
  ];
  fs.chmodSync(vault.file('.obsidian'), 0o700);
  expect([listing.stderr, adding.stdout]).toEqual(
    Array(2).fill(expect.stringMatching(/\.obsidian: .*permission is denied/)),
  );
});
