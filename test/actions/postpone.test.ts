import { describe, expect, test } from 'vitest';
import { readAll } from '../../src/day/read';
import { review, selectWeek } from '../../src/day/review';
import { select } from '../../src/day/select';
import { parseFilter } from '../../src/query';
import { printBriefing } from '../../src/terminal/print';
import { act } from '../support/actions';
import { DAY, makeVault, note, plugin, titles, TODAY } from '../support/vault';

const LOGSEQ = { 'logseq/config.edn': '{}' };
const DATAVIEW = plugin('obsidian-tasks-plugin', { taskFormat: 'dataview' });
const FRIDAY = '2026-05-15';

test.each([
  [`- [ ] Tax 📅 ${DAY}`, `- [ ] Tax ⏳ ${FRIDAY} 📅 ${DAY}`],
  [`- [/] Tax 📅 ${DAY}`, `- [/] Tax ⏳ ${FRIDAY} 📅 ${DAY}`],
  [`- [ ] Tax [due:: ${DAY}]`, `- [ ] Tax [due:: ${DAY}] ⏳ ${FRIDAY}`],
  [`- [ ] Tax [due:: ${DAY}]`, `- [ ] Tax  [scheduled:: ${FRIDAY}] [due:: ${DAY}]`, DATAVIEW],
  [`- [ ] Tax 📅 ${DAY} @{2026-05-01}`, `- [ ] Tax 📅 ${DAY} @{${FRIDAY}} ⏳ ${FRIDAY}`],
  [
    `- TODO Tax\n  DEADLINE: <${DAY} Wed>`,
    `- TODO Tax\n  SCHEDULED: <${FRIDAY} Fri>\n  DEADLINE: <${DAY} Wed>`,
    LOGSEQ,
  ],
])('%j keeps its deadline, and leaves Today until its day', async (before, after, files = {}) => {
  const vault = makeVault({ ...files, 'A.md': note(before) });
  const change = await act(vault, 'postpone', 'Tax', { when: 'friday' });
  expect(vault.read('A.md')).toBe(note(after));
  expect(change.notices).toEqual([`“Tax” is scheduled for after its deadline, ${DAY}.`]);
  expect(change.passedDeadlines).toEqual({ day: FRIDAY, ids: [change.task.id] });
  expect(await vault.briefing()).toMatchObject({
    today: [],
    next: [],
    fallback: [],
    anytime: 0,
    upcoming: [{ title: 'Tax', due: DAY, scheduled: FRIDAY }],
    omitted: [{ reason: 'not-started', because: 'planned for Friday' }],
  });
  const onFriday = vault.open({}, { now: Date.parse(`${FRIDAY}T10:00:00Z`) });
  expect(titles((await review(onFriday)).open)).toEqual(['Tax']);
});

test('a postponed task is not suggested, reviewed or aged, and takes its sub-tasks with it', async () => {
  const vault = makeVault({
    [TODAY]: note('- [ ] Tax #home 📅 2026-01-05', '  - [ ] Find the receipts'),
  });
  await act(vault, 'postpone', 'Tax #home', { when: '2026-09-01' });
  expect(await review(vault.app)).toMatchObject({ open: [], tomorrow: [] });
  expect(selectWeek(await readAll(vault.app)).aged).toEqual([]);
  expect((await select(vault.app, 3, parseFilter('#home', DAY))).suggestions).toEqual([]);
});

test('Upcoming holds a far day only while the deadline is past or near, in the order of the days', async () => {
  const vault = makeVault({
    'A.md': note(
      '- [ ] Past ⏳ 2026-09-01 📅 2026-01-05',
      '- [ ] Near ⏳ 2026-08-01 📅 2026-05-20',
      '- [ ] Far ⏳ 2026-08-01 📅 2026-05-21',
      '- [ ] Undated ⏳ 2026-08-01',
      '- [ ] Plain 📅 2026-05-19',
    ),
  });
  const briefing = await vault.briefing();
  expect([titles(briefing.upcoming), briefing.anytime]).toEqual([['Plain', 'Near', 'Past'], 2]);
  expect(printBriefing(briefing, vault.app.clock()).join('\n')).toMatch(
    /Past {2}planned for 1 Sep · due 5 Jan/,
  );
});

test('each task of a batch whose deadline is passed is named, and no other', async () => {
  const vault = makeVault({
    'A.md': note(`- [ ] A 📅 ${DAY}`, `- [ ] B 📅 ${FRIDAY}`, '- [ ] C 📅 2026-05-14', '- [ ] D'),
  });
  const { notices, passedDeadlines, tasks } = await act(vault, 'postpone', ['A', 'B', 'C', 'D'], {
    when: 'friday',
  });
  expect(notices).toEqual(['“A” and “C” are scheduled for after their deadlines.']);
  expect(passedDeadlines.ids).toEqual([tasks[0].id, tasks[2].id]);
});

test.each([
  ['edit', { scheduled: 'friday' }, 1],
  ['edit', { scheduled: 'friday', due: 'friday' }, 0],
  ['postpone', { when: 'today' }, 0],
])('%s with %j passes %i deadlines', async (action, values, passed) => {
  const vault = makeVault({ 'A.md': note('- [ ] A 📅 2026-05-01') });
  expect((await act(vault, action, 'A', values)).notices).toHaveLength(passed);
});

test('braces that hold no day are left alone', async () => {
  const vault = makeVault({ 'A.md': note('- [ ] Rebase @{upstream}') });
  await act(vault, 'postpone', 'Rebase', { when: 'friday' });
  expect(vault.read('A.md')).toBe(note(`- [ ] Rebase @{upstream} ⏳ ${FRIDAY}`));
});

describe('the next instance', () => {
  const stamps = (scheduled, due) =>
    ['- TODO Bins', scheduled && `  SCHEDULED: <${scheduled}>`, `  DEADLINE: <${due}>`]
      .filter(Boolean)
      .join('\n');

  test.each([
    [`- [ ] Bins 🔁 every week ⏳ ${FRIDAY} 📅 ${DAY}`, '- [ ] Bins 🔁 every week 📅 2026-05-20'],
    [
      `- [ ] Bins 🔁 every week ⏳ ${DAY} 📅 ${DAY}`,
      '- [ ] Bins 🔁 every week ⏳ 2026-05-20 📅 2026-05-20',
    ],
    [stamps(`${FRIDAY} Fri`, `${DAY} Wed +1w`), stamps('', '2026-05-20 Wed +1w')],
    [stamps(`${FRIDAY} Fri +1w`, `${DAY} Wed +1w`), stamps('', '2026-05-20 Wed +1w')],
    // Here the scheduled date is all that repeats.
    [stamps(`${FRIDAY} Fri +1w`, `${DAY} Wed`), stamps('2026-05-22 Fri +1w', `${DAY} Wed`)],
  ])('of %j', async (before, next) => {
    const vault = makeVault({ ...LOGSEQ, 'A.md': note(before) });
    await act(vault, 'done', 'Bins');
    expect(vault.read('A.md').slice(0, next.length + 1)).toBe(note(next));
  });
});

test('in a batch, a side effect names the tasks that it befell', async () => {
  const weekly = ['A', 'B', 'C', 'D', 'E'];
  const vault = makeVault({
    'Home.md': note(
      '- [ ] Plain',
      ...weekly.map((title) => `- [ ] ${title} 🔁 every week ⏳ 2026-05-13`),
    ),
  });
  const noticesFor = async (chosen, when) =>
    (await act(vault, 'postpone', chosen, { when })).notices;
  const moves = 'It recurs, so the series moves with it.';
  expect(await noticesFor('A', '2026-05-14')).toEqual([moves]);
  expect(await noticesFor(['Plain', 'A'], '2026-05-15')).toEqual([`“A”: ${moves}`]);
  expect(await noticesFor(weekly, '2026-05-16')).toEqual([
    '“A”, “B”, “C” and 2 more recur, so each series moves with its task.',
  ]);
});

test('lines that share an id come up once on the day that they were postponed to', async () => {
  const line = note('- [ ] Pay 🆔 p 📅 2026-05-13');
  const vault = makeVault({ 'Home.md': line, 'Work.md': line });
  await act(vault, 'postpone', 'Pay', { when: '2026-06-20' });
  expect((await vault.briefing()).upcoming).toMatchObject([
    { title: 'Pay', scheduled: '2026-06-20' },
  ]);
});
