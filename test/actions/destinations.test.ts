import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { act, capture, logWork } from '../support/actions';
import { makeVault, note, TODAY } from '../support/vault';

const add = (vault, text, to?) => perform(vault.app, { action: 'add', values: { text, to } });

const TEMPLATED = {
  '.obsidian/daily-notes.json': { folder: 'Daily', template: 'T/Day' },
  'T/Day.md': note('# {{date:dddd}} after [[{{yesterday}}]]', '## Tasks', '## Notes'),
  'A.md': '- [ ] Pack\n',
};

test.each([
  ['Tomorrow', '2026-05-14', 'Thursday after [[2026-05-13]]'],
  ['2026-06-01', '2026-06-01', 'Monday after [[2026-05-31]]'],
  ['2026-05-12', '2026-05-12', 'Tuesday after [[2026-05-11]]'],
  ['daily/2026-05-15.md', '2026-05-15', 'Friday after [[2026-05-14]]'],
])(
  "a new daily note for %s comes from the template, with that day's dates",
  async (to, day, title) => {
    const vault = makeVault({ ...TEMPLATED, 'Daily/2026-05-01.md': 'x\n' });
    const path = `Daily/${day}.md`;
    for (const write of [
      () => add(vault, 'Pack', to),
      () => act(vault, 'move', 'Pack', { target: to }),
    ]) {
      expect((await write()).task.path).toBe(path);
      expect(vault.read(path)).toBe(note(`# ${title}`, '## Tasks', '- [ ] Pack', '## Notes'));
      await undo(vault.app);
      expect(existsSync(vault.file(path))).toBe(false);
    }
  },
);

test('another note gets no template, a project keeps its name, and a day must exist', async () => {
  const vault = makeVault({ ...TEMPLATED, 'Projects/Tomorrow.md': '- [ ] Dream\n' });
  for (const path of ['Daily/Ideas.md', 'Trips/2026-05-15.md']) {
    await add(vault, 'Fly', path);
    expect(vault.read(path)).toBe('- [ ] Fly\n');
  }
  expect((await add(vault, 'Fly', 'tomorrow')).path).toBe('Projects/Tomorrow.md');
  await expect(add(vault, 'Fly', '2026-02-30')).rejects.toThrow(/not a day/);
});

test('in a journal, another day gets its own heading', async () => {
  const days = ['## 2026-05-11', '- [x] A', '', '## 2026-05-12', '- [x] B', '', '## 2026-05-13'];
  const vault = makeVault({ 'Journal.md': note(...days, '- [ ] Pack', '- [ ] Stay') });
  await act(vault, 'move', 'Pack', { target: 'tomorrow' });
  await add(vault, 'Fly', '2026-05-14');
  expect(vault.read('Journal.md')).toBe(
    note(...days, '- [ ] Stay', '', '## 2026-05-14', '- [ ] Pack', '- [ ] Fly'),
  );
});

test('an excluded daily note is not written', async () => {
  const vault = makeVault({
    [TODAY]: 'Private\n',
    '.freshlist/config.json': { dailyFolder: 'Daily', exclude: [TODAY] },
  });
  await expect(capture(vault.app, 'Idea')).rejects.toThrow(/excluded/);
  expect(vault.read()).toBe('Private\n');
});

const ARCHIVE = ['', '***', '', '## Archive', '', '- [x] Old'];
const SETTINGS = ['', '', '%% kanban:settings', '```', '{"kanban-plugin":"board"}', '```', '%%'];
const board = (...lines) => ['---', 'kanban-plugin: board', '---', '', ...lines].join('\n');

test.each([
  [
    ['## Next', '', '- [ ] A', '\t- a'],
    ['- [ ] Fresh'],
    ['', '## Tasks', '', '- [ ] B', ...SETTINGS],
  ],
  [['## Next'], ['', '- [ ] Fresh'], ['', '## Doing', '', '- [ ] B', ...ARCHIVE, ...SETTINGS]],
  [['## Only'], ['', '- [ ] Fresh'], SETTINGS],
  [['## Only', '', '- [ ] A'], ['- [ ] Fresh'], ARCHIVE],
  [[], ['## Tasks', '- [ ] Fresh', ''], [...ARCHIVE.slice(1), ...SETTINGS]],
])('a card goes last in the first lane: %j', async (above, card, below) => {
  for (const saved of [(text) => text, (text) => text.replaceAll('\n', '\r\n')]) {
    const before = saved(board(...above, ...below));
    const vault = makeVault({ 'A.md': '- [ ] Fresh\n', 'Board.md': before });
    for (const write of [
      () => add(vault, 'Fresh', 'Board.md'),
      () => act(vault, 'move', 'Fresh', { target: 'Board.md' }),
    ]) {
      await write();
      expect(vault.read('Board.md')).toBe(saved(board(...above, ...card, ...below)));
      await undo(vault.app);
      expect(vault.read('Board.md')).toBe(before);
    }
  }
});

test('a daily note that is a board keeps its archive and its settings last', async () => {
  const vault = makeVault({ [TODAY]: board('## Next', ...ARCHIVE, ...SETTINGS) });
  for (const text of ['One', 'Two']) {
    await logWork(vault.app, text);
    await capture(vault.app, text);
  }
  await add(vault, 'Fresh');
  const lanes = '## Next\n\n- [ ] Fresh\n\n## Work Log\n- One\n- Two\n\n## Captures\n- Two\n- One';
  expect(vault.read()).toBe(board(lanes, ...ARCHIVE, ...SETTINGS));
});

test("a week's note cannot stand for a later day, so a new task is scheduled for it", async () => {
  const vault = makeVault({
    '2026-W18.md': '- [x] a\n',
    '2026-W19.md': '- [x] b\n',
    '2026-W20.md': '- [ ] Sweep\n',
  });
  const add = (text, to) => perform(vault.app, { action: 'add', values: { text, to } });
  await add('Pack', 'tomorrow');
  await add('Call', 'today');
  expect(vault.read('2026-W20.md')).toBe('- [ ] Sweep\n- [ ] Pack ⏳ 2026-05-14\n- [ ] Call\n');
  expect((await act(vault, 'move', 'Sweep', { target: 'tomorrow' })).notices).toEqual([
    'That note is for a whole week. To plan a task for 2026-05-14, postpone it.',
  ]);
});
