import { expect, test } from 'vitest';
import { searchTasks } from '../../src/editor/engine/search';
import { takeSnapshot } from '../../src/editor/engine/snapshot';
import { draw, outline, rowsOfGroup } from '../support/rows';
import { DAY, TODAY, note } from '../support/vault';

test('the groups, with counts, sub-tasks, and links as their text', async () => {
  const { rows } = await draw({
    [TODAY]: note(
      '## Tasks',
      '- [ ] See [[People/Vet|the vet]]',
      '  - [ ] Find **basket**',
      '- [x] Feed',
    ),
    'Daily/2026-05-12.md': '- [ ] Brush',
    'Daily/2026-01-01.md': '- [ ] Ancient',
    'Home.md': note('- [ ] Jabs 📅 2026-05-15', '- [ ] Typo 📅 2026-99-01'),
  });
  expect(outline(rows)).toEqual([
    'Next up (3)',
    '  Find basket (planned for today · of See the vet)',
    '  Brush (carried over)',
    '  Ancient (from Anytime · note of 1 Jan)',
    'Today (3)',
    '  See the vet',
    '    Find basket',
    '  Brush (carried over)',
    'Upcoming (1)',
    '  Tomorrow (14 May)',
    '  Friday (15 May · 1 task)',
    '    Jabs (due · Home)',
    '  Saturday (16 May)',
    '  Sunday (17 May)',
    '  Monday (18 May)',
    '  Tuesday (19 May)',
    '  Wednesday (20 May)',
    'Waiting',
    'Anytime (2)',
    '  Home (1)',
    '    Typo',
    '  2026-01-01 (1)',
    '    Ancient (note of 1 Jan)',
    `Daily note (${DAY})`,
    '  Tasks',
    '  Previous note (2026-05-12)',
    'Logbook (1)',
    '  Feed',
    'Left out (1 · could not be read)',
    '  Home ("2026-99-01" is not a date. Write a real day as YYYY-MM-DD.)',
  ]);
});

test.each([
  ['an empty day', {}, {}, ['Nothing is open for today']],
  [
    'a day with an unread note',
    { 'A (conflicted copy).md': '' },
    {},
    ['Nothing is open in what could be read'],
  ],
  [
    'a wrong configuration',
    { '.freshlist/config.json': '{' },
    {},
    ['Choose Vault', 'Open Configuration'],
  ],
  ['a missing database', {}, { things: { database: 'missing.sqlite' } }, ['Open Settings']],
])('%s says what it is, or offers a fix', async (_, files, connections, expected) => {
  const { rows } = await draw(files, connections);
  const notices = rows.filter(({ depth, icon }) => depth === 0 && icon);
  expect(notices.map(({ label }) => label)).toEqual(expected);
});

test('the places to drop on stay while one source is down, and go when nothing was read', async () => {
  const places = async (...vault) =>
    (await draw(...vault)).rows
      .filter(({ depth, drop }) => depth === 0 && drop)
      .map(({ label }) => label);
  expect(await places({}, { things: { database: 'missing.sqlite' } })).toEqual([
    'Today',
    'Upcoming',
    'Waiting',
  ]);
  expect(await places({ '.freshlist/config.json': '{' })).toEqual([]);
});

test('a long list stays flat, says how much is left, and can be searched', async () => {
  const files = {
    [TODAY]: note(...Array.from({ length: 250 }, (_, index) => `- [ ] Job ${index}`)),
    'A.md': '- [ ] Soire\u0301e',
  };
  const { rows, live } = await draw(files, {}, 200);
  const today = rows.filter(({ id }) => id.startsWith('today/'));
  expect(today).toHaveLength(201);
  expect(outline(today).at(-1)).toBe('  Show 50 more (200 of 250)');
  expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);
  expect(searchTasks(live.view, 'open', '')).toMatchObject({
    tasks: { length: 200 },
    total: 251,
  });
  expect(searchTasks(live.view, 'open', 'SOIREE').total).toBe(1);
  expect(searchTasks(live.view, 'open', 'is:soon').error).toContain('"soon"');
});

test('a view is sent as a count until it is unfolded, and then by its groups', async () => {
  const { app, live, rows } = await draw({
    'A.md': note('- [ ] One #x', '- [ ] Two #x #y'),
    '.freshlist/views.md': note(
      '# Tags',
      '```tasks',
      'group by tags',
      '```',
      '# Bad',
      '```freshlist',
      'is:soon',
      '```',
    ),
  });
  const [folded] = takeSnapshot(app, live, new Map()).lists.folded.views;
  expect([folded.size, folded.shown]).toEqual([2, undefined]);
  expect(outline(rows.filter(({ id }) => id.startsWith('blocks/')))).toEqual([
    'Tags (2)',
    '  #x (2)',
    '    One #x (A)',
    '    Two #x #y (A)',
    '  #y (1)',
    '    Two #x #y (A)',
    expect.stringMatching(/Edit query \(read \d/),
    expect.stringMatching(/^Bad .*"soon" is not a value/),
  ]);
});

test('a project opens to its tasks', async () => {
  const { rows } = await draw({
    'Projects/Shed.md': note(
      '---',
      'status: active',
      'next-action: Saw',
      `updated: ${DAY}`,
      '---',
      '- [ ] Saw',
    ),
  });
  expect(
    rows.filter(({ id, task }) => id.startsWith('projects/') && task).map(({ label }) => label),
  ).toEqual(['Saw']);
});

test('a postponed task is under its scheduled day, with its deadline', async () => {
  const { rows } = await draw({
    'Home.md': note(
      '- [ ] Tax ⏳ 2026-09-01 📅 2026-05-12',
      '- [ ] Jabs ⏳ 2026-05-16 📅 2026-05-15',
      '- [ ] Bins 📅 2026-05-15',
    ),
  });
  expect(
    outline(rows.filter(({ id }) => id.startsWith('upcoming/'))).filter(
      (line) => !/\(\d+ May\)/.test(line),
    ),
  ).toEqual([
    '  Friday (15 May · 1 task)',
    '    Bins (due · Home)',
    '  Saturday (16 May · 1 task)',
    '    Jabs (due Friday · Home)',
    '  1 Sep (1 task)',
    '    Tax (due yesterday · Home)',
  ]);
  expect(rows.filter(({ label }) => label === 'Tax')).toHaveLength(1);
});

test('Anytime says what holds a task back, and repeats neither Waiting nor older captures', async () => {
  const { rows } = await draw({
    'Daily/2026-01-01.md': note('## Captures', '- Old thought'),
    'Home.md': note(
      '- [ ] Gate',
      '- [ ] Prune 🛫 2026-10-01',
      '  - [ ] Oil the shears',
      '- [ ] Parcel #waiting',
      '  - [ ] Sign for it',
      '- [ ] Refund #waiting 🛫 2026-10-01',
    ),
    'Projects/Boat.md': note('---', 'status: paused', '---', '- [ ] Sand', '- [ ] Mast #waiting'),
  });
  const anytime = rowsOfGroup(rows, 'anytime');
  expect(outline(anytime)).toEqual([
    'Anytime (5)',
    '  Home (3)',
    '    Gate',
    '    Prune (starts 1 Oct)',
    '      Oil the shears (not started yet)',
    '  Boat (2 · paused)',
    '    Sand (project paused)',
    '    Mast #waiting (project paused · waiting for somebody)',
  ]);
  expect(anytime.filter(({ task, icon }) => task && !icon)).toMatchObject([{ label: 'Gate' }]);
  expect(rowsOfGroup(rows, 'waiting').map(({ label }) => label)).toEqual([
    'Waiting',
    'Parcel #waiting',
    'Sign for it',
    'Refund #waiting',
  ]);
  expect(outline(rowsOfGroup(rows, 'inbox'))).toEqual([
    'Inbox (0)',
    '  Older captures (1)',
    '    Old thought (note of 1 Jan)',
  ]);
});
