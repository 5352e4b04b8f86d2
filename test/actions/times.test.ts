import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ACTION_TOOLS } from '../../src/agents/mcp/action-tools';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { allTasks, briefing } from '../../src/day/briefing';
import { readTypedTask } from '../../src/editor/commands/typed-task';
import { act } from '../support/actions';
import { DAY, makeVault, note, plugin, TODAY } from '../support/vault';

const [BEFORE, NEXT, LATER] = ['2026-05-12', '2026-05-14', '2026-05-20'];
const [DAILY, OTHER] = [TODAY, 'N.md'];
const BOARD = '---\nkanban-plugin: basic\n---\n## To do\n';
const LEFT_OVER = /has passed, so it is scheduled for today/;
const stamp = (rest = '', label = 'SCHEDULED') => `\n  ${label}: <${DAY} Wed${rest}>`;

/** Runs an action on the only task of a note, and checks that undo restores the note. */
async function change(path: string, text: string, action: string, values = {}, files = {}) {
  const logseq = /^- TODO/.test(text) && { 'logseq/config.edn': '{}' };
  const home = logseq && path === DAILY ? 'journals/2026_05_13.md' : path;
  const vault = makeVault({ [home]: `${text}\n`, ...logseq, ...files });
  const [before] = (await allTasks(vault.app)).tasks;
  const answer = await perform(vault.app, { action, ids: before.id, values });
  const written = vault.read(answer.task.path).trimEnd();
  if (answer.changed) await undo(vault.app, answer.receipt);
  expect(vault.read(home)).toBe(`${text}\n`);
  return { before, after: answer.task, written, notices: answer.notices.join(' ') };
}

test.each([
  [DAILY, 'Lab ^a', '14:00-15:00', '14:00 - 15:00 Lab ^a'],
  [DAILY, 'Lab', '3pm', '15:00 Lab'],
  [DAILY, '14:00 - 15:00 Lab ^a', 'none', 'Lab ^a'],
  [DAILY, '9am Lab', '14:30-16:00', '2:30pm - 4pm Lab'],
  [DAILY, '9:00 AM–10:00 AM Lab', '12:00-13:00', '12:00 PM–1:00 PM Lab'],
  [DAILY, '**6:00-7:00** Lab', '08:00-09:30', '**8:00-9:30** Lab'],
  [DAILY, '6:00 - 7:00 Lab', '11:00-02:00', '11:00 - 02:00 Lab'],
  [DAILY, '09.00 - 10.30 Lab', '14:00-15:00', '14.00 - 15.00 Lab'],
  [DAILY, '09.00 - 10.30 Lab', '14:00', '14:00 Lab', /Its end, 10:30, was cleared/],
  [DAILY, '#work [09:00] Lab', '23:00-24:00', '#work [23:00 - 24:00] Lab'],
  [DAILY, 'PM sync', '09:00', '09:00: PM sync'],
  [OTHER, 'Lab', '14:00', `14:00 Lab ⏳ ${DAY}`, /no day, so it is scheduled for today/],
  [DAILY, '22:00 - 23:30 Lab', '23:00', '23:00 Lab', /To keep its length, give 23:00-00:30/],
  [DAILY, 'Lab', 'noon-1pm', '12:00 - 13:00 Lab'],
  [DAILY, `Lab 📅 ${LATER}`, '17:00', `17:00 Lab 📅 ${LATER}`, /not on its deadline/],
  [OTHER, 'Lab #someday', '14:00', `14:00 Lab #someday ⏳ ${DAY}`, /stays out of Today/],
  [OTHER, `Lab ⏳ ${BEFORE}`, '14:00', `14:00 Lab ⏳ ${DAY}`, LEFT_OVER],
  [OTHER, `Lab 📅 ${BEFORE}`, '14:00', `14:00 Lab ⏳ ${DAY} 📅 ${BEFORE}`, LEFT_OVER],
  [OTHER, `Lab (@${BEFORE} 09:00)`, '14:00', `Lab (@${DAY} 14:00)`, LEFT_OVER],
  [`Daily/${BEFORE}.md`, '9am Lab', '14:00', `2pm Lab ⏳ ${DAY}`, LEFT_OVER],
  [OTHER, `Lab ⏳ ${BEFORE}`, '23:00-17:00', `23:00 - 17:00 Lab ⏳ ${BEFORE}`, /That time is on/],
  [OTHER, `Lab 📅 ${BEFORE} 18:30`, '19:00', `Lab 📅 ${BEFORE} 19:00`, /was 18:30/],
  [
    OTHER,
    `Lab 🔁 every week ⏳ ${BEFORE}`,
    '14:00',
    `14:00 Lab 🔁 every week ⏳ ${BEFORE}`,
    /which has passed/,
  ],
  [OTHER, `Lab ⏳ ${NEXT} 09:00`, '14:00', `Lab ⏳ ${NEXT} 14:00`],
  [OTHER, `Lab ⏳ ${NEXT} 09:00 ^a`, 'none', `Lab ⏳ ${NEXT} ^a`],
  [OTHER, `Lab [scheduled:: ${DAY}T09:00]`, '14:00', `Lab [scheduled:: ${DAY}T14:00]`],
  [OTHER, `Lab (@${DAY} 09:00)`, '14:00', `Lab (@${DAY} 14:00)`],
  [OTHER, `Lab (@[[${DAY}]])`, '14:00', `Lab (@[[${DAY}]] 14:00)`],
  [OTHER, `Lab (@${DAY} 09:00)`, '14:00-15:00', `14:00 - 15:00 Lab (@${DAY} 14:00)`],
  [OTHER, `09:00 - 10:00 Lab (@${DAY} 09:00)`, 'none', `Lab (@${DAY})`],
  [DAILY, `09:00 Lab ⏰ ${DAY} 08:50`, '14:00', `14:00 Lab ⏰ ${DAY} 08:50`],
  [OTHER, `Lab ⏰ ${DAY} 09:00 📅 ${DAY}`, '14:00', `Lab ⏰ ${DAY} 14:00 📅 ${DAY}`, /deadline/],
  [DAILY, `Lab 📅 ${DAY} 18:30`, '19:00', `Lab 📅 ${DAY} 19:00`, /deadline, which was 18:30/],
  [OTHER, `Lab 📅 ${DAY} 18:30`, 'none', `Lab 📅 ${DAY}`],
  [OTHER, `Lab 📅 ${DAY} 18:30`, '9-10am', `09:00 - 10:00 Lab 📅 ${DAY} 18:30`, /still at 18:30/],
  [OTHER, `09:00 - 10:00 Lab 📅 ${DAY} 18:30`, 'none', `Lab 📅 ${DAY} 18:30`, /still at 18:30/],
  [OTHER, `17:00 Lab 📅 ${DAY}`, '9-10am', `09:00 - 10:00 Lab ⏰ ${DAY} 17:00 📅 ${DAY}`, /17:00/],
])('in %s, %j at %s is %j', async (path, line, at, expected, notice = /^$/) => {
  const { before, after, written, notices } = await change(path, `- [ ] ${line}`, 'edit', { at });
  expect([written, after.id, after.title]).toEqual([`- [ ] ${expected}`, before.id, before.title]);
  expect(notices).toMatch(notice);
});

test.each([
  [DAILY, '- TODO [#A] Lab', '14:00', `- TODO [#A] Lab${stamp(' 14:00')}`],
  [DAILY, '- TODO 09:00 Lab', '14:00', '- TODO 14:00 Lab'],
  [OTHER, `- TODO Lab${stamp(' .+1d')}`, '14:00', `- TODO Lab${stamp(' 14:00 .+1d')}`],
  [OTHER, `- TODO Lab${stamp(' 7:00 .+1d')}`, '08:00', `- TODO Lab${stamp(' 8:00 .+1d')}`],
  [OTHER, `- TODO Lab${stamp(' 7:00 .+1d')}`, 'none', `- TODO Lab${stamp(' .+1d')}`],
  [OTHER, '- TODO Lab', '14:00-15:00', `- TODO 14:00 - 15:00 Lab${stamp(' 14:00')}`],
  [
    OTHER,
    `- TODO Lab${stamp('', 'DEADLINE')}`,
    '14:00',
    `- TODO Lab${stamp(' 14:00', 'DEADLINE')}`,
  ],
  [OTHER, `${BOARD}- [ ] Lab @{${DAY}}`, '14:00', `${BOARD}- [ ] Lab @{${DAY}} @@{14:00}`],
  [
    OTHER,
    `${BOARD}- [ ] Lab @{${DAY}} @@{9:00 am}`,
    '14:00',
    `${BOARD}- [ ] Lab @{${DAY}} @@{2:00 pm}`,
  ],
  [OTHER, `${BOARD}- [ ] Lab @{${DAY}} @@{09:00}`, 'none', `${BOARD}- [ ] Lab @{${DAY}}`],
])("in %s, a tool's own %j at %s", async (path, text, at, expected) => {
  const { before, after, written } = await change(path, text, 'edit', { at });
  expect([written, after.id]).toEqual([expected, before.id]);
});

test.each([
  [DAILY, '9am Lab', `2pm - 3pm Lab ⏳ ${NEXT}`],
  [`Daily/${BEFORE}.md`, 'Lab', `14:00 - 15:00 Lab ⏳ ${NEXT}`],
  [OTHER, `Lab 📅 ${BEFORE}`, `14:00 - 15:00 Lab ⏳ ${NEXT} 📅 ${BEFORE}`],
  [OTHER, `Lab (@${DAY} 09:00)`, `14:00 - 15:00 Lab (@${NEXT} 14:00)`],
  [OTHER, `17:00 Lab 📅 ${LATER}`, `14:00 - 15:00 Lab ⏰ ${LATER} 17:00 ⏳ ${NEXT} 📅 ${LATER}`],
])('in %s, %j gets a day and a time in one change', async (path, line, expected) => {
  const values = { scheduled: 'tomorrow', at: '14:00-15:00' };
  const { before, after, written } = await change(path, `- [ ] ${line}`, 'edit', values);
  expect(written).toBe(`- [ ] ${expected}`);
  expect(after).toMatchObject({ id: before.id, scheduled: NEXT, time: '14:00', endTime: '15:00' });
});

const TOMORROW = { when: 'tomorrow' };
const UNDATED = { scheduled: 'none' };

test.each([
  ['postpone', TOMORROW, `Lab (@${DAY} 09:00)`, `Lab (@${NEXT} 09:00)`],
  ['postpone', TOMORROW, `Lab ⏳ ${DAY} 09:00`, `Lab ⏳ ${NEXT} 09:00`],
  [
    'postpone',
    TOMORROW,
    `Lab ⏰ ${DAY} 09:00 📅 ${DAY}`,
    `Lab ⏰ ${NEXT} 09:00 📅 ${DAY} ⏳ ${NEXT}`,
  ],
  [
    'priority',
    { level: 'high' },
    `Lab ⏰ ${DAY} 09:00 📅 ${DAY}`,
    `Lab ⏰ ${DAY} 09:00 📅 ${DAY} ⏫`,
  ],
  ['postpone', TOMORROW, `Lab ⏰ ${BEFORE} 20:00 ⏳ ${DAY}`, `Lab ⏰ ${DAY} 20:00 ⏳ ${NEXT}`],
  [
    'postpone',
    TOMORROW,
    `Lab ⏰ ${LATER} 17:00 ⏳ ${DAY} 📅 ${LATER}`,
    `Lab ⏰ ${LATER} 17:00 ⏳ ${NEXT} 📅 ${LATER}`,
  ],
  [
    'postpone',
    TOMORROW,
    `Lab 📅 ${LATER} 9-10am`,
    `09:00 - 10:00 Lab 📅 ${LATER} 9-10am ⏳ ${NEXT}`,
  ],
  ['edit', { due: LATER }, `Lab ⏰ ${DAY} 09:00 📅 ${DAY}`, `Lab ⏰ ${LATER} 09:00 📅 ${LATER}`],
  ['edit', { due: LATER }, `Lab (@${DAY} 09:00)`, `Lab (@${DAY} 09:00) ⏳ ${DAY} 📅 ${LATER}`],
  ['start', {}, `09:00 Lab ⏳ ${NEXT}`, `09:00 Lab ⏳ ${DAY}`],
  ['edit', { title: 'Gym' }, `**9am** Lab ⏳ ${DAY} ^a`, `**9am** Gym ⏳ ${DAY} ^a`],
  ['edit', { title: 'PM sync' }, `09:00 Lab ⏳ ${DAY}`, `09:00: PM sync ⏳ ${DAY}`],
  ['edit', { title: 'Gym' }, `Lab 📅 ${DAY} 18:30`, `Gym 📅 ${DAY} 18:30`],
  ['edit', { title: 'Gym' }, `Lab (@${DAY} 09:00 🔁every day)`, `Gym (@${DAY} 09:00 🔁every day)`],
  ['edit', { title: 'Gym' }, `Lab @{${DAY}} @@{09:00}`, `Gym @{${DAY}} @@{09:00}`],
  ['edit', { tag: 'a' }, `Lab ⏰ ${DAY} 09:00 📅 ${DAY}`, `Lab #a ⏰ ${DAY} 09:00 📅 ${DAY}`],
  ['priority', { level: 'high' }, `Lab ⏳ ${DAY} 09:00`, `Lab ⏳ ${DAY} 09:00 ⏫`],
  ['done', {}, `Lab 📅 ${DAY} 18:30`, `Lab 📅 ${DAY} 18:30 ✅ ${DAY}`],
])('%s %j keeps the time of %j', async (action, values, line, expected) => {
  const files = plugin('obsidian-tasks-plugin', {});
  const { before, after, written } = await change(OTHER, `- [ ] ${line}`, action, values, files);
  expect([written.slice(6), after.time, after.endTime]).toEqual([
    expected,
    before.time,
    before.endTime,
  ]);
});

test.each([
  [UNDATED, `09:00 Lab ⏳ ${DAY}`, 'Lab', /no longer has the time 09:00, since it has no day/],
  [UNDATED, `Lab ⏳ ${DAY} 09:00`, 'Lab', /no longer has the time 09:00/],
  [UNDATED, `Lab (@${DAY} 09:00)`, 'Lab', /no longer has the time 09:00/],
  [UNDATED, `09:00 Lab ⏳ ${DAY} 📅 ${NEXT}`, `09:00 Lab 📅 ${NEXT}`, /now that of its deadline/],
  [UNDATED, `Lab ⏰ ${BEFORE} 20:00 ⏳ ${DAY}`, 'Lab', /reminder was removed/],
  [{ due: 'none' }, `Lab @{${DAY}} @@{09:00}`, 'Lab', /no longer has the time 09:00/],
  [
    { ...UNDATED, at: 'none' },
    `09:00 Lab ⏳ ${DAY} 📅 ${NEXT} 18:30`,
    `Lab 📅 ${NEXT} 18:30`,
    /18:30/,
  ],
  [{ title: '3pm Lab' }, `09:00 Lab ⏳ ${DAY}`, `15:00 Lab ⏳ ${DAY}`, /time is now 15:00/],
])('%j says what became of the time of %j', async (values, line, expected, notice) => {
  const { before, after, written, notices } = await change(OTHER, `- [ ] ${line}`, 'edit', values);
  expect([written, after.id]).toEqual([`- [ ] ${expected}`, before.id]);
  expect(notices).toMatch(notice);
});

test.each([
  [
    `Pills ⏰ ${DAY} 09:00 🔁 every day 📅 ${DAY}`,
    `Pills ⏰ ${NEXT} 09:00 🔁 every day 📅 ${NEXT}`,
  ],
  [`Pills (@${DAY} 09:00 🔁every week)`, `Pills (@${LATER} 09:00 🔁every week)`],
  [
    `Pills ⏰ ${BEFORE} 20:00 🔁 every day 📅 ${DAY}`,
    `Pills ⏰ ${DAY} 20:00 🔁 every day 📅 ${NEXT}`,
  ],
  [`9am Pills 🔁 every day ⏳ ${DAY}`, `9am Pills 🔁 every day ⏳ ${NEXT}`],
  [`Pills 🔁 every day ➕ ${BEFORE} 08:00 📅 ${DAY} 18:30`, `Pills 🔁 every day 📅 ${NEXT} 18:30`],
  [
    `Pills ⏰ ${NEXT} 09:00 🔁 every week ⏳ ${NEXT} 📅 ${DAY}`,
    `Pills ⏰ ${LATER} 09:00 🔁 every week 📅 ${LATER}`,
  ],
])('after %j comes %j, which reopening takes back', async (line, next) => {
  const vault = makeVault({ [OTHER]: note(`- [ ] ${line}`) });
  const { task } = await perform(vault.app, { action: 'done', ids: await vault.idOf('Pills') });
  expect(vault.read(OTHER).split('\n')[0]).toBe(`- [ ] ${next}`);
  await perform(vault.app, { action: 'reopen', ids: task.id });
  expect(vault.read(OTHER)).toBe(note(`- [ ] ${line}`));
});

test('reopening takes the time of finishing away with its date', async () => {
  const { written } = await change(DAILY, `- [x] 09:00 Lab ✅ ${DAY} 09:40`, 'reopen');
  expect(written).toBe('- [ ] 09:00 Lab');
});

test('a block that leaves its daily note keeps its day, unless it goes to another', async () => {
  const text = '- [ ] 09:00 Lab\n  - [ ] 09:30 Weigh';
  const filed = await change(DAILY, text, 'move', { target: OTHER }, { [OTHER]: '' });
  expect(filed.written).toBe(`- [ ] 09:00 Lab ⏳ ${DAY}\n  - [ ] 09:30 Weigh ⏳ ${DAY}`);
  expect(filed.notices).toMatch(/scheduled/);
  const { after } = await change(DAILY, text, 'move', { target: 'tomorrow' });
  expect([after.noteDay, after.scheduled, after.time]).toEqual([NEXT, undefined, '09:00']);
});

test.each([
  [`Sand #a ⏳ ${DAY} ^a`, '30', `Sand #a (30 min) ⏳ ${DAY} ^a`],
  [`Sand (@${DAY} 09:00)`, '1h30m', `Sand (90 min) (@${DAY} 09:00)`],
  ['Sand (30 min) #a', '45', 'Sand (45 min) #a'],
  ['Sand (2h)', '180', 'Sand (3h)'],
  ['Sand (2h)', '90', 'Sand (90m)'],
  ['Sand (1 hour)', '120', 'Sand (2 hours)'],
  ['Sand [estimate:: 30m] well', '45', 'Sand [estimate:: 45m] well'],
  [`Sand (30\u00a0min) ⏳ ${DAY}`, 'none', `Sand ⏳ ${DAY}`],
  ['Sand (2)', 'none', 'Sand (2)'],
])('%j with an estimate of %s is %j', async (line, minutes, expected) => {
  const { written, after } = await change(DAILY, `- [ ] ${line}`, 'edit', { minutes });
  expect(written).toBe(`- [ ] ${expected}`);
  expect(after.minutes).toBe(
    { none: undefined, '1h30m': 90 }[minutes] ?? (Number(minutes) || undefined),
  );
});

test('an estimate that would not be read is refused', () =>
  expect(change(DAILY, '- [ ] Sand [estimate:: soon]', 'edit', { minutes: '30' })).rejects.toThrow(
    /would not be read/,
  ));

test('clearing takes every estimate away, and refuses a line that is full of them', async () => {
  const clear = (amount: number) =>
    change(DAILY, `- [ ] Sand${' (1h)'.repeat(amount)}`, 'edit', { minutes: 'none' });
  expect((await clear(3)).written).toBe('- [ ] Sand');
  await expect(clear(3900)).rejects.toMatchObject({ code: 'unsupported' });
});

test('a new title says that it took the estimate away', async () => {
  const { notices } = await change(DAILY, '- [ ] Sand (2h)', 'edit', { title: 'Polish' });
  expect(notices).toMatch(/no longer has its estimate of 2h/);
});

test('an earlier day that was asked for is kept', async () => {
  const { written } = await change(OTHER, '- [ ] Lab', 'edit', { scheduled: BEFORE, at: '14:00' });
  expect(written).toBe(`- [ ] 14:00 Lab ⏳ ${BEFORE}`);
});

test('of several tasks, only those that are left over come to today', async () => {
  const vault = makeVault({ [OTHER]: note(`- [ ] A ⏳ ${BEFORE}`, `- [ ] B ⏳ ${NEXT}`) });
  const ids = [await vault.idOf('A'), await vault.idOf('B')].join();
  await perform(vault.app, { action: 'edit', ids, values: { at: '14:00' } });
  expect(vault.read(OTHER)).toBe(note(`- [ ] 14:00 A ⏳ ${DAY}`, `- [ ] 14:00 B ⏳ ${NEXT}`));
});

test.each([
  [{ at: '14:00' }, '- [ ] 10:00 Lab', '- [ ] 14:00 Lab'],
  [{ at: 'none' }, '- [ ] 10:00 Lab', '- [ ] Lab'],
  [{ minutes: '30' }, '- [>] 10:00 Lab', '- [ ] 10:00 Lab (30 min)'],
])('%j leaves one task of a line that was rolled over', async (values, earlier, latest) => {
  const [path, line] = [`Daily/${BEFORE}.md`, note('- [ ] 10:00 Lab')];
  const vault = makeVault({ [path]: line, [TODAY]: line });
  await act(vault, 'edit', 'Lab', values);
  expect([vault.read(path), vault.read(TODAY)]).toEqual([note(earlier), note(latest)]);
  expect((await briefing(vault.app)).today).toHaveLength(1);
});

test.each([
  [{ at: '14:00' }, /Backlog.md has no time of day/],
  [{ minutes: '30' }, /Backlog.md has no estimate/],
])("%j is refused for another tool's file, overdue as it is", async (values, message) => {
  const text = `---\nid: task-1\ntitle: Lab\nstatus: To Do\ndue_date: ${BEFORE}\n---`;
  const files = { 'backlog/config.yml': 'project_name: x\n' };
  await expect(
    change('backlog/tasks/task-1 - Lab.md', text, 'edit', values, files),
  ).rejects.toThrow(message);
});

test.each([
  [{}, 'Day planner'],
  [{ plannerHeading: 'Hours' }, 'Hours'],
])('with Day Planner set to %j, a new block goes where it looks', async (settings, heading) => {
  const vault = makeVault({
    ...plugin('obsidian-day-planner', settings),
    [TODAY]: note('# Tasks', '- [ ] A', `# ${heading}`, '- 09:00 - 10:00 Sync', '# Notes'),
  });
  await perform(vault.app, { action: 'add', values: { text: 'Lab', at: '14:00' } });
  await perform(vault.app, { action: 'add', values: { text: 'B' } });
  expect(vault.read(TODAY)).toContain('- [ ] A\n- [ ] B\n');
  expect(vault.read(TODAY)).toContain('Sync\n- [ ] 14:00 Lab\n# Notes');
});

test.each([
  ['h:mma', 'Lab', '14:00-15:30', '2:00pm - 3:30pm Lab'],
  ['hh:mm A', 'Lab', '09:00', '09:00 AM Lab'],
  ['h:mma', '09:00 Lab', '14:00', '14:00 Lab'],
  ['h:mm', 'Lab', '14:00', '14:00 Lab'],
])('with Day Planner writing %s, %j at %s is %j', async (timestampFormat, line, at, expected) => {
  const files = plugin('obsidian-day-planner', { timestampFormat });
  const { written } = await change(DAILY, `- [ ] ${line}`, 'edit', { at }, files);
  expect(written).toBe(`- [ ] ${expected}`);
});

test.each([
  [{ 'time-trigger': '%' }, ' %{09:00}', '14:00', ' %{14:00}'],
  [{ 'time-trigger': '%' }, ' %{09:00}', 'none', ''],
  [{ 'time-trigger': '+', 'time-format': 'h:mm a' }, '', '14:00', ' +{2:00 pm}'],
  [{ 'time-format': 'HH[h]mm' }, ' @@{09h00}', '14:00', ' @@{14h00}'],
])('with Kanban set to %j, a card with %j at %s has %j', async (settings, time, at, expected) => {
  const card = `- [ ] Lab @{${DAY}}`;
  const own = BOARD.replace('basic', `basic\n${stringify(settings).trim()}`);
  for (const [board, files] of [
    [own, {}],
    [BOARD, plugin('obsidian-kanban', settings)],
  ] as const) {
    const { before, after, written } = await change(
      OTHER,
      board + card + time,
      'edit',
      { at },
      files,
    );
    expect([before.title, before.time]).toEqual(['Lab', time ? '09:00' : undefined]);
    expect([written, after.id]).toEqual([board + card + expected, before.id]);
  }
});

test("a card's time keeps its spelling on its board, and takes the usual one off it", async () => {
  const files = { ...plugin('obsidian-kanban', { 'time-trigger': '%' }), 'P.md': '' };
  const card = `${BOARD}- [ ] Lab @{${DAY}} %{9:00}`;
  const edited = await change(OTHER, card, 'edit', { due: NEXT }, files);
  expect(edited.written).toBe(card.replace(DAY, NEXT));
  const moved = await change(OTHER, card, 'move', { target: 'P.md' }, files);
  expect([moved.written, moved.after.time]).toEqual([`- [ ] Lab @{${DAY}} @@{09:00}`, '09:00']);
});

const TASKNOTES = {
  ...plugin('tasknotes', {}),
  '.freshlist/config.json': { timeZone: 'Asia/Tokyo' },
};
const taskNote = (...keys: string[]) => ['---', 'tags: [task]', ...keys, '---'].join('\n');

test.each([
  [[], { at: '14:00' }, [`scheduled: ${DAY}T14:00`]],
  [[`scheduled: ${DAY}T03:00:00Z`], { at: '08:00' }, [`scheduled: ${BEFORE}T23:00:00Z`]],
  [[`scheduled: ${BEFORE}T23:00:00Z`], { at: 'none' }, [`scheduled: ${DAY}`]],
  [[`scheduled: ${DAY}`], { at: '14:00-15:30' }, [`scheduled: ${DAY}T14:00`, 'timeEstimate: 90']],
  [[`due: ${DAY} 18:30`], { at: '14:00' }, [`due: ${DAY} 18:30`, `scheduled: ${DAY} 14:00`]],
  [[`scheduled: ${BEFORE}T09:00`], { at: '14:00' }, [`scheduled: ${DAY}T14:00`]],
  [['timeEstimate: 30'], { minutes: '45' }, ['timeEstimate: 45']],
])('TaskNotes with %j takes %j', async (keys, values, expected) => {
  const { before, after, written } = await change(
    'T.md',
    taskNote(...keys),
    'edit',
    values,
    TASKNOTES,
  );
  const lines = written.split('\n').filter((line) => /^(?:scheduled|due|timeEstimate):/.test(line));
  expect([lines, after.id]).toEqual([expected, before.id]);
});

test.each([
  [{ text: 'Lab', time: '2-3pm' }, '- [ ] 14:00 - 15:00 Lab'],
  [{ text: 'Lab', time: '14:00', scheduled: 'tomorrow' }, `- [ ] 14:00 Lab ⏳ ${NEXT}`],
  [{ text: 'Lab', time: '14:00', to: OTHER, notes: 'B2' }, `- [ ] 14:00 Lab ⏳ ${DAY}`],
])('add_task takes %j', async (input, expected) => {
  const vault = makeVault({ [TODAY]: '', [OTHER]: '' });
  const tool = ACTION_TOOLS.find(({ name }) => name === 'add_task');
  const { task } = (await tool.run(vault.app, input)).value;
  expect(vault.read(task.path).split('\n')).toContain(expected);
  expect(task).toMatchObject({ title: 'Lab', time: '14:00' });
});

test.each([
  [`(@${DAY} 23:00)`, '01:00', `(@${NEXT} 01:00)`],
  [`(@${NEXT} 01:00)`, '02:00', `(@${NEXT} 02:00)`],
  [`(@${NEXT} 01:00)`, '23:00', `(@${DAY} 23:00)`],
])('where days start at 04:00, %s at %s stays in the same day', async (mark, at, expected) => {
  const files = { '.freshlist/config.json': { dayStartsAt: '04:00' } };
  const { written } = await change(OTHER, `- [ ] Lab ${mark}`, 'edit', { at }, files);
  expect(written).toBe(`- [ ] Lab ${expected}`);
});

test('a capture keeps the time at which it was noted', async () => {
  const vault = makeVault({ [TODAY]: note('## Captures', '- 09:12 Ring Sam') });
  const { task } = await act(vault, 'edit', '09:12 Ring Sam', { at: '14:00' });
  expect([task.title, task.time]).toEqual(['09:12 Ring Sam', '14:00']);
});

test('a time that comes with a move is on the day of the new note', async () => {
  const { after } = await change(
    OTHER,
    '- [ ] Lab',
    'update',
    { target: 'tomorrow', at: '14:00' },
    { [TODAY]: '' },
  );
  expect([after.noteDay, after.scheduled, after.time]).toEqual([NEXT, undefined, '14:00']);
});

test.each([
  { at: '25:00' },
  { at: '14' },
  { at: '24:00' },
  { at: '3pm sharp' },
  { at: '15:00-15:00' },
  { at: '15:00-14:00' },
  { minutes: '-5' },
  { minutes: '1.5' },
  { minutes: '10000' },
  { minutes: '0' },
  { minutes: 'soon' },
])('%j is refused', (values) =>
  expect(change(DAILY, '- [ ] Lab', 'edit', values)).rejects.toMatchObject({ code: 'invalid' }),
);

test.each(
  Object.entries({
    'Call Sam tomorrow at 3pm': { text: 'Call Sam', scheduled: NEXT, at: '15:00' },
    'Call Sam at 3 pm tomorrow #home': { text: 'Call Sam #home', scheduled: NEXT, at: '15:00' },
    'Lunch tomorrow at noon': { text: 'Lunch', scheduled: NEXT, at: '12:00' },
    'Call tomorrow at 3pm (45 min) #home': {
      text: 'Call (45 min) #home',
      scheduled: NEXT,
      at: '15:00',
    },
    'Call (2h) tomorrow': { text: 'Call (2h)', scheduled: NEXT },
    'Call tomorrow (2)': { text: 'Call tomorrow (2)' },
    'Watch High Noon': { text: 'Watch High Noon' },
    'Call at 3pm': { text: 'Call', at: '15:00' },
    'Lab from 2 to 3:30pm': { text: 'Lab', at: '14:00-15:30' },
    'Lab 2-3pm': { text: 'Lab', at: '14:00-15:00' },
    'Lab tomorrow 14:00 - 15:00': { text: 'Lab', scheduled: NEXT, at: '14:00-15:00' },
    'Pills every day at 9am': { text: 'Pills', repeat: 'every day', at: '09:00' },
    'Read John 3:16': { text: 'Read John 3:16' },
    'Sell at 12.50': { text: 'Sell at 12.50' },
    'Leave before 5pm': { text: 'Leave before 5pm' },
    'Send it by friday at 5pm': { text: 'Send it by friday at 5pm' },
    'at 3pm': { text: 'at 3pm' },
  }),
)('Add Task reads %j', (line, expected) => expect(readTypedTask(line, DAY)).toEqual(expected));
