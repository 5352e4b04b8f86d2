import { expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { find } from '../../src/day/find';
import { review } from '../../src/day/review';
import { select } from '../../src/day/select';
import { parseFilter } from '../../src/query';
import { printBriefing } from '../../src/terminal/print';
import { act, addTask } from '../support/actions';
import { DAY, TODAY, makeVault, note, plugin, titles } from '../support/vault';

const YESTERDAY = 'Daily/2026-05-12.md';
const reasons = ({ omitted }) => omitted.map(({ task, reason }) => `${task.title}: ${reason}`);

test('a box is only an icon unless its symbol, a date or a setting makes it a task', async () => {
  const briefing = await makeVault({
    ...plugin('obsidian-tasks-plugin', {
      statusSettings: { customStatuses: [{ symbol: 'n', type: 'TODO' }, { symbol: 'u' }] },
    }),
    [TODAY]: note(
      '- [i] Remark',
      '- [🔥] Fire',
      '- [w] Tagged #waiting',
      '- [!] Urgent',
      '- [？] Wide',
      '- [\u00a0] No-break',
      '- [n] Defined',
      '- [u] Untyped',
      '- [b] Dated 📅 2026-06-01',
      '- [b] Misdated 📅 2026-02-30',
    ),
  }).briefing();
  expect(titles(briefing.today)).toEqual([
    'Urgent',
    'Wide',
    'No-break',
    'Defined',
    'Untyped',
    'Dated',
    expect.stringContaining('Misdated'),
  ]);
  expect(reasons(briefing)).toEqual(['Remark: marker', 'Fire: marker', 'Tagged #waiting: marker']);
});

test('an icon bullet is work nowhere, and is still found', async () => {
  const vault = makeVault({
    ...plugin('obsidian-tasks-plugin', { useFilenameAsScheduledDate: true }),
    '.obsidian/daily-notes.json': { folder: 'Daily' },
    [TODAY]: note('## Captures', '- [I] Captured', '## End-of-Day Check', '- [i] Hint'),
    'Daily/2026-01-01.md': note('- [p] Old'),
    'Inbox.md': note('- [b] Bookmark'),
    'Meetings/2026-05-01 Board.md': note('- [*] Past'),
    'Meetings/2026-05-14 Board.md': note('- [*] Coming'),
    'Projects/Shed.md': note('---', 'status: active', `updated: ${DAY}`, '---', '- [c] Costly'),
  });
  const all = ['Bookmark', 'Captured', 'Coming', 'Costly', 'Hint', 'Old', 'Past'];
  expect(await vault.briefing()).toMatchObject({
    today: [],
    inbox: [],
    upcoming: [],
    fallback: [],
    anytime: 0,
    tooOld: 0,
  });
  expect((await select(vault.app, 5, parseFilter('Costly', DAY))).suggestions).toEqual([]);
  const { projects, endOfDayChecks, week } = await review(vault.app, { week: true });
  expect(projects[0].drift.map(({ kind }) => kind)).toEqual(['no-next-action']);
  expect([endOfDayChecks, week.aged]).toEqual([[], []]);
  for (const { tasks } of [await find(vault.app, '', { limit: 50 }), await allTasks(vault.app)])
    expect(titles(tasks.filter(({ marker }) => marker)).sort()).toEqual(all);
});

test('an icon bullet hides no task: one below it, one in its words, or one with its 🆔', async () => {
  const briefing = await makeVault({
    '.obsidian/daily-notes.json': { folder: 'Daily', template: 'Templates/Day' },
    'Templates/Day.md': note('- [i] Stretch'),
    [YESTERDAY]: note('- [ ] Call Sam', '- [ ] Stretch', '- [I] Promoted'),
    [TODAY]: note(
      '- [i] Call Sam',
      '- [ ] Promoted',
      '- [I] Idea 🆔 a',
      '\t- [ ] Step',
      '- [-] Dropped',
      '\t- [i] Between',
      '\t\t- [ ] Orphan',
    ),
    'Area.md': note('- [ ] Twin 🆔 a'),
  }).briefing();
  expect(titles(briefing.today).sort()).toEqual(['Call Sam', 'Promoted', 'Step', 'Stretch']);
  expect(reasons(briefing)).toContain('Orphan: cancelled-parent');
  expect(briefing.anytime).toBe(1);
});

test.each([
  ['start', {}, '- [/] Paint'],
  ['postpone', { when: 'today' }, `- [I] Paint ⏳ ${DAY}`],
  ['wait', {}, '- [ ] Paint #waiting'],
])('%s makes a task of an icon bullet', async (name, inputs, line) => {
  const vault = makeVault({ [TODAY]: note('- [I] Paint') });
  const { task } = await act(vault, name, 'Paint', inputs);
  expect([vault.read(), task.marker]).toEqual([note(line), undefined]);
});

test('an icon bullet can be finished, and reopening restores its icon', async () => {
  const vault = makeVault({ [TODAY]: note('- [I] Paint') });
  await act(vault, 'done', 'Paint');
  expect(titles((await vault.briefing()).logbook)).toEqual(['Paint']);
  await act(vault, 'reopen', 'Paint');
  expect(vault.read()).toBe(note('- [I] Paint'));
});

test('a new task goes beside the tasks, however many icon bullets there are', async () => {
  const remarks = ['## Thoughts', '- [i] One', '- [i] Two'];
  const vault = makeVault({ [TODAY]: note('## Plan', '- [ ] Oil', ...remarks) });
  await addTask(vault.app, 'Sand');
  expect(vault.read()).toBe(note('## Plan', '- [ ] Oil', '- [ ] Sand', ...remarks));
});

test('the terminal counts icon bullets in one line', async () => {
  const remarks = Array.from({ length: 300 }, (_, index) => `- [i] Remark ${index}`);
  const vault = makeVault({ [YESTERDAY]: note(...remarks), [TODAY]: note(...remarks) });
  const text = printBriefing(await vault.briefing(), vault.app.clock()).join('\n');
  expect(text).toContain('300 bullets with an icon');
  expect(text).toContain('Nothing is open');
  expect(text).not.toContain('Remark');
});

test('a legend of boxes is not work, and a list that repeats its boxes is', async () => {
  const boxes = (symbols, word) => [...symbols].map((each) => `- [${each}] ${word} ${each}`);
  const vault = makeVault({
    'Theme.md': note('- [ ] Pick a theme', ...boxes('/x->!ipb', 'Sample'), '- [/] Try it out'),
    'Work.md': note(...boxes('x-i/xipb', 'Real')),
    'Apart.md': note(...boxes('/x->', 'First'), '', 'Remarks', '', ...boxes('!ipb', 'Second')),
    'Inbox.md': note(...boxes('/x->!ipb', 'Caught')),
  });
  const briefing = await vault.briefing();
  expect(titles(briefing.today)).toEqual(['First /', 'Caught /', 'Try it out', 'Real /']);
  expect(titles(briefing.inbox)).toEqual(['Caught !']);
  expect(reasons(briefing).filter((each) => each.startsWith('Sample'))).toEqual([
    'Sample /: marker',
  ]);
  expect(briefing.anytime).toBe(3);
});
