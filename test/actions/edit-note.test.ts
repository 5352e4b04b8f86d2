import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { appendMarkdown } from '../../src/markdown/edit/append';
import { applySplices } from '../../src/markdown/text/splice';
import { allTasks } from '../../src/day/briefing';
import { setStatus } from '../support/actions';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

const edit = (vault, path, values, more = {}) =>
  perform(vault.app, { action: 'editNote', values: { path, ...values }, ...more });
const replace = (vault, path, oldText, newText, more?) =>
  edit(vault, path, { oldText, newText }, more);
const appended = (text, markdown, ...headings) =>
  applySplices(text, [appendMarkdown(text, markdown, { headings }).splice]);
const claim = async (vault, title, owner) => {
  const { tasks } = await allTasks(vault.app);
  await vault.app.claims.take(
    tasks.find((task) => task.title === title),
    owner,
    600,
  );
};

const FORMS = {
  plain: (text) => Buffer.from(text),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  BOM: (text) => Buffer.from(`\ufeff${text}`),
  unended: (text) => Buffer.from(text.trimEnd()),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
};

test.each(Object.keys(FORMS))('a note saved as %s keeps its form, and is undone', async (name) => {
  const save = FORMS[name];
  const before = note('# Plan', 'Ship on', 'the 15th.', '## Log', '- Start');
  const vault = makeVault({ 'Plan.md': save(before) });
  const bytes = () => readFileSync(vault.file('Plan.md'));
  const first = await replace(vault, 'Plan', 'on\nthe 15th', 'by\nnoon on\r\nthe 22nd');
  const second = await edit(vault, 'Plan', { heading: 'Log', append: '- One\n- Two\n' });
  expect(bytes()).toEqual(
    save(note('# Plan', 'Ship by', 'noon on', 'the 22nd.', '## Log', '- Start', '- One', '- Two')),
  );
  expect([first.line, second.line]).toEqual([2, 7]);
  for (const { receipt } of [first, second]) await undo(vault.app, receipt);
  expect(bytes()).toEqual(save(before));
});

test('any replacement does what it says, and undo gives the note back', async () => {
  const vault = makeVault();
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '- [ ] b', '  ', '## c', '$&') });
  await fc.assert(
    fc.asyncProperty(text, text, text, text, async (above, old, next, below) => {
      const before = `${above}<${old}>${below}`;
      vault.write({ 'N.md': before });
      const { receipt } = await replace(vault, 'N.md', `<${old}>`, `${next}!`);
      expect(vault.read('N.md')).toBe(`${above}${next}!${below}`);
      await undo(vault.app, receipt);
      expect(vault.read('N.md')).toBe(before);
    }),
    { numRuns: 15 },
  );
});

test('undo gives back a final line break that an edit took', async () => {
  const vault = makeVault({ 'N.md': 'A\nB\n' });
  await undo(vault.app, (await replace(vault, 'N.md', 'B\n', 'C')).receipt);
  expect(vault.read('N.md')).toBe('A\nB\n');
});

test('a miss, several matches and bad arguments each say what is wrong', async () => {
  const before = note('One  “two”', 'aaa', 'Same', 'Same');
  const vault = makeVault({ 'N.md': before });
  for (const [values, code, words] of [
    [{ oldText: 'Same', newText: '' }, 'ambiguous', '2 times in N.md, on lines 3 and 4'],
    [{ oldText: 'aa', newText: '' }, 'ambiguous', 'on line 2'],
    [{ oldText: 'one "two"', newText: 'x' }, 'not-found', 'only in spacing'],
    [{ oldText: 'aaa\nOther', newText: 'x' }, 'not-found', 'first line is on line 2'],
    [{ oldText: 'bbb', newText: 'aaa' }, 'not-found', 'there already'],
    [{ oldText: '', newText: 'x' }, 'invalid', 'empty'],
    [{ oldText: 'aaa' }, 'invalid', 'either'],
    [{ oldText: 'aaa', newText: '', append: 'x' }, 'invalid', 'either'],
    [{ append: ' \n' }, 'invalid', 'no text'],
    [{ append: 'x', heading: 'A\nB' }, 'invalid', 'one line'],
    [{ append: 'x\0' }, 'invalid', 'NUL'],
    [{ append: 'é'.repeat(65537) }, 'too-large', '128 KiB'],
  ])
    await expect(edit(vault, 'N.md', values)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  expect(await replace(vault, 'N.md', 'aaa', 'aaa')).toMatchObject({ changed: false });
  expect(vault.read('N.md')).toBe(before);
});

test.each([
  ['', 'Text', [], 'Text\n'],
  ['A\n', 'B', [], 'A\n\nB\n'],
  ['- A\n', 'B', [], '- A\n\nB\n'],
  ['| a |\n| - |\n', '| b |', [], '| a |\n| - |\n| b |\n'],
  ['---\na: 1\n---', 'B', [], '---\na: 1\n---\n\nB'],
  ['---\n# Log\n---\n', 'B', ['Log'], '---\n# Log\n---\n\n## Log\nB\n'],
  ['```\n## Log\n```\n', 'B', ['### Log'], '```\n## Log\n```\n\n### Log\nB\n'],
  ['## 📝 Log\n### Old\nA\n\n## Z\n', 'B', ['log'], '## 📝 Log\n### Old\nA\n\nB\n\n## Z\n'],
  ['## C++\n## C#\n', 'B', ['C#'], '## C++\n## C#\nB\n'],
  ['## C++\n', 'B', ['C#'], '## C++\n\n## C#\nB\n'],
  ['## v1.2\n', 'B', ['v12'], '## v1.2\n\n## v12\nB\n'],
  ['## Log\n---\n## Z\n', 'B', ['Log'], '## Log\nB\n\n---\n## Z\n'],
  ['# Log\nSub\n---\n# Z\n', 'B', ['Log'], '# Log\nSub\n---\n\nB\n# Z\n'],
  ['## A\n## Z\n### Log\n', 'B', ['A', 'Log'], '## A\n\n### Log\nB\n## Z\n### Log\n'],
  ['- ## Log\n\t- A\n- Z\n', '- B', ['Log'], '- ## Log\n\t- A\n\t- B\n- Z\n'],
  ['## Log\n## Z\n```\n', '<!-- b --> %% *', ['Log'], '## Log\n<!-- b --> %% *\n## Z\n```\n'],
])('%j takes %j under %j', (before, markdown, headings, after) => {
  expect(appended(before, markdown, ...headings)).toBe(after);
});

test("nothing lands in open code, comments or front matter, or below a board's footer", () => {
  for (const open of ['## Log\n```js\nx\n', '## Log\n%%\nx\n', '## Log\n<!--\n'])
    for (const headings of [[], ['Log'], ['New']])
      expect(() => appended(open, 'B', ...headings)).toThrow('line 2 is never closed');
  expect(() => appended('---\na: 1\n', 'B\n\n---\nC')).toThrow('front matter');
  const lanes = '---\nkanban-plugin: board\n---\n\n## Doing\n\n- [ ] A';
  const footer = '\n\n***\n\n## Archive\n\n- [x] Z\n\n%% kanban:settings\n```\n{}\n```\n%%';
  for (const headings of [[], ['Doing']])
    expect(appended(lanes + footer, '- [ ] B', ...headings)).toBe(`${lanes}\n- [ ] B${footer}`);
  expect(appended(lanes + footer, '- [ ] B', 'New')).toBe(`${lanes}\n\n## New\n- [ ] B${footer}`);
});

test('appending creates a note, and a daily one from its template', async () => {
  const vault = makeVault({
    '.obsidian/daily-notes.json': { folder: 'Daily', template: 'Templates/Day' },
    'Templates/Day.md': note('# {{date:YYYY-MM-DD}}', '## Notes', '## Later'),
  });
  for (const [path, day] of [
    ['today', DAY],
    ['Daily/2026-05-20.md', '2026-05-20'],
    ['[[2026-05-21]]', '2026-05-21'],
  ]) {
    await edit(vault, path, { heading: 'Notes', append: 'Hello' });
    expect(vault.read(`Daily/${day}.md`)).toBe(note(`# ${day}`, '## Notes', 'Hello', '## Later'));
  }
  const { receipt, tasks } = await edit(vault, 'Meetings/Sync.md', { append: '- [ ] Tell' });
  expect([vault.read('Meetings/Sync.md'), titles(tasks)]).toEqual(['- [ ] Tell\n', ['Tell']]);
  await undo(vault.app, receipt);
  expect(existsSync(vault.file('Meetings'))).toBe(false);
  await expect(edit(vault, 'Mistyped', { append: 'x' })).rejects.toThrow('ends in .md');
  await expect(replace(vault, 'New.md', 'a', 'b')).rejects.toThrow('does not exist');
});

test("a journal's day is edited in its own section", async () => {
  const older = note('## 2026-05-12', '### Log', 'Same', '', '## 2026-05-11', 'Same');
  const vault = makeVault({ 'Journal.md': `# Journal\n\n## 2026-05-14\n\n${older}` });
  await edit(vault, 'today', { heading: 'Log', append: 'Same' });
  await replace(vault, 'today', 'Same', 'Mine');
  expect(vault.read('Journal.md')).toBe(
    `# Journal\n\n## 2026-05-14\n\n## ${DAY}\n\n### Log\nMine\n\n${older}`,
  );
  const { notices } = await edit(vault, 'today', { append: '## Meeting' });
  expect(notices.join()).toContain("ends the day's section");
});

test("a journal's heading with no day is today's", async () => {
  const older = note('## 2026-05-12', '### Log', 'Old', '', '## 2026-05-11', 'Older');
  const vault = makeVault({ 'Journal.md': `## Ideas\n## 2026-05-14\n\n${older}` });
  for (const heading of ['Log', 'Ideas', '2026-05-14'])
    await edit(vault, 'Journal.md', { heading, append: 'New' });
  expect(vault.read('Journal.md')).toBe(
    `## Ideas\nNew\n## 2026-05-14\nNew\n\n## ${DAY}\n\n### Log\nNew\n\n${older}`,
  );
  const { notices } = await edit(vault, 'Journal.md', { append: 'End' });
  expect(notices.join()).toContain('under 2026-05-11');
});

test('an empty text stands for an argument that is not used', async () => {
  const vault = makeVault({ 'N.md': 'A\n' });
  const empty = { oldText: '', newText: '', append: '', heading: '' };
  await edit(vault, 'N.md', { ...empty, append: 'B' });
  await edit(vault, 'N.md', { ...empty, oldText: 'A\n\n' });
  expect(vault.read('N.md')).toBe('B\n');
});

test('a task file in a hidden folder is edited, since it is read', async () => {
  const path = '.backlog/tasks/a.md';
  const vault = makeVault({
    '.backlog/config.yml': 'project_name: x\n',
    [path]: note('---', 'id: T-1', 'title: A', '---', 'Old'),
  });
  expect((await replace(vault, path, 'Old', 'New')).task.notes).toBe('New');
});

test('only a note that Freshlist reads is touched, wherever a link leads', async () => {
  const files = Object.fromEntries(
    ['Attic/A.md', '.hidden/A.md', '../Out/A.md', 'Templates/A.md', 'Old/A.md', 'Keys.txt'].map(
      (path) => [path, 'x'],
    ),
  );
  const vault = makeVault({
    ...files,
    '.freshlist/config.json': { exclude: ['Attic/**'] },
    '.obsidian/app.json': { userIgnoreFilters: ['Old/'] },
  });
  const targets = [...Object.keys(files), '../Out/Missing.md'];
  const folders = ['Attic', '.hidden', '../Out', 'Templates', 'Old'];
  targets.forEach((path, at) => symlinkSync(vault.file(path), vault.file(`Link${at}.md`)));
  folders.forEach((path, at) => symlinkSync(vault.file(path), vault.file(`Folder${at}`)));
  mkdirSync(vault.file('Daily'));
  symlinkSync(vault.file('../Out/A.md'), vault.file(TODAY));
  for (const path of [
    ...targets,
    ...targets.map((_, at) => `Link${at}.md`),
    ...folders.flatMap((each, at) => [`${each}/New.md`, `Folder${at}/New.md`, `Folder${at}/A.md`]),
    ...[
      'today',
      '[[A]]',
      vault.file('../Out/A.md'),
      'node_modules/A.md',
      'A.sync-conflict-20260101-120000-ABCDEFG.md',
      '',
      'A\n.md',
    ],
  ])
    await expect(edit(vault, path, { append: 'y' }), path).rejects.toMatchObject({
      name: 'Refusal',
    });
  expect(Object.keys(files).map((path) => vault.read(path))).toEqual(Object.values(files));
});

test('an id and a claim follow a reworded task, and never reach another', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Call', '- [ ] Drop', '- [ ] Keep') });
  const [call, drop] = [await vault.idOf('Call'), await vault.idOf('Drop')];
  await claim(vault, 'Call', 'a');
  const reword = (owner) =>
    replace(vault, 'today', 'Call', 'Phone\n  - [ ] Find the number', { owner });
  await expect(reword('b')).rejects.toMatchObject({ code: 'held' });
  await expect(replace(vault, 'today', '- [ ] Call\n', '', { owner: 'b' })).rejects.toMatchObject({
    code: 'held',
  });
  const { tasks } = await reword('a');
  expect(titles(tasks)).toEqual(['Phone', 'Find the number']);
  expect(await vault.app.claims.list()).toContainEqual(
    expect.objectContaining({ id: tasks[0].id, owner: 'a' }),
  );
  await replace(vault, 'today', '- [ ] Drop\n- [ ] Keep', '- [ ] Keep\n- [ ] New\n- [ ] Newer');
  await expect(setStatus(vault.app, drop, 'done')).rejects.toMatchObject({ code: 'not-found' });
  expect((await setStatus(vault.app, call, 'done')).task.title).toBe('Phone');
});

test('ticking a box ends its claim', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Call') });
  await claim(vault, 'Call', 'a');
  await replace(vault, 'today', '[ ]', '[x]', { owner: 'a' });
  expect(await vault.app.claims.list()).toEqual([]);
});
