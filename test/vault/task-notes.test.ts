import { expect, onTestFinished, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { allTasks } from '../../src/day/briefing';
import { showTask } from '../../src/day/show';
import { suggest } from '../../src/fleet/claiming';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { parseNote } from '../../src/markdown/notes/note';
import { makeNote } from '../../src/vault/notes/note';
import { formatIndex } from '../../src/vault/notes/note-index';
import { setStatus } from '../support/actions';
import { startGitHub } from '../support/github';
import { draw } from '../support/rows';
import { makeVault, note, titles, TODAY } from '../support/vault';

const LOGSEQ = { 'logseq/config.edn': '{}' };
const BACKLOG = { 'backlog/config.yml': 'project_name: x\n' };
const listTasks = async (files) => (await allTasks(makeVault(files).app)).tasks;
const show = async (vault, title) => showTask(vault.app, await vault.idOf(title));

test.each([
  [
    'text and bullets',
    '- [ ] A\n  why\n  - one\n    - two\n- [ ] B',
    ['why\n- one\n  - two', undefined],
  ],
  ['tabs and CRLF', '- [ ] A\r\n\twhy\r\n\t- one\r\n\t\t- two', ['why\n- one\n  - two']],
  [
    "a sub-task's own",
    '- [ ] A\n  - [ ] B\n    - of B\n  - of A\n\n  end',
    ['- of A\n\nend', '- of B'],
  ],
  ['a task under a plain bullet', '- [ ] A\n  - Phase\n    - [ ] B', ['- Phase', undefined]],
  [
    'what follows the list',
    '- [ ] A\n\nProse\n\n  more\n- [ ] B\n> Quote\n# Next',
    [undefined, undefined],
  ],
  ['a callout', '> - [ ] A\n>   why\n>   - one\n>\n> After', ['why\n- one']],
  ['code', '- [ ] A\n  ```\n  - [ ] x\n    y\n  ```', ['```\n- [ ] x\n  y\n```']],
  [
    'code that looks like Markdown',
    '- [ ] A\n  ```\n  \\*x\n  -\n  >\n  ```\n  \\*y',
    ['```\n\\*x\n-\n>\n```\n*y'],
  ],
  [
    'a callout under it',
    '- [ ] A\n  > [!warning]\n  > - one\n  >   - two\n  >     more',
    ['> [!warning]\n> - one\n>   - two\n>     more'],
  ],
  ['icon bullets', '- [ ] A\n  - [i] Not yet\n    - why', ['- [i] Not yet\n  - why', undefined]],
  ['a plain bullet above', '- Plan\n  - [ ] A\n  - other', [undefined]],
  ['a card', '---\nkanban-plugin: board\n---\n## Lane\n- [ ] A\n\twhy\n\t@{2026-06-01}', ['why']],
  [
    'a Logseq block',
    '- TODO A\n  SCHEDULED: <2026-06-01 Mon>\n  collapsed:: true\n  :LOGBOOK:\n  CLOCK: [2026-05-01 Fri 10:00]\n  :END:\n  why\n\t- one\n\t  id:: 1\n\t-',
    ['why\n- one'],
    LOGSEQ,
  ],
])('notes are read from %s', async (_, text, expected, more = {}) => {
  const tasks = await listTasks({ 'pages/Plan.md': text, ...more });
  expect(tasks.map(({ notes }) => notes)).toEqual(expected);
});

test("a task file's notes are its body", async () => {
  const tasks = await listTasks({
    ...BACKLOG,
    'backlog/tasks/a.md': note(
      '---',
      'id: T-1',
      'title: A',
      '---',
      '',
      '<!-- SECTION:DESCRIPTION:BEGIN -->',
      'Why',
      '<!-- SECTION:DESCRIPTION:END -->',
    ),
    'tasks/b.md': note('---', 'state: todo', '---', '# B', '', 'How', '```', '\\*', '```'),
  });
  expect(Object.fromEntries(tasks.map(({ title, notes }) => [title, notes]))).toEqual({
    A: 'Why',
    B: 'How\n```\n\\*\n```',
  });
});

test('notes change the revision, even beyond the cut, and never the id', async () => {
  const long = 'word '.repeat(100);
  const tasks = [];
  for (const under of ['', `\n  - ${long}a`, `\n  - ${long}b`])
    tasks.push(...(await listTasks({ 'Home.md': `- [ ] A${under}` })));
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(1);
  expect(new Set(tasks.map(({ revision }) => revision)).size).toBe(3);
  expect(tasks[1]).toMatchObject({ notes: tasks[2].notes, notesTruncated: true });
  expect(tasks[1].notes).toHaveLength(200);

  const vault = makeVault({ 'Home.md': `- [ ] A\n  - ${long}b` });
  for (const { id, revision } of tasks.slice(0, 2))
    await expect(setStatus(vault.app, id, 'done', revision)).rejects.toThrow(/has changed/);
  await setStatus(vault.app, tasks[2].id, 'done', tasks[2].revision);
});

test('show and a claim have the notes whole, up to 16 KiB', async () => {
  const [some, many] = ['é'.repeat(5000), '😀'.repeat(5000)];
  const vault = makeVault({ [TODAY]: note('- [ ] A', `  ${some}`, '- [ ] B', `  ${many}`) });
  const { task } = await show(vault, 'A');
  expect([task.notes, task.notesTruncated]).toEqual([some, undefined]);
  expect((await show(vault, 'B')).task).toMatchObject({
    notes: `${'😀'.repeat(4095)}…`,
    notesTruncated: true,
  });
  const { suggestions } = await suggest(vault.app, { limit: 2, claim: 'me', ttl: 60 });
  expect(suggestions.map((each) => each.task.notes.length)).toEqual([5000, 199]);
});

test.each(['👨‍👩‍👧', '🇳🇴', 'e\u0301', '👍🏽', 'क्षि'])('a cut never splits %s', async (character) => {
  for (const lead of ['', 'x', 'xx', 'xxx']) {
    const vault = makeVault({ [TODAY]: note('- [ ] A', `  ${lead}${character.repeat(6000)}`) });
    const [listed] = (await allTasks(vault.app)).tasks;
    for (const { notes } of [listed, (await show(vault, 'A')).task])
      expect(notes.replaceAll(character, '')).toBe(`${lead}…`);
  }
});

test('an icon bullet is no sub-task, and a task under it is', async () => {
  const vault = makeVault({ 'A.md': note('- [ ] A', '  - [i] Phase', '    - [ ] B') });
  expect(titles((await show(vault, 'A')).children)).toEqual(['B']);
});

test('a task with no notes adds nothing for them to the index', () => {
  const parsed = parseNote('- [ ] A\n  - [ ] B', { syntax: DEFAULT_SYNTAX, isDaily: false });
  const stored = makeNote({ path: 'A.md', day: undefined, modifiedAt: 0 }, parsed, DEFAULT_SYNTAX);
  expect(formatIndex([{ note: stored, proof: 'sum' }], '').toString()).not.toContain('notes');
});

test('show has direct sub-tasks, and the open blockers of the task and its parent', async () => {
  const vault = makeVault({
    'A.md': note('- [ ] A ⛔ x,y,z', '  - [x] B', '  - [ ] C', '    - [ ] D'),
    'X.md': note('- [ ] X 🆔 x', '- [x] Y 🆔 y', '- [ ] Z 🆔 z'),
  });
  const { children, blockedBy } = await show(vault, 'A');
  expect([titles(children), titles(blockedBy)]).toEqual([
    ['B', 'C'],
    ['X', 'Z'],
  ]);
  expect(titles((await show(vault, 'D')).blockedBy)).toEqual(['X', 'Z']);
  await expect(showTask(vault.app, 'abcdef123')).rejects.toMatchObject({ code: 'not-found' });
});

test("an issue's notes are its body, which cannot be added to", async () => {
  const hub = await startGitHub();
  onTestFinished(hub.stop);
  hub.assign(1, { body: `Steps\r\n${'x'.repeat(300)}` });
  const { app, briefing } = makeVault({}, { github: { apiUrl: hub.url } });
  const [{ id, notes }] = (await briefing()).inbox;
  expect(notes).toHaveLength(200);
  expect((await showTask(app, id)).task.notes).toBe(`Steps\n${'x'.repeat(300)}`);
  for (const request of [
    { action: 'edit', ids: id, values: { notes: 'x' } },
    { action: 'add', values: { text: 'x', after: id } },
  ])
    await expect(perform(app, request)).rejects.toMatchObject({ code: 'unsupported' });
});

test("the sidebar's tooltip has the notes", async () => {
  const { rows } = await draw({ [TODAY]: note('- [ ] A', '  - not **yet**') });
  expect(rows[0].children(10)[0].tooltip()).toContain('- not **yet**');
});

test('the notes of deeply nested tasks are together no longer than their note', () => {
  const levels = Array.from({ length: 90 }, (_, depth) => '\t'.repeat(depth));
  const text = levels
    .map((tabs, n) => `${tabs}- [ ] T${n}\n${tabs}\t- ${'x'.repeat(99)}\n`)
    .join('');
  const { entries } = parseNote(text, { syntax: DEFAULT_SYNTAX, isDaily: false });
  expect(entries.map(({ notes }) => notes.length)).toEqual(levels.map(() => 101));
});
