import { expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { perform } from '../../src/changes/perform';
import { review } from '../../src/day/review';
import { select } from '../../src/day/select';
import { readTypedTask } from '../../src/editor/commands/typed-task';
import { parseWhen } from '../../src/core/when';
import { parsePastDay } from '../../src/query/filter/days';
import { act } from '../support/actions';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

test('what is set aside is left out with its sub-tasks, and says what decided', async () => {
  const vault = makeVault({
    [TODAY]: note(
      '- [ ] Quote #waiting',
      '  - [x] Asked',
      '    - [ ] Compare',
      `  - [ ] Chase 📅 ${DAY}`,
      '- [ ] Shed ⏳ 2026-05-15',
      '  - [ ] Sweep',
      '- [ ] Tile ⛔ a',
      '- [-] Party',
      '  - [ ] Cake',
      '- [ ] Dutch #someday',
    ),
    'Home.md': note('- [/] Plaster 🆔 a'),
    'Daily/2026-01-05.md': note('- [/] Long ago'),
    'Projects/Boat/_project.md': note('---', 'status: paused', '---'),
    'Projects/Boat/Jobs.md': note('- [ ] Varnish 📅 2026-05-01', '- [ ] Launch 📅 2026-05-15'),
  });
  const { today, upcoming, omitted } = await vault.briefing();
  expect([titles(today), titles(upcoming)]).toEqual([['Chase', 'Plaster'], ['Shed']]);
  expect(
    omitted.map(({ task, reason, because }) =>
      [task.title, reason, because].filter(Boolean).join(' / '),
    ),
  ).toEqual([
    'Quote #waiting / waiting',
    'Compare / waiting / under “Quote #waiting”',
    'Shed / not-started / planned for Friday',
    'Sweep / not-started / under “Shed”',
    'Tile / blocked / waits for “Plaster”',
    'Cake / cancelled-parent / under “Party”',
    'Dutch #someday / someday',
    'Varnish / inactive-project / Boat is paused',
  ]);

  vault.write({ 'Projects/Boat/_project.md': note('---', 'status: active', '---') });
  expect(titles((await vault.briefing()).today)).toContain('Varnish');
});

test("Today has the note's order and then the scores', and Next up one task of a family", async () => {
  const vault = makeVault({
    [TODAY]: note('- [ ] Low 🔽', '- [ ] Trip', '  - [ ] Tickets', '  - [ ] Hotel'),
    'A.md': note('- [ ] Forgotten ⏳ 2025-01-01 📅 2025-02-01', '- [ ] Late 📅 2026-05-01'),
    'Daily/2026-05-12.md': note('- [ ] Carried'),
  });
  const { today, next } = await vault.briefing();
  expect(titles(today)).toEqual([
    'Low',
    'Trip',
    'Tickets',
    'Hotel',
    'Late',
    'Carried',
    'Forgotten',
  ]);
  expect(next.map(({ task, parent, score }) => [task.title, parent, score])).toEqual([
    ['Late', undefined, 13.95],
    ['Tickets', 'Trip', 5.95],
    ['Carried', undefined, 4.95],
  ]);
  expect(
    (await select(vault.app, 9)).suggestions.find(({ task }) => task.title === 'Forgotten').score,
  ).toBe(4.35);
});

test("a family, or a note's captures, gets a second suggestion only if nothing else wants it", async () => {
  const vault = makeVault({
    [TODAY]: note('- [ ] Trip', '  - [ ] Tickets', '  - [ ] Hotel'),
    'Daily/2026-05-12.md': note('- [ ] Carried'),
    'Inbox.md': note('- Kites', '- Bees', '- [ ] Post the form'),
  });
  const listTitles = (suggestions) => suggestions.map(({ task }) => task.title).join(', ');
  const suggest = async (limit) => listTitles((await select(vault.app, limit)).suggestions);
  expect(listTitles((await vault.briefing()).next)).toBe('Tickets, Carried, Kites');
  expect(await suggest(4)).toBe('Tickets, Carried, Kites, Post the form');
  expect(await suggest(9)).toBe('Trip, Tickets, Hotel, Carried, Kites, Bees, Post the form');
});

test('the week has what was done, and what no day brings up', async () => {
  const vault = makeVault({
    'Daily/2026-04-01.md': note('- [ ] Aged', '- [ ] Reply #waiting'),
    'A.md': note(
      '- [x] In ✅ 2026-05-07',
      '- [x] Out ✅ 2026-05-06',
      '- [-] Dropped ❌ 2026-05-12',
      '- [ ] Old 📅 2026-01-01',
      '- [ ] Dutch #someday 🆔 d',
    ),
    'B.md': note('- [ ] Dutch #someday 🆔 d'),
  });
  const { from, to, ...lists } = (await review(vault.app, { week: true })).week;
  expect([from, to, ...Object.values(lists).map(titles)]).toEqual([
    '2026-05-07',
    DAY,
    ['In'],
    ['Reply #waiting'],
    ['Dutch #someday'],
    ['Old', 'Aged'],
  ]);
  expect((await review(vault.app)).week).toBeUndefined();
});

test.each(
  Object.entries({
    'Call Sam friday #home !high': {
      text: 'Call Sam #home',
      scheduled: '2026-05-15',
      priority: 'high',
    },
    'File tax tomorrow by 20 May': { text: 'File tax', scheduled: '2026-05-14', due: '2026-05-20' },
    'Renew in 2 weeks': { text: 'Renew', scheduled: '2026-05-27' },
    'Call Sam, friday': { text: 'Call Sam', scheduled: '2026-05-15' },
    'Check in tomorrow': { text: 'Check in', scheduled: '2026-05-14' },
    'Pay the fee due by friday': { text: 'Pay the fee', due: '2026-05-15' },
    'Water plants every monday #home': { text: 'Water plants #home', repeat: 'every monday' },
    'Pay rent every month on the 1st': { text: 'Pay rent', repeat: 'every month on the 1st' },
    'Run every Tuesday and Friday': { text: 'Run', repeat: 'every Tuesday and Friday' },
    'Back up every 2 weeks friday': {
      text: 'Back up',
      repeat: 'every 2 weeks',
      scheduled: '2026-05-15',
    },
    'Prepare slides for friday': { text: 'Prepare slides for friday' },
    'Prepare slides for monday tomorrow': {
      text: 'Prepare slides for monday',
      scheduled: '2026-05-14',
    },
    'Mow every other monday': { text: 'Mow every other monday' },
    'Write a test for every day': { text: 'Write a test for every day' },
    'Report on the end of next week': { text: 'Report on the end of next week' },
    'Book the Friday table': { text: 'Book the Friday table' },
    'Sit in the sun': { text: 'Sit in the sun' },
    'Print in 3d': { text: 'Print in 3d' },
    'Undo yesterday': { text: 'Undo yesterday' },
    tomorrow: { text: 'tomorrow' },
  }),
)('typing %j', (line, expected) => expect(readTypedTask(line, DAY)).toEqual(expected));

test.each([
  ['13 may', DAY, DAY],
  ['May 12th', '2027-05-12', '2026-05-12'],
  ['2nd of June', '2026-06-02', '2025-06-02'],
  ['sept 1, 2030', '2030-09-01', '2030-09-01'],
  ['may', undefined, undefined],
  ['30 feb', undefined, undefined],
])('%j looks ahead to %s, and back to %s', (phrase, ahead, back) =>
  expect([parseWhen(phrase, DAY), parsePastDay(phrase, DAY)]).toEqual([ahead, back]),
);

test('setting a rolled-over parent aside brings back no earlier sub-task', async () => {
  const text = note('- [ ] Trip', '  - [ ] Hotel');
  const vault = makeVault({ 'Daily/2026-05-12.md': text, [TODAY]: text });
  await act(vault, 'wait', 'Trip');
  expect((await vault.briefing()).today).toEqual([]);
});

test.each([
  [
    'start',
    {},
    { 'Projects/P.md': note('---', 'status: paused', '---', '- [ ] A') },
    /inactive project.*out of Today/,
  ],
  [
    'postpone',
    { when: 'today' },
    { 'N.md': note('- [ ] A ⛔ b', '- [ ] B 🆔 b') },
    /blocked.*out of Today/,
  ],
  [
    'move',
    { target: 'today' },
    { 'N.md': note('- [ ] A 🛫 2027-01-01') },
    /not started.*out of Today/,
  ],
  [
    'move',
    { target: 'x/B.md' },
    { 'N.md': note('- [ ] A', '  - see[^1] [it](./C.md)') },
    /footnotes stay in N.md/,
  ],
  [
    'move',
    { target: 'B.md' },
    { 'Daily/2026-05-12.md': note('- [ ] A', '  - [ ] Kid'), [TODAY]: note('- [ ] A') },
    /Sub-tasks.*stay/,
  ],
  [
    'edit',
    { scheduled: 'none' },
    { 'logseq/config.edn': '{}', 'N.md': note('- TODO A', '  SCHEDULED: <2026-05-13 Wed .+1w>') },
    /no longer repeats/,
  ],
])('%s %j says what the user would not expect', async (action, values, files, notice) => {
  const vault = makeVault(files);
  const [{ id }] = [...(await vault.briefing()).today, ...(await allTasks(vault.app)).tasks].filter(
    ({ title }) => title === 'A',
  );
  expect((await perform(vault.app, { action, ids: id, values })).notices.join(' ')).toMatch(notice);
});
