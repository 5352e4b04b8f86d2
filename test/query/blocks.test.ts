import { expect, test } from 'vitest';
import { saveView } from '../support/actions';
import { queryNote, queryView, runViews } from '../../src/day/queries';
import { readAll } from '../../src/day/read';
import { VIEWS_PATH } from '../../src/query';
import { makeVault, note, titles } from '../support/vault';

const FILES = {
  'Shed/Tools.md': note('- [ ] Oil saw #metal', '- [x] Hang rake'),
  'Shed/Loft/Boxes.md': note('- [ ] Label boxes'),
  'Porch.md': note('- [ ] Sweep steps'),
};
const found = ({ results }) =>
  results.map(({ error, groups }) => error ?? titles(groups.flatMap(({ tasks }) => tasks)));

test.each(['\n', '\r\n'])('each block of a note has its own result (%j)', async (lineBreak) => {
  const board = [
    '\ufeff---',
    'TQ_extra_instructions: not done',
    'word: steps',
    '---',
    '```tasks',
    'folder includes {{query.file.folder}}',
    '```',
    '> [!todo] In a callout',
    '> ~~~tasks',
    '> preset this_folder_only',
    '>',
    '>   sort by nothing',
    '> ~~~',
    '````markdown',
    '```tasks',
    '```',
    '````',
    '- ```tasks',
    "  description includes {{query.file.property('word')}}",
    '  ```',
    '```tasks',
    'preset this_folder_only',
    '```',
    '```freshlist',
    'is:done',
    '```',
  ];
  const { app } = makeVault({ ...FILES, 'Shed/Board.md': board.join(lineBreak) });
  const answer = await queryNote(app, 'shed/board');
  expect(found(answer)).toEqual([
    ['Label boxes', 'Oil saw #metal'],
    expect.stringContaining('"sort by nothing"'),
    ['Sweep steps'],
    ['Oil saw #metal'],
    ['Hang rake'],
  ]);
  expect(answer.results.map(({ line }) => line)).toEqual([5, 9, 18, 21, 24]);
  expect(answer.results[1].errorAt).toEqual({ line: 12, start: 4, end: 19 });
});

test('a note that is missing, or outside the vault, is refused', async () => {
  const { app } = makeVault(FILES);
  await expect(queryNote(app, 'Cellar.md')).rejects.toThrow(/no note "Cellar.md"/);
  await expect(queryNote(app, '../Porch.md')).rejects.toThrow(/not in the vault/);
});

test('a saved view joins those that were written by hand', async () => {
  const vault = makeVault({ ...FILES, [VIEWS_PATH]: '# Ticked\r\n```tasks\r\ndone\r\n```' });
  await saveView(vault.app, 'Metal %% work %%', '#metal');
  expect(vault.read(VIEWS_PATH)).not.toMatch(/[^\r]\n/);
  expect(found(await queryView(vault.app, 'metal %% WORK %%'))).toEqual([['Oil saw #metal']]);
  expect(runViews(await readAll(vault.app))).toMatchObject([
    { name: 'Ticked', total: 1 },
    { name: 'Metal %% work %%', total: 1 },
  ]);
  await expect(queryView(vault.app, 'Wood')).rejects.toThrow(/"Wood".*"Ticked"/);
});

test.each([
  ['', 'Odd', 'size:large', /"size" is not a key/],
  ['', ' ', '#metal', /needs a name/],
  ['## Mine\n```tasks\n```\n', 'mine', '#metal', /already a view/],
  ['```\n', 'Lost', '#metal', /would not be read back/],
])('a view that could not be used is not saved (%j, %j)', async (before, name, filter, reason) => {
  const vault = makeVault({ [VIEWS_PATH]: before });
  await expect(saveView(vault.app, name, filter)).rejects.toThrow(reason);
  expect(vault.read(VIEWS_PATH)).toBe(before);
});
