import { describe, expect, test } from 'vitest';
import { find } from '../../src/day/find';
import { upcomingDay } from '../../src/core/task';
import { act } from '../support/actions';
import { DAY, makeVault, note, plugin, titles, TODAY } from '../support/vault';

const YESTERDAY = 'Daily/2026-05-12.md';
const FRIDAY = 'Daily/2026-05-15.md';

/** The lists that are not empty, with Upcoming's tasks under their day of the month. */
async function listsIn(vault) {
  const { day, today, inbox, upcoming, anytime } = await vault.briefing();
  const lists = {
    today: titles(today).sort(),
    inbox: titles(inbox),
    upcoming: upcoming.map((task) => `${upcomingDay(task, day).slice(-2)} ${task.title}`),
  };
  return {
    ...Object.fromEntries(Object.entries(lists).filter(([, tasks]) => tasks.length > 0)),
    ...(anytime > 0 && { anytime }),
  };
}

/** A read waits for a day's note that is missing from a folder which has just changed, so each vault has one. */
const vaultOn = (day, files) =>
  makeVault({ [`Daily/${day}.md`]: '', ...files }, { now: `${day}T10:00:00Z` });

const listsOn = (day, files) => listsIn(vaultOn(day, files));

describe("a later day's note", () => {
  test.each([
    ['- [ ] T', { upcoming: ['15 T'] }],
    ['- [ ] T 📅 2026-05-14', { upcoming: ['14 T'] }],
    ['- [ ] T 📅 2026-09-01', { upcoming: ['15 T'] }],
    ['- [ ] T ⏳ 2026-05-18', { upcoming: ['18 T'] }],
    ['- [ ] T 🛫 2026-05-17', { upcoming: ['17 T'] }],
    ['- [ ] T ⏳ 2026-09-01', { anytime: 1 }],
    [`- [ ] T 📅 ${DAY}`, { today: ['T'] }],
    ['- [/] T', { today: ['T'] }],
    ['- [ ] T #someday', { anytime: 1 }],
    ['- [x] T\n- [>] U\n- [i] V\n## End-of-Day Check\n- [ ] W', {}],
    ['- [i] Remark\n  - [ ] T', { upcoming: ['15 T'] }],
    ['## Captures\n- Idea\n- [ ] T', { upcoming: ['15 T'], anytime: 1 }],
  ])('with %j', async (text, expected) => {
    expect(await listsOn(DAY, { [FRIDAY]: text })).toEqual(expected);
  });

  test("has no habits, leaves today's copy in Today, and is in Anytime past a week", async () => {
    expect(
      await listsOn(DAY, {
        '.freshlist/config.json': { dailyTemplate: 'Forms/Day' },
        'Forms/Day.md': '- [ ] Walk',
        [TODAY]: '- [ ] Practise',
        [FRIDAY]: note('- [ ] Walk', '- [ ] Practise'),
        'Daily/2026-05-20.md': '- [ ] Last',
        'Daily/2026-05-21.md': '- [ ] Beyond',
      }),
    ).toEqual({ today: ['Practise'], upcoming: ['15 Practise', '20 Last'], anytime: 1 });
  });

  test('is found as upcoming, with its day', async () => {
    const { app } = vaultOn(DAY, { [TODAY]: '- [ ] Now', [FRIDAY]: '- [ ] T' });
    const { tasks } = await find(app, 'is:upcoming', { limit: 9 });
    expect(tasks).toMatchObject([{ title: 'T', comesUpOn: '2026-05-15' }]);
  });

  test('may be a section of a journal', async () => {
    const days = ['11', '12', '13', '15'].map((day) => `## 2026-05-${day}\n- [x] Done`);
    expect(await listsIn(makeVault({ 'Journal.md': note(...days, '- [ ] T') }))).toEqual({
      upcoming: ['15 T'],
    });
  });

  test.each([
    ['today', { today: ['Step', 'T'] }],
    ['tomorrow', { upcoming: ['14 T', '14 Step'] }],
    ['2026-05-19', { upcoming: ['19 T', '19 Step'] }],
    ['someday', { anytime: 2 }],
  ])('gives a family up when it is postponed to %s', async (when, expected) => {
    const vault = vaultOn(DAY, { [FRIDAY]: note('- [ ] T', '  - [ ] Step') });
    await act(vault, 'postpone', 'T', { when });
    expect(await listsIn(vault)).toEqual(expected);
  });
});

describe.each([
  ['Inbox.md', []],
  [YESTERDAY, ['## Captures']],
])('a capture in %s', (path, heading) => {
  const family = ['- Trip', '  - A detail', '  - [ ] Hotel', '    - [ ] Deposit', '- Other'];
  const all = ['Trip', 'Hotel', 'Deposit'];
  const inToday = { today: all.toSorted(), inbox: ['Other'] };

  test.each([
    ['postpone', { when: 'today' }, inToday],
    ['start', {}, inToday],
    ['edit', { due: DAY }, inToday],
    ['move', { target: 'today' }, inToday],
    ['postpone', { when: 'friday' }, { inbox: ['Other'], upcoming: all.map((t) => `15 ${t}`) }],
    ['done', {}, { inbox: ['Hotel', 'Deposit', 'Other'] }],
    ['cancel', {}, { inbox: ['Other'] }],
    ['edit', { title: 'Tour' }, { inbox: ['Tour', 'Hotel', 'Deposit', 'Other'] }],
  ])('and its sub-tasks, after %s %j', async (action, values, expected) => {
    const vault = vaultOn(DAY, { [path]: note(...heading, ...family).replaceAll('\n', '\r\n') });
    expect(await listsIn(vault)).toEqual({ inbox: [...all, 'Other'] });
    await act(vault, action, 'Trip', values);
    expect(await listsIn(vault)).toEqual(expected);
  });

  test('brings its sub-tasks back on its day, however late, except one with its own date', async () => {
    const text = note(...heading, '- [ ] P ⏳ 2026-06-10', '  - [ ] A', '  - [ ] B ⏳ 2026-06-11');
    expect(await listsOn('2026-06-10', { [path]: text })).toEqual({
      today: ['A', 'P'],
      upcoming: ['11 B'],
    });
  });
});

test.each([
  ['today', { today: ['Step', 'Trip'], upcoming: ['19 Step'] }],
  ['friday', { upcoming: ['15 Trip', '19 Step'] }],
])('a dated sub-task leaves the Inbox when its parent goes to %s', async (when, expected) => {
  const vault = vaultOn(DAY, { 'Inbox.md': note('- Trip', '  - [ ] Step 📅 2026-05-19') });
  await act(vault, 'postpone', 'Trip', { when });
  expect(await listsIn(vault)).toEqual(expected);
});

test('starting an old capture brings it into Today', async () => {
  const vault = vaultOn(DAY, {
    'Daily/2026-01-05.md': note('## Captures', '- Trip', '  - [ ] Hotel'),
  });
  await act(vault, 'start', 'Hotel');
  expect(await listsIn(vault)).toEqual({ today: ['Hotel'], anytime: 1 });
});

describe('a repeating task with no date', () => {
  const open = (rule) => `- [ ] Water 🔁 ${rule}`;
  const pair = (rule) => note(open(rule), `- [x] Water 🔁 ${rule} ✅ ${DAY}`);

  test.each([
    [TODAY, {}],
    [YESTERDAY, {}],
    [YESTERDAY, { '.freshlist/config.json': { doneDate: false } }],
    [TODAY, plugin('obsidian-tasks-plugin', { recurrenceOnNextLine: true })],
  ])('waits for its next day once it is finished in %s, with %j', async (path, files) => {
    const vault = vaultOn(DAY, { ...files, [path]: note(open('every week on Monday')) });
    expect(await listsIn(vault)).toEqual({ today: ['Water'] });
    await act(vault, 'done', 'Water');
    expect(await listsIn(vault)).toEqual({ upcoming: ['18 Water'] });
  });

  test.each([
    ['every day', '2026-05-14', { today: ['Water'] }],
    ['every 3 days when done', '2026-05-15', { upcoming: ['16 Water'] }],
    ['every month', '2026-05-25', { anytime: 1 }],
    ['every month', '2026-06-13', { today: ['Water'] }],
    ['every month', '2026-06-15', { today: ['Water'] }],
    ['now and then', DAY, { today: ['Water'] }],
  ])('%s, on %s', async (rule, day, expected) => {
    expect(await listsOn(day, { [TODAY]: pair(rule) })).toEqual(expected);
  });

  test('still waits after it is rolled over', async () => {
    const files = { [TODAY]: pair('every week'), [FRIDAY]: open('every week') };
    expect(await listsOn('2026-05-15', files)).toEqual({ upcoming: ['20 Water'] });
  });

  test('does not hold back a namesake, and is not offered from another note', async () => {
    const [twin, text] = [open('every week'), pair('every week')];
    const vault = vaultOn(DAY, {
      [TODAY]: note('## Hall', twin, text, '## Porch', twin),
      'Home.md': text,
    });
    const { today, omitted, fallback } = await vault.briefing();
    expect([today.map(({ line }) => line), fallback]).toEqual([[2, 7], []]);
    expect(omitted).toMatchObject([{ reason: 'not-started', task: { line: 3 } }]);
  });
});
