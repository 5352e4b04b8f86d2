import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { allTasks } from '../../src/day/briefing';
import { showTask } from '../../src/day/show';
import { suggest } from '../../src/fleet/claiming';
import { act } from '../support/actions';
import { makeTwoVaults } from '../support/two-vaults';
import { makeVault, note, plugin, titles, TODAY } from '../support/vault';

const PLAN = 'pages/Plan.md';
const LOGSEQ = { 'logseq/config.edn': '{}' };
const BOARD = '---\nkanban-plugin: board\n---\n## Lane\n';
const BACKLOG = { 'backlog/config.yml': 'project_name: x\n' };
const add = (app, values, owner?) => perform(app, { action: 'add', values, owner });
const listBlockers = async (vault, title) =>
  titles((await showTask(vault.app, await vault.idOf(title))).blockedBy);

test.each([
  ['- [ ] A\n- [ ] Z\n', '- [ ] A\n  - [ ] B\n    - Why\n- [ ] Z\n'],
  ['* [ ] A\r\n* Z\r\n\t* y', '* [ ] A\r\n\t* [ ] B\r\n\t\t* Why\r\n* Z\r\n\t* y'],
  ['- [ ] A\n    1. [ ] C\n', '- [ ] A\n    1. [ ] C\n    2. [ ] B\n        - Why\n'],
  ['- [ ] A\n  > - c\n', '- [ ] A\n  > - c\n  - [ ] B\n    - Why\n'],
  ['10. [ ] A', '10. [ ] A\n    - [ ] B\n      - Why'],
  ['> - [ ] A\n>   text\n\nEnd', '> - [ ] A\n>   text\n>   - [ ] B\n>     - Why\n\nEnd'],
  ['- [ ] A\n', '- [ ] A\n\t- [ ] B\n\t\t- Why\n', { 'Other.md': '- [ ] X\n\t- [ ] Y' }],
  [
    '- [ ] A\n',
    '- [ ] A\n    - [ ] B\n        - Why\n',
    { '.obsidian/app.json': { useTab: false } },
  ],
  ['- TODO A\n  id:: 1\n- Z', '- TODO A\n  id:: 1\n\t- TODO B\n\t\t- Why\n- Z', LOGSEQ],
  [`${BOARD}- [ ] A\n\n## Next\n`, `${BOARD}- [ ] A\n  - [ ] B\n    - Why\n\n## Next\n`],
])('a sub-task with notes goes under %j', async (before, after, more = {}) => {
  const vault = makeVault({ [PLAN]: before, ...more });
  const parent = await vault.idOf('A');
  const { task } = await add(vault.app, { text: 'B', parent, notes: 'Why' });
  expect(vault.read(PLAN)).toBe(after);
  expect(task).toMatchObject({
    title: 'B',
    parentId: parent,
    notes: expect.stringMatching(/Why$/),
  });
  await undo(vault.app);
  expect(vault.read(PLAN)).toBe(before);
});

test('notes are added once, and stay text', async () => {
  const vault = makeVault({ [PLAN]: note('- [ ] A', '  - old', '- [ ] Z') });
  const notes = '# One\n```\n%% two\n- [ ] three\n  - [x] four';
  const { task } = await act(vault, 'edit', 'A', { notes });
  expect(task.notes).toBe('- old\n- # One\n  ```\n  %% two\n- [ ] three\n  - [x] four');
  expect(titles((await allTasks(vault.app)).tasks)).toEqual(['A', 'Z']);
  expect(await act(vault, 'edit', 'A', { notes })).toMatchObject({ changed: false });
  await expect(act(vault, 'edit', 'A', { notes: ' ' })).rejects.toMatchObject({ code: 'invalid' });
});

test('a task and its last sub-task each get their own notes, and a capture stays one', async () => {
  const vault = makeVault({ 'Inbox.md': note('- A', '  - [ ] B') });
  await act(vault, 'edit', ['A', 'B'], { notes: 'x' });
  expect(vault.read('Inbox.md')).toBe(note('- A', '  - [ ] B', '    - x', '  - x'));
});

test.each([
  [{}, /^- \[ \] B 🆔 (\w{6}) 📅 2026-06-01 \^b\n- \[ \] A ⛔ c,\1\n$/],
  [
    plugin('obsidian-tasks-plugin', { taskFormat: 'dataview' }),
    /^- \[ \] B 📅 2026-06-01 {2}\[id:: (\w{6})\] \^b\n- \[ \] A {2}\[dependsOn:: c,\1\]\n$/,
  ],
])('a task in another note gets a 🆔, in the same change', async (settings, expected) => {
  const files = { 'B.md': '- [ ] B 📅 2026-06-01 ^b\n', 'A.md': '- [ ] A\n' };
  const vault = makeVault({ ...files, 'C.md': '- [ ] C 🆔 c\n', ...settings });
  const [a, b, c] = [await vault.idOf('A'), await vault.idOf('B'), await vault.idOf('C')];
  await act(vault, 'edit', 'A', { after: `${c},${b}` });
  expect(vault.read('B.md') + vault.read('A.md')).toMatch(expected);
  expect([await vault.idOf('A'), await vault.idOf('B')]).toEqual([a, b]);
  expect(await act(vault, 'edit', 'A', { after: b })).toMatchObject({ changed: false });
  await undo(vault.app);
  expect({ 'B.md': vault.read('B.md'), 'A.md': vault.read('A.md') }).toEqual(files);
});

test('a new task waits for its namesake, and a Logseq block for another', async () => {
  const vault = makeVault({ [PLAN]: '- TODO [#A] A\n  id:: 1\n', ...LOGSEQ });
  await add(vault.app, { text: 'A', to: PLAN, after: await vault.idOf('A') });
  expect(vault.read(PLAN)).toMatch(/^- TODO \[#A\] A 🆔 (\w+)\n {2}id:: 1\n- TODO A ⛔ \1\n$/);
});

test('a circle is refused, and nothing is written', async () => {
  const text = note('- [ ] A 🆔 a', '  - [ ] Part', '- [ ] B 🆔 b ⛔ a', '- [ ] C ⛔ b');
  const vault = makeVault({ [PLAN]: text });
  for (const [title, first] of [
    ['C', 'C'],
    ['A', 'B'],
    ['A', 'C'],
    ['Part', 'A'],
    ['Part', 'C'],
  ])
    await expect(act(vault, 'edit', title, { after: await vault.idOf(first) })).rejects.toThrow(
      /circle/,
    );
  expect(vault.read(PLAN)).toBe(text);
  await act(vault, 'edit', 'A', { after: await vault.idOf('Part') });
  expect(await listBlockers(vault, 'A')).toEqual(['Part']);
});

test('of two opposite dependencies that are asked for at once, one is refused', async () => {
  const vault = makeVault({ 'A.md': '- [ ] A\n', 'B.md': '- [ ] B\n' });
  const [a, b] = [await vault.idOf('A'), await vault.idOf('B')];
  const wait = (ids, after) => perform(vault.app, { action: 'edit', ids, values: { after } });
  const outcomes = await Promise.allSettled([wait(a, b), wait(b, a)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test.each([
  [
    'backlog/tasks',
    (name) => `id: T-${name}\ntitle: ${name}\ndependencies: []`,
    'dependencies: [T-B]',
    BACKLOG,
  ],
  ['tasks', () => 'state: todo', 'requires: [B]', {}],
  [
    'TaskNotes',
    () => 'tags: [task]\nstatus: open',
    'blockedBy: [{uid: "[[B]]", reltype: FINISHTOSTART}]',
    {},
  ],
])('a task file in %s takes a dependency, notes and a step', async (folder, fields, line, more) => {
  const file = (name) => `---\n${fields(name)}\n---\n# ${name}\n`;
  const path = `${folder}/A.md`;
  const vault = makeVault({
    [path]: file('A'),
    [`${folder}/B.md`]: file('B'),
    'L.md': '- [ ] L',
    ...more,
  });
  await act(vault, 'edit', 'A', { after: await vault.idOf('B'), notes: 'Why\nand how' });
  await add(vault.app, { text: 'Step', parent: await vault.idOf('A') });
  expect(vault.read(path)).toContain(line);
  expect(vault.read(path)).toMatch(/# A\n\nWhy\nand how\n\n- \[ \] Step\n$/);
  expect(await listBlockers(vault, 'A')).toEqual(['B']);
  await expect(act(vault, 'edit', 'B', { after: await vault.idOf('A') })).rejects.toThrow(/circle/);
  await expect(act(vault, 'edit', 'L', { after: await vault.idOf('A') })).rejects.toMatchObject({
    code: 'unsupported',
  });
});

test('a parent must be open, free and the only place named', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] A', '- [x] Z') });
  const [parent, done] = [await vault.idOf('A'), await vault.idOf('Z')];
  await suggest(vault.app, { limit: 1, claim: 'first', ttl: 60 });
  await expect(add(vault.app, { text: 'B', parent: done })).rejects.toThrow(/Reopen/);
  await expect(add(vault.app, { text: 'B', parent: '' })).rejects.toMatchObject({
    code: 'not-found',
  });
  await expect(add(vault.app, { text: 'B', parent, to: 'today' })).rejects.toThrow(/only one/);
  await expect(add(vault.app, { text: 'B', parent }, 'second')).rejects.toMatchObject({
    code: 'held',
  });
  expect(await add(vault.app, { text: 'B', parent }, 'first')).toMatchObject({ changed: true });
});

test("a sub-task goes to its parent's vault, and no task waits for another vault's", async () => {
  const { open, work, home } = makeTwoVaults({ 'W.md': '- [ ] W\n' }, { 'H.md': '- [ ] H\n' });
  const app = open(work, home);
  const [w, h] = (await allTasks(app)).tasks.map(({ id }) => id);
  expect((await add(app, { text: 'B', parent: h })).task).toMatchObject({ vault: 'home' });
  expect(titles((await showTask(app, h)).children)).toEqual(['B']);
  await expect(perform(app, { action: 'edit', ids: w, values: { after: h } })).rejects.toThrow(
    /one vault/,
  );
});
