import { expect, test } from 'vitest';
import { ACTION_TOOLS } from '../../src/agents/mcp/action-tools';
import { allTasks } from '../../src/day/briefing';
import { undo } from '../../src/changes/undo';
import { act } from '../support/actions';
import { DAY, makeVault, note, plugin, titles, TODAY } from '../support/vault';

const LOGSEQ = { 'logseq/config.edn': '{}' };
const ON_HOLD = plugin('obsidian-tasks-plugin', {
  globalFilter: '#task',
  statusSettings: { customStatuses: [{ symbol: 'h', type: 'ON_HOLD' }] },
});

test.each([
  [
    'start',
    {},
    '- [ ] Paint #waiting ⏳ 2026-06-01 📅 2026-07-01 ^p',
    '- [/] Paint 📅 2026-07-01 ^p',
  ],
  ['start', {}, '- LATER Paint', '- NOW Paint', LOGSEQ],
  ['start', {}, '- WAITING Paint', '- DOING Paint', LOGSEQ],
  ['wait', {}, '- [ ] Paint ⏫ 📅 2026-06-01 ^p', '- [ ] Paint #waiting ⏫ 📅 2026-06-01 ^p'],
  ['wait', {}, '- [ ] Paint #someday', '- [ ] Paint #waiting'],
  ['wait', {}, '- [ ] Paint #Waiting/sam', '- [ ] Paint #Waiting/sam'],
  [
    'wait',
    {},
    '- [ ] Paint',
    '- [ ] Paint #chase',
    { '.freshlist/config.json': { waitingTags: ['#chase'] } },
  ],
  ['wait', {}, '- [ ] #task Paint', '- [h] #task Paint', ON_HOLD],
  ['wait', {}, '- TODO [#A] Paint', '- WAITING [#A] Paint', LOGSEQ],
  [
    'postpone',
    { when: 'someday' },
    '- [ ] Paint [due:: 2026-06-01]',
    '- [ ] Paint #someday [due:: 2026-06-01]',
  ],
  [
    'postpone',
    { when: 'today' },
    '- [h] #task Paint #someday',
    `- [ ] #task Paint ⏳ ${DAY}`,
    ON_HOLD,
  ],
  ['postpone', { when: '20 May' }, '- [ ] Paint #waiting', '- [ ] Paint #waiting ⏳ 2026-05-20'],
  [
    'edit',
    { title: 'Varnish\n# it' },
    '- [ ] ⏫ Paint %% oak %% [estimate:: 1h] 📅 2026-06-01 ^p',
    '- [ ] Varnish # it ⏫ %% oak %% [estimate:: 1h] 📅 2026-06-01 ^p',
  ],
  ['edit', { title: '[x] <!-- $& -->' }, '- [ ] Paint', '- [ ] [x] <\\!-- $& -->'],
  ['edit', { title: 'Varnish' }, '- [ ] #task Paint', '- [ ] #task Varnish', ON_HOLD],
  [
    'edit',
    { title: 'Varnish', due: 'none' },
    '- TODO Paint [#B]\n  DEADLINE: <2026-06-01 Mon>\n  id:: 1',
    '- TODO [#B] Varnish\n  id:: 1',
    LOGSEQ,
  ],
  [
    'edit',
    { tag: 'a,#b/c', untag: 'OLD' },
    '- [ ] #old Paint `#old` #older 🔁 every day',
    '- [ ] Paint `#old` #older #a #b/c 🔁 every day',
  ],
  [
    'edit',
    { scheduled: 'march 2', due: 'none' },
    '- [ ] Paint 📅 2026-06-01',
    '- [ ] Paint ⏳ 2027-03-02',
  ],
])('%s %j on %j', async (action, values, before, after, files = {}) => {
  const vault = makeVault({ ...files, 'A.md': note(before, '  - kept') });
  const [{ title }] = (await allTasks(vault.app)).tasks;
  const { task, changed } = await act(vault, action, title, values);
  expect(vault.read('A.md')).toBe(note(after, '  - kept'));
  expect(task.id).toBe((await allTasks(vault.app)).tasks[0].id);
  if (changed) await undo(vault.app);
  expect(vault.read('A.md')).toBe(note(before, '  - kept'));
});

test.each([
  [{ title: 'Paint 📅 2026-09-09' }, /read as a field/],
  [{ title: 'Paint ^end' }, /block id/],
  [{ title: ' ' }, /no text/],
  [{ tag: 'two(words)' }, /not a tag/],
  [{ untag: 'only' }, /no title/],
  [{ due: '31 june' }, /not a day/],
  [{}, /Say what to change/],
])('edit %j is refused', async (values, reason) => {
  const vault = makeVault({ 'A.md': '- [ ] #only\n' });
  await expect(act(vault, 'edit', '#only', values)).rejects.toThrow(reason);
  expect(vault.read('A.md')).toBe('- [ ] #only\n');
});

test('a reworded capture stays a capture, and stays text', async () => {
  const vault = makeVault({ [TODAY]: note('## Captures', '- Idea') });
  await act(vault, 'edit', 'Idea', { title: '# Big idea' });
  expect(vault.read()).toBe(note('## Captures', '- \\# Big idea'));
  expect((await vault.briefing()).inbox).toMatchObject([{ kind: 'capture', title: '# Big idea' }]);
});

test('a deadline keeps a waiting task in Today, and the answer says so', async () => {
  const vault = makeVault({ 'A.md': `- [ ] Refund 📅 ${DAY}\n` });
  expect((await act(vault, 'wait', 'Refund')).notices).toEqual([
    expect.stringContaining('stays in Today'),
  ]);
  expect(titles((await vault.briefing()).today)).toEqual(['Refund #waiting']);
});

test.each([
  ['wait', {}, [], ' '],
  ['edit', { title: 'Ring Sam' }, ['Ring Sam'], '>'],
  ['move', { target: 'Later.md' }, [], '>'],
])(
  "%s on a rolled-over task does not bring back yesterday's copy",
  async (action, values, today, box) => {
    const copy = '- [ ] Call Sam\n';
    const vault = makeVault({
      'Daily/2026-05-11.md': copy,
      'Daily/2026-05-12.md': copy,
      [TODAY]: copy,
    });
    await act(vault, action, 'Call Sam', values);
    expect(titles((await vault.briefing()).today)).toEqual(today);
    expect([vault.read('Daily/2026-05-11.md'), vault.read('Daily/2026-05-12.md')]).toEqual([
      copy,
      `- [${box}] Call Sam\n`,
    ]);
    await undo(vault.app);
    expect([vault.read('Daily/2026-05-12.md'), vault.read()]).toEqual([copy, copy]);
  },
);

test('update_task makes every kind of edit as one change', async () => {
  const before = note('- [ ] Paint #old #waiting', '  - [ ] Sand');
  const vault = makeVault({ [TODAY]: before, 'Projects/Shed.md': '- [ ] Roof\n' });
  const tool = ACTION_TOOLS.find(({ name }) => name === 'update_task');
  const update = async (args) => (await tool.run(vault.app, args)).value;
  const id = await vault.idOf('Paint #old #waiting');
  const { task } = await update({
    id,
    status: 'in-progress',
    add_tags: ['diy'],
    remove_tags: ['old'],
    waiting: false,
    due: 'friday',
    move_to: 'shed',
  });
  expect(vault.read('Projects/Shed.md')).toBe(
    note('- [ ] Roof', '- [/] Paint #diy 📅 2026-05-15', '  - [ ] Sand'),
  );
  expect(await update({ id, status: 'open' })).toMatchObject({
    task: { id: task.id, status: 'open' },
  });
  for (let left = 2; left > 0; left--) await undo(vault.app);
  expect([vault.read(), vault.read('Projects/Shed.md')]).toEqual([before, '- [ ] Roof\n']);
});
