import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act, addTask } from '../support/actions';
import { DAY, makeVault, note, plugin, titles, TODAY } from '../support/vault';

const YESTERDAY = 'Daily/2026-05-12.md';
const LOGSEQ = { 'logseq/config.edn': '{:preferred-workflow :now}' };
const tasksPlugin = (settings) => plugin('obsidian-tasks-plugin', settings);

// `+` marks the lines that adding "New" writes.
test.each([
  [['## Heute', '- [ ] A', '+- [ ] New', '### Waiting', '- [ ] B', '- [ ] C', '## Notizen']],
  [
    [
      '## Habits',
      '- [ ] A',
      '- [ ] B',
      '## Plan',
      '- [ ] C',
      '  - [ ] D',
      '+- [ ] New',
      '',
      'Prose',
    ],
  ],
  [['## <b>Tasks</b>', '### Work', '- [ ] A', '+- [ ] New', '### Waiting', '- [ ] B']],
  [['> [!todo]', '> - [ ] A', '+> - [ ] New', '', '## Notes']],
  [['**Tasks**', '- [ ] A', '+- [ ] New', '', '**Waiting**', '- [ ] B']],
  [['**Fokus**', '+- [ ] New', '', '**Notes**'], { [YESTERDAY]: note('**Fokus**', '- [x] A') }],
  [['## Gewohnheiten', '- [ ] A', '- [ ] B', '## Heute', '- [ ] C', '+- [ ] New']],
  [['<<<<<<< HEAD', '- [ ] A', '=======', '- [ ] B', '>>>>>>> other', '+- [ ] New']],
  [
    ['## Plan', '- [ ] A', '+- [ ] New', '## Notes'],
    { 'Templates/Daily.md': note('## Plan', '- [ ] A', '## Notes') },
  ],
  [['## Next actions', '+- [ ] New', '## Notes']],
  [['## Fokus', '- [ ] ', '+- [ ] New', '## Notizen']],
  [['## 計画', '+- [ ] New', '## メモ'], { [YESTERDAY]: note('## 計画', '- [x] A') }],
  [
    ['Prose', '+', '+### 할 것', '+- [ ] New'],
    {
      [YESTERDAY]: note('### 할 것', '- [x] A'),
      'Daily/2026-05-11.md': note('### 할 것', '- [ ] B'),
    },
  ],
])('a task is added where the tasks are: %j', async (lines, files = {}) => {
  const vault = makeVault({
    ...files,
    [TODAY]: note(...lines.filter((line) => !line.startsWith('+'))),
  });
  await addTask(vault.app, 'New');
  expect(vault.read()).toBe(note(...lines.map((line) => line.replace(/^\+/, ''))));
});

test.each([
  [20, {}, ''],
  [19, {}, ` ✅ ${DAY}`],
  [20, tasksPlugin({}), ` ✅ ${DAY}`],
  [20, { '.freshlist/config.json': { doneDate: true } }, ` ✅ ${DAY}`],
  [0, { '.freshlist/config.json': { doneDate: false } }, ''],
])('beside %d undated ticks and %j, a tick adds "%s"', async (ticks, files, date) => {
  const vault = makeVault({ ...files, 'Old.md': '- [x] Done\n'.repeat(ticks), 'A.md': '- [ ] A' });
  await act(vault, 'done', 'A');
  expect([vault.read('A.md'), titles((await vault.briefing()).logbook)]).toEqual([
    `- [x] A${date}`,
    ['A'],
  ]);
});

test.each([
  [`every day until May 20, 2026 📅 ${DAY}`, 'every day until May 20, 2026 📅 2026-05-14'],
  [`every week until May 19th, 2026 📅 ${DAY}`, undefined],
  [`every month on the last day 📅 ${DAY}`, 'every month on the last day 📅 2026-05-31'],
  [`every week ⏳ 2026-05-11 📅 ${DAY}`, 'every week 📅 2026-05-20'],
])('after %s comes %s', async (fields, next) => {
  const vault = makeVault({
    ...tasksPlugin({ removeScheduledDateOnRecurrence: true }),
    'A.md': `- [ ] A 🔁 ${fields}`,
  });
  await act(vault, 'done', 'A');
  expect(/\[ \] A 🔁 (.*)/.exec(vault.read('A.md'))?.[1]).toBe(next);
});

test("a note's name schedules its tasks, and what Obsidian hides of the day is counted", async () => {
  const { today, omitted } = await makeVault({
    ...tasksPlugin({ useFilenameAsScheduledDate: true, globalFilter: '#task' }),
    '.obsidian/app.json': { userIgnoreFilters: ['Hidden/'] },
    [TODAY]: '- [ ] Swim\n',
    'Daily/2026-01-01.md': '- [ ] #task Too old\n',
    [`Calls/${DAY} Roof.md`]: '- [ ] #task Quote\n',
    'Hidden/A.md': note(`- [ ] #task Due 📅 ${DAY}`, '- [ ] #task Undated'),
  }).briefing();
  expect([titles(today), omitted.map(({ task, reason }) => `${task.title} ${reason}`)]).toEqual([
    ['#task Quote'],
    ['Swim filtered', '#task Due filtered'],
  ]);
});

test("Logseq: a heading can be a task, finishing stops its clock, and a new task has the graph's word", async () => {
  const path = 'journals/2026_05_13.md';
  const vault = makeVault({
    ...LOGSEQ,
    [path]: note('- ## NOW Oil', '  :LOGBOOK:', '  CLOCK: [2026-05-13 Wed 08:59:30]', '  :END:'),
  });
  await act(vault, 'done', 'Oil');
  await addTask(vault.app, 'Wax');
  expect(vault.read(path)).toBe(
    note(
      '- ## DONE Oil',
      '  :LOGBOOK:',
      '  CLOCK: [2026-05-13 Wed 08:59:30]--[2026-05-13 Wed 10:00:00] =>  01:00:30',
      '  :END:',
      '- LATER Wax',
    ),
  );
});

test("a board's own date trigger is read and kept, and its archive is archived", async () => {
  const board = (due) =>
    note(
      '---',
      'kanban-plugin: board',
      '---',
      '## Doing',
      `- [ ] A !{${due}}`,
      '',
      '***',
      '',
      '## Archiv',
      `- [ ] B !{${DAY}}`,
      '',
      '%% kanban:settings',
      '```',
      '{"date-trigger":"!"}',
      '```',
      '%%',
    );
  const vault = makeVault({ 'Board.md': board(DAY) });
  expect(await vault.briefing()).toMatchObject({
    today: [{ title: 'A', due: DAY }],
    omitted: [{ task: { title: 'B' }, reason: 'archived' }],
  });
  await act(vault, 'edit', 'A', { due: 'friday' });
  expect(vault.read('Board.md')).toBe(board('2026-05-15'));
});

test("iCloud's and OneDrive's copies are conflicts by their text, and not by their name alone", async () => {
  const text = note('# Day', `- [ ] A 📅 ${DAY}`, '- [ ] B');
  const [cloud, drive, own] = [' 2', '-DESKTOP-7', '-standup'].map(
    (suffix) => `Daily/${DAY}${suffix}.md`,
  );
  const vault = makeVault({
    [TODAY]: text,
    [cloud]: text,
    [drive]: `${text}- [ ] C\n`,
    [own]: `- [ ] Own 📅 ${DAY}\n`,
  });
  expect(titles((await vault.briefing()).today)).toEqual(['A', 'B', 'Own']);
  expect((await vault.problems()).map(({ path }) => path).sort()).toEqual([cloud, drive]);
});

test('a rolled-over tick counts on its own day, and a routine is done anew', async () => {
  const text = note('- [ ] Shed', '  - [x] Sweep', '- [ ] Morning', '  - [x] Stretch');
  const vault = makeVault({
    [YESTERDAY]: text,
    [TODAY]: text,
    'Templates/Daily Note.md': note('- [ ] Morning', '  - [ ] Stretch'),
  });
  expect(
    (await vault.json('logbook', '--since', 'yesterday')).days.map(({ tasks }) => titles(tasks)),
  ).toEqual([['Stretch'], ['Sweep', 'Stretch']]);
});

test('links that overlap are read once, and a glob is taken as people type it', async () => {
  const due = (title) => `- [ ] ${title} 📅 ${DAY}\n`;
  const vault = makeVault({
    '../Work/w.md': due('Outer'),
    '../Work/Acme/a.md': due('Inner'),
    'Old (2020)/a.md': due('No'),
    'Deep/Attic/a.md': due('No'),
    '.freshlist/config.json': { exclude: ['Old (2020)/**', String.raw`Deep\Attic\**`] },
  });
  for (const [link, target] of [
    ['A', 'Work/Acme'],
    ['B', 'Work'],
    ['C.md', 'Work/w.md'],
  ])
    symlinkSync(join(vault.home, target), vault.file(link));
  expect(titles((await vault.briefing()).today).sort()).toEqual(['Inner', 'Outer']);
});
