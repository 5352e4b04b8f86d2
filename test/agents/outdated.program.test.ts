import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withGitHub } from '../support/hub-vault';
import { connect, serve } from '../support/mcp';
import { DAY, note, TODAY } from '../support/vault';

const PROJECT = 'Projects/Kitchen.md';
const project = (action, status = 'active') =>
  note('---', `status: ${status}`, `next-action: ${action}`, '---');

async function shown(files) {
  const server = await connect(files);
  const { tasks } = await server.call('get_today');
  const names = new Map(tasks.map(({ id, title }) => [id, title]));
  const news = async () =>
    ((await server.call('get_inbox')).outdated ?? []).map(
      ({ id, path, now }) => `${names.get(id) ?? path} ${now}`,
    );
  return { ...server, news, id: (title) => tasks.find((task) => task.title === title).id };
}

test('each kind of change is told once, and a line that only moved down is none', async () => {
  const { vault, call, news } = await shown({
    [TODAY]: note('- [ ] A', '- [ ] B', '- [ ] C', '- [ ] D', '- [ ] E'),
    'N.md': 'One',
    'M.md': 'Two',
  });
  for (const path of ['N.md', 'M.md']) await call('read_note', { path });
  vault.write({ [TODAY]: note('', '- [x] A', '- [-] B', '- [ ] C ⏫', '- [ ] E'), 'N.md': 'Uno' });
  rmSync(vault.file('M.md'));
  expect(await news()).toEqual([
    'A done',
    'B cancelled',
    'C changed',
    'D gone',
    'N.md changed',
    'M.md gone',
  ]);
  expect(await news()).toEqual([]);
});

test("the connection's own writes and their side effects are no news, and hide no one else's", async () => {
  const { vault, call, text, news, id } = await shown({
    [TODAY]: note('- [ ] A', '  - [ ] Kid', '- [ ] B', '- [ ] C'),
  });
  await call('read_note', { path: TODAY });
  await call('update_task', { id: id('A'), title: 'Renamed' });
  await call('add_task', { text: 'New' });
  await call('undo');
  await text('capture', { content: 'Thought' });
  expect(await news()).toEqual([]);
  vault.write({ [TODAY]: vault.read().replace('[ ] B', '[x] B') });
  expect((await call('complete_task', { id: id('C') })).outdated).toEqual([
    { id: id('B'), title: 'B', now: 'done' },
    { path: TODAY, now: 'changed' },
  ]);
  expect(await news()).toEqual([]);
});

test('a note that cannot be read, or a source that is down, makes nothing gone', async () => {
  const { hub, vault } = await withGitHub(1, { 'A.md': `- [ ] A 📅 ${DAY}\n` });
  const { call } = await serve(vault);
  await call('suggest_next');
  hub.stop();
  vault.write({ 'A.md': Buffer.alloc(9 << 20, 'x') });
  expect(await call('get_today')).not.toHaveProperty('outdated');
});

test.each([
  ['- [-] A', { status: 'done' }, /cancelled/],
  ['- [ ] A 📅 2026-06-01', { due: 'friday' }, /2026-06-01/],
  ['- [ ] A 🔽', { priority: 'high' }, /low/],
  ['- [ ] A ⏳ 2026-06-01', { when: 'tomorrow' }, /2026-06-01/],
  ['- [x] A', { status: 'done' }, undefined],
  ['- [ ] A 🔽', { due: 'friday' }, undefined],
])('over an unseen %j, %j is refused once if it says %s', async (line, change, refusal) => {
  const { vault, raw, id } = await shown({ [TODAY]: '- [ ] A\n' });
  vault.write({ [TODAY]: note(line) });
  const ask = () => raw('update_task', { id: id('A'), ...change });
  if (refusal) {
    expect(await ask()).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(refusal) }],
    });
    expect(vault.read()).toBe(note(line));
  }
  expect((await ask()).isError).toBeUndefined();
});

test.each([
  ['next_action', {}],
  ['find_project', {}],
  ['daily_review', {}],
  ['read_note', { path: PROJECT }],
])(
  'a next action that was rewritten since %s showed it is not replaced unseen',
  async (tool, args) => {
    const { vault, call, raw } = await connect({ [PROJECT]: project('Tiles → waiting on quote') });
    const set = (fields) => raw('update_project', { project: 'kitchen', ...fields });
    await call(tool, args);
    for (const next_action of ['Grout', 'Seal'])
      expect((await set({ next_action })).isError).toBeUndefined();
    vault.write({ [PROJECT]: project('Paint') });
    expect((await set({ due: 'friday' })).isError).toBeUndefined();
    expect(await set({ next_action: 'Sand' })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('Paint') }],
    });
    await set({ next_action: 'Sand' });
    expect(vault.read(PROJECT)).toContain('next-action: Sand');
  },
);

test('a task is followed to its rolled-over copy, and equal lines that lose one are changed', async () => {
  const { vault, news } = await shown({
    'Daily/2026-05-12.md': '- [ ] Roll\n',
    [TODAY]: note('- [ ] Call', '- [ ] Call'),
  });
  vault.write({ [TODAY]: note('- [ ] Call', '- [x] Roll') });
  expect(await news()).toEqual(['Call changed', 'Call changed', 'Roll done']);
  expect(await news()).toEqual([]);
});

const YESTERDAY = 'Daily/2026-05-12.md';

test.each([
  ['reworded', ({ vault, id }) => vault.json('edit', id, '--title', 'A2', '--due', '2026-06-01')],
  [
    'rolled over',
    ({ vault }) => vault.write({ [TODAY]: note('- [ ] B', '- [ ] A 📅 2026-06-01') }),
  ],
])('among several ids, one whose task was %s is guarded too', async (_, change) => {
  const { vault, raw, id } = await shown({ [YESTERDAY]: '- [ ] A\n', [TODAY]: '- [ ] B\n' });
  await change({ vault, id: id('A') });
  const notes = () => vault.read(YESTERDAY) + vault.read();
  const before = notes();
  const ids = `${id('B')}, ${id('A').slice(0, 7)},`;
  const ask = () => raw('update_task', { id: ids, due: '2026-07-01' });
  expect(await ask()).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('2026-06-01') }],
  });
  expect(notes()).toBe(before);
  await ask();
  expect(notes().match(/2026-07-01/g)).toHaveLength(2);
});

test('a change that the refusal had no room to show is still unseen', async () => {
  const tasks = (due) =>
    note(...Array.from({ length: 101 }, (_, index) => `- [ ] T${index}${due}`));
  const { vault, call, raw } = await connect({ [TODAY]: tasks('') });
  const id = (await call('get_today')).tasks.map((task) => task.id).join();
  vault.write({ [TODAY]: tasks(' 📅 2026-06-01') });
  const ask = async () => (await raw('update_task', { id, due: 'friday' })).content[0].text;
  expect(await ask()).toMatch(/"T99".* So have 1 more\./);
  expect(await ask()).toMatch(/^The task \w+ has changed[^{]*{[^{]*"T100"/);
  expect(JSON.parse(await ask())).toMatchObject({ changed: true });
});

test('claims that arrive together tell a change once, and each records its project', async () => {
  const names = ['Attic', 'Barn', 'Cellar'];
  const write = (name, status) => `${project('', status)}- [ ] Clear ${name} 📅 ${DAY}\n`;
  const { vault, call } = await connect({
    [TODAY]: note('- [ ] Gone soon'),
    ...Object.fromEntries(names.map((name) => [`Projects/${name}.md`, write(name, 'active')])),
  });
  await call('find_tasks', { filter: 'gone' });
  vault.write({ [TODAY]: note('- [x] Gone soon') });
  const answers = await Promise.all(
    names.map((claim) => call('suggest_next', { claim, limit: 1 })),
  );
  expect(answers.flatMap(({ outdated = [] }) => outdated)).toMatchObject([{ now: 'done' }]);

  for (const name of names) vault.write({ [`Projects/${name}.md`]: write(name, 'paused') });
  const { outdated } = await call('get_inbox');
  expect(outdated.flatMap((entry) => entry.project ?? []).sort()).toEqual(names);
});
