import { describe, expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { allTasks } from '../../src/day/briefing';
import { showTask } from '../../src/day/show';
import { act } from '../support/actions';
import { DAY, makeVault, note, plugin, TODAY } from '../support/vault';

const finish = (vault, ids, text) =>
  perform(vault.app, { action: 'done', ids, values: { note: text } });
const listTasks = async ({ app }) => (await allTasks(app)).tasks;

test('the note goes under all that the task has, once, and one undo takes back both', async () => {
  const before = '- [ ] Parser\r\n\t- why\r\n\t- [ ] Lexer\r\n\t\t- how\r\n- [ ] Docs';
  const vault = makeVault({ 'TODO.md': before });
  const id = await vault.idOf('Parser');
  const change = await finish(vault, id, 'Merged\nin two parts');
  expect(change).toMatchObject({ message: 'Finished', task: { status: 'done', doneOn: DAY } });
  const after = vault.read('TODO.md');
  expect(after).toMatch(/how\r\n\t- Merged\r\n\t {2}in two parts\r\n- \[ \] Docs$/);
  expect((await finish(vault, id, 'Merged\nin two parts')).changed).toBe(false);
  expect(vault.read('TODO.md')).toBe(after);
  await undo(vault.app, change.receipt);
  expect(vault.read('TODO.md')).toBe(before);
});

test('a task that is ticked already still gets its note', async () => {
  const vault = makeVault({ 'TODO.md': '- [x] Parser\n' });
  const change = await act(vault, 'done', 'Parser', { note: 'Merged' });
  expect([change.message, vault.read('TODO.md')]).toEqual([
    'Notes added',
    '- [x] Parser\n  - Merged\n',
  ]);
});

test.each([false, true])('a repeat gets no note, with its line below: %s', async (isBelow) => {
  const vault = makeVault({
    ...plugin('obsidian-tasks-plugin', { recurrenceOnNextLine: isBelow }),
    'TODO.md': `- [ ] Back up 🔁 every day 📅 ${DAY}\n`,
  });
  const id = await vault.idOf('Back up');
  await finish(vault, id, '3 GB');
  const text = vault.read('TODO.md');
  await finish(vault, id, '3 GB');
  expect(vault.read('TODO.md')).toBe(text);
  const notes = (await listTasks(vault)).map(({ status, notes }) => [status, notes]);
  expect(notes.sort()).toEqual([
    ['done', '- 3 GB'],
    ['open', undefined],
  ]);
});

test('a task that repeats in place says that a second note was not added', async () => {
  const page = `- TODO Back up\n  SCHEDULED: <${DAY} Wed .+1d>\n`;
  const vault = makeVault({ 'logseq/config.edn': '{}', 'pages/a.md': page });
  const id = await vault.idOf('Back up');
  await finish(vault, id, '3 GB');
  const text = vault.read('pages/a.md');
  expect(text).toContain('- 3 GB');
  expect((await finish(vault, id, '4 GB')).notices.join()).toContain('was not added');
  expect(vault.read('pages/a.md')).toBe(text);
});

test('an empty note is none, colours go, and a long one is cut with a notice', async () => {
  const vault = makeVault({ 'TODO.md': note('- [ ] A', '- [ ] B', '- [ ] C') });
  await act(vault, 'done', 'A', { note: ' \n\x1b[0m\x07' });
  await act(vault, 'done', 'B', { note: '\x1b]0;npm\x07\x1b[1;32m12 passed\x1b(B\x1b[m\0' });
  const { notices } = await act(vault, 'done', 'C', { note: 'é'.repeat(500_000) });
  const [a, b] = await listTasks(vault);
  expect([a.status, a.notes, b.notes]).toEqual(['done', undefined, '- 12 passed']);
  expect(vault.read('TODO.md')).toMatch(/- é{4094}…\n$/);
  expect(notices.join()).toContain('8 KiB');
});

test('update_task takes a note only with the status done', async () => {
  const vault = makeVault({ 'TODO.md': '- [ ] A\n' });
  await expect(act(vault, 'update', 'A', { note: 'x', title: 'B' })).rejects.toThrow('"done"');
  await act(vault, 'update', 'A', { note: 'last', notes: 'first', status: 'done' });
  expect(vault.read('TODO.md')).toMatch(/^- \[x\] A.*\n {2}- first\n {2}- last\n$/);
});

const ODD_LINES = [
  ...['- [ ] Fake', '[ ] Fake', '1. [ ] Fake', '> - [ ] Fake', '- - [x] Fake', 'TODO Fake'],
  ...['# Heading', '## Tasks', '```', '~~~js', '---', '===', '-', '--force', '    code', '$$'],
  ...['%%', '%% kanban:settings', '<!--', '<!-- SECTION:NOTES:END -->', '<pre>', '<script>'],
  ...[
    '#human-only #task #waiting',
    '📅 2030-01-01 ⏫ 🆔 x ⛔ y 🔁 every day',
    '[due:: 2030-01-01]',
  ],
  ...['SCHEDULED: <2030-01-01 Tue>', 'template:: x', '#+BEGIN_SRC', '@{2030-01-01}', '^block'],
];
const ODD_NOTES = [
  ...ODD_LINES.flatMap((line) => [line, `Result\n${line}\nend`]),
  '---\nstatus: open\ntitle: Other\n---',
  'one\r- [ ] Fake\u2028- [ ] Fake\x85- [ ] Fake',
];

describe.each([
  ['a list', 'TODO.md', note('- [ ] Job', '  - [ ] Part', '- [ ] Next %% x %% <!-- y -->'), {}],
  ['a daily note', TODAY, note('## Captures', '- Job', '- Next', '## Tasks', '- [ ] Last'), {}],
  ['a callout', 'TODO.md', note('> [!todo]', '> 1. [ ] Job', '> 2. [ ] Next'), {}],
  ['Logseq', 'pages/a.md', note('- TODO Job', '- TODO Next'), { 'logseq/config.edn': '{}' }],
  [
    'a board',
    'Board.md',
    note('---', 'kanban-plugin: board', '---', '## To do', '- [ ] Job', '- [ ] Next', '## Done'),
    {},
  ],
  [
    'a task file',
    'backlog/tasks/task-1 - Job.md',
    note('---', 'id: task-1', 'title: Job', 'status: To Do', '---', '- [ ] Part'),
    { 'backlog/config.yml': 'project_name: x\n' },
  ],
])('in %s', (_, path, text, more) => {
  test('whatever a command prints stays text', { timeout: 120_000 }, async () => {
    const vault = makeVault({ ...more, [path]: text });
    const id = await vault.idOf('Job');
    const readFacts = async () =>
      (await listTasks(vault)).map((task) => {
        const ignored = { notes: 0, notesRevision: 0, notesTruncated: 0, revision: 0, line: 0 };
        return { ...task, ...ignored };
      });
    const plain = await finish(vault, id, undefined);
    const expected = await readFacts();
    await undo(vault.app, plain.receipt);
    for (const odd of ODD_NOTES) {
      const change = await finish(vault, id, odd);
      expect.soft(await readFacts(), odd).toEqual(expected);
      const { task } = await showTask(vault.app, change.task.id);
      expect.soft(task.notes, odd).toContain(/[a-z]+/.exec(odd)?.[0] ?? odd[0]);
      expect.soft((await finish(vault, id, odd)).changed, odd).toBe(false);
      await undo(vault.app, change.receipt);
      expect(vault.read(path), odd).toBe(text);
    }
  });
});
