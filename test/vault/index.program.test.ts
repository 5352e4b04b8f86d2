// Cold processes that share the index of parsed notes.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { cacheFolderIn } from '../../src/disk/cache';
import { parseNote } from '../../src/markdown/notes/note';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { blankNote, makeNote } from '../../src/vault/notes/note';
import { formatIndex, parseIndex } from '../../src/vault/notes/note-index';
import {
  DAY,
  dueToday,
  PAST_ANY_CLOCK_MS,
  makeVault,
  note,
  plugin,
  titles,
  TODAY,
} from '../support/vault';

async function indexedVault(size = 120, files = {}) {
  const filler = Array.from({ length: size }, (_, index) => [`N/${index}.md`, `- [ ] Filler\n`]);
  const vault = makeVault({
    ...Object.fromEntries(filler),
    [TODAY]: '',
    'A.md': dueToday('Aaa'),
    'B.md': dueToday('Bbb'),
    ...files,
  });
  const folder = cacheFolderIn(vault.stateFolder);
  const saved = () => fs.readdirSync(folder).map((name) => join(folder, name));
  const today = async () => titles((await vault.json('list')).today).sort();
  await sleep(PAST_ANY_CLOCK_MS);
  await today();
  const index = saved().find((file) => fs.readFileSync(file).includes('Filler'));
  return { vault, today, saved, index };
}

test('the next process opens no unchanged note, and the index is private', async () => {
  const { vault, today, index } = await indexedVault();
  const spy = join(vault.home, 'spy.cjs');
  fs.writeFileSync(
    spy,
    `const fs = require('fs'), { openSync } = fs;
     fs.openSync = (path, ...rest) => /[AB]\\.md$/.test(path) ? process.exit(9) : openSync(path, ...rest);`,
  );
  vault.env.NODE_OPTIONS = `--require ${spy}`;
  expect(await today()).toEqual(['Aaa', 'Bbb']);
  expect(fs.statSync(index).mode & 0o077).toBe(0);
  fs.rmSync(index);
  expect((await vault.run('list')).code).toBe(9);
});

test('a small vault has none of its text copied', async () =>
  expect((await indexedVault(20)).index).toBeUndefined());

test('an edit that keeps size and mtime, a second within 2 s, and a deletion all show', async () => {
  const { vault, today } = await indexedVault();
  const { atime, mtimeMs } = fs.statSync(vault.file('A.md'));
  for (const title of ['Ccc', 'Ddd']) {
    vault.write({ 'A.md': dueToday(title) });
    fs.utimesSync(vault.file('A.md'), atime, mtimeMs / 1000);
    expect(await today()).toEqual(['Bbb', title]);
  }
  fs.rmSync(vault.file('B.md'));
  expect(await today()).toEqual(['Ddd']);
});

test('a note that was young when it was read is not indexed', async () => {
  const { vault, today, index } = await indexedVault();
  fs.rmSync(index);
  // A time ahead keeps it young, however slow the machine is.
  fs.utimesSync(vault.file('A.md'), new Date(), new Date(Date.now() + 600_000));
  await today();
  expect(new Set(fs.readFileSync(index, 'latin1').match(/Aaa|Bbb/g))).toEqual(new Set(['Bbb']));
});

test('a changed setting outdates every parse', async () => {
  const { vault, today } = await indexedVault();
  vault.write(plugin('obsidian-tasks-plugin', { globalFilter: 'Aa' }));
  expect(await today()).toEqual(['Aaa']);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['emptied', () => ''],
  [
    'altered',
    (bytes) => Buffer.from(bytes.toString('latin1').replace(/Aaa|next/g, 'Zzz'), 'latin1'),
  ],
])('saved work that is %s is thrown away', async (_, damage) => {
  const { today, saved, index } = await indexedVault();
  for (const file of saved()) fs.writeFileSync(file, damage(fs.readFileSync(file)));
  expect(await today()).toEqual(['Aaa', 'Bbb']);
  expect(fs.readFileSync(index, 'latin1')).toContain('Aaa');
});

test(
  'thirty processes make it at once, and what is unused goes',
  { timeout: 180_000 },
  async () => {
    const { today, saved, index } = await indexedVault();
    const unused = `${index}-of-another-vault`;
    fs.renameSync(index, unused);
    fs.utimesSync(unused, 0, 0);
    const before = saved().filter((file) => file !== unused);
    const answers = await Promise.all(Array.from({ length: 30 }, today));
    expect(answers).toEqual(Array(30).fill(['Aaa', 'Bbb']));
    expect(saved().sort()).toEqual([...before, index].sort());
  },
);

const BUSY_DAY = {
  [TODAY]: note('## Tasks', '- [ ] Plan 🌞', '  - [ ] Step', '- [x] Done', '## Captures', '- Idea'),
  'Daily/2020-01-01.md': note('- [ ] Old', '- [ ] Old twin 🆔 t'),
  'Twin.md': note(
    '- [ ] Twin 🆔 t',
    '- [ ] Other 🆔 u',
    '- [ ] Other 🆔 u',
    `- [ ] Held #waiting ⏳ ${DAY}`,
  ),
  'Inbox/Clipping.md': 'Text',
  'Projects/Shed.md': note('---', 'status: active', '---', dueToday('Saw')),
};

const timeless = async (vault, ...args) => ({ ...(await vault.json(...args)), sources: undefined });
const removeSaved = (vault) => fs.rmSync(cacheFolderIn(vault.stateFolder), { recursive: true });

test('the next process starts from the index, and answers as the first did', async () => {
  const { vault, index } = await indexedVault(120, BUSY_DAY);
  removeSaved(vault);
  const first = await timeless(vault, 'list');
  const { ino } = fs.statSync(index);
  expect(await timeless(vault, 'list')).toEqual(first);
  expect(first).toMatchObject({ anytime: 123, tooOld: 2 });
  expect(titles((await vault.json('find', 'Other')).tasks)).toEqual(['Other']);
  expect((await vault.json('next', '--limit', '9')).fallback).toHaveLength(2);
  expect(fs.statSync(index).ino).toBe(ino);
});

test.each([
  ['another day', () => ['--now', '2030-01-01']],
  ['a setting', (vault) => vault.write({ '.freshlist/config.json': { carryOverDays: 9000 } })],
  ['a tag that defers', (vault) => vault.write({ '.freshlist/config.json': { waitingTags: [] } })],
  [
    'a paused project',
    (vault) =>
      vault.write({ 'Projects/Shed.md': note('---', 'status: paused', '---', dueToday('Saw')) }),
  ],
  ['a renamed note', (vault) => fs.renameSync(vault.file('A.md'), vault.file('C.md'))],
  [
    'an excluded file',
    (vault) => vault.write({ '.obsidian/app.json': { userIgnoreFilters: ['A'] } }),
  ],
  ['an older inbox note', (vault) => fs.utimesSync(vault.file('Inbox/Clipping.md'), 0, 0)],
  ['a new inbox note', (vault) => vault.write({ 'Inbox/Other.md': '' })],
])('%s shows through the index', async (_, change) => {
  const { vault } = await indexedVault(120, BUSY_DAY);
  const ask = (flags = []) => timeless(vault, 'next', '--limit', '20', ...flags);
  const before = await ask();
  const flags = [change(vault)].flat().filter((flag) => typeof flag === 'string');
  const after = await ask(flags);
  removeSaved(vault);
  expect(after).toEqual(await ask(flags));
  expect(after).not.toEqual(before);
});

const GERMAN_HABIT = {
  '.freshlist/config.json': {
    dailyFolder: 'Tage',
    dailyFormat: 'YYYY-MM-DD dddd',
    dailyTemplate: 'Vorlage.md',
  },
  'Vorlage.md': '- [ ] Plan {{date:dddd}}\n',
  'Tage/2026-03-09 Montag.md': '- [ ] Plan Montag\n',
  'Tage/2026-03-08 Sunday.md': 'Text',
};

function setSystemClock(vault, instant) {
  const script = join(vault.home, 'clock.cjs');
  const shift = Date.parse(instant) - Date.now();
  fs.writeFileSync(script, `const { now } = Date; Date.now = () => now() + ${shift};`);
  vault.env.NODE_OPTIONS = `--require ${script}`;
}

test.each([
  [
    'a project note that iCloud holds back',
    { 'Projects/Web archive/todo.md': '- [ ] Renew 📅 2026-03-10\n' },
    () => {},
    (vault) => vault.write({ 'Projects/Web archive/._project.md.icloud': '' }),
  ],
  [
    "the daily notes' language",
    GERMAN_HABIT,
    () => {},
    (vault) => vault.write({ 'Tage/2026-03-10 Dienstag.md': 'Text' }),
  ],
  [
    'a time zone that differs only in summer',
    { 'Inbox/Clipping.md': 'Text' },
    (vault) => {
      fs.utimesSync(vault.file('Inbox/Clipping.md'), 0, new Date('2025-10-23T23:30Z'));
      vault.env.TZ = 'UTC';
    },
    (vault) => (vault.env.TZ = 'Europe/London'),
  ],
  [
    'the clock, where a name holds half a date',
    {
      ...plugin('obsidian-tasks-plugin', {
        useFilenameAsScheduledDate: true,
        filenameAsScheduledDateFormat: 'dddd',
      }),
      'Friday.md': '- [ ] Bins\n',
    },
    () => {},
    (vault) => setSystemClock(vault, new Date(Date.now() + 7 * 86_400_000).toISOString()),
  ],
])('%s outdates saved work', async (_, files, prepare, change) => {
  const { vault } = await indexedVault(120, files);
  const ask = async () => [
    await timeless(vault, 'list', '--now', '2026-03-10T09:00'),
    await timeless(vault, 'find', 'Bins'),
  ];
  prepare(vault);
  const before = await ask();
  change(vault);
  const after = await ask();
  removeSaved(vault);
  expect(after).toEqual(await ask());
  expect(after).not.toEqual(before);
});

const OTHER_SETTINGS = plugin('obsidian-tasks-plugin', { taskFormat: 'dataview' });

test.each([
  ['a large vault', 300, {}, {}],
  ['a vault with a note that cannot be read', 120, { 'Huge.md': 'x'.repeat(9 << 20) }, {}],
  ['a vault that it leaves too small to index', 97, {}, {}],
  ['a vault whose settings have changed', 120, {}, OTHER_SETTINGS],
  ['a vault that is now too small and has other settings', 97, {}, OTHER_SETTINGS],
])(
  'a deleted note leaves the saved work of %s at the next start',
  async (_, size, files, laterFiles) => {
    const { vault, today, saved } = await indexedVault(size, {
      ...files,
      'B.md': dueToday('Private'),
    });
    const holders = () => saved().filter((file) => fs.readFileSync(file).includes('Private'));
    expect(holders()).toHaveLength(1);
    fs.rmSync(vault.file('B.md'));
    vault.write(laterFiles);
    expect(await today()).toEqual(['Aaa']);
    expect(holders()).toEqual([]);
  },
);

test('a parse comes back from the index as it went in', () => {
  const text = note(
    '# Été 🌞',
    '## Tasks',
    '- [/] Twin #a ⏫ 🛫 2026-05-01 ⏳ 2026-05-02 📅 2026-05-03 🔁 every day 🆔 x ⛔ y,z',
    '  - [x] Twin ✅ 2026-05-02',
    '  - [x] Twin ✅ 2026-05-02',
    '- [ ] Split [due:: never] title \ud83d',
    '## Captures',
    '- Idea',
    '## End-of-Day Check',
    '- [ ] Desk',
  );
  const parsed = parseNote(text, { syntax: DEFAULT_SYNTAX, isDaily: true });
  const blank = blankNote('é\n.md', 2.5);
  const full = makeNote({ ...blank, day: DAY }, parsed, DEFAULT_SYNTAX);
  const flawed = { ...blank, flaws: [{ line: 1, message: 'Odd' }] };
  const stored = [
    ...[full, blank, flawed].map((each) => ({ note: each, proof: [1, 2.5, 3, 4] })),
    ...[blank, full].map((each) => ({ note: each, proof: 'checksum' })),
  ];
  expect(parsed.entries).toHaveLength(6);
  const bytes = formatIndex(stored, 'these settings');
  expect(parseIndex(bytes, 'these settings')).toEqual(stored);
  expect(parseIndex(bytes, 'other settings')).toBeUndefined();
});
