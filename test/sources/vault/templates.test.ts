import { expect, test } from 'vitest';
import { addTask } from '../../support/actions';
import { TODAY, makeVault, note } from '../../support/vault';

const SETTINGS = { '.obsidian/daily-notes.json': { folder: 'Daily', template: 'Templates/Plan' } };

test.each([
  ['follows its renamed folder', { '9 Templates/Plan.md': note('Moved') }, ['Moved']],
  [
    'is the stated one while that exists',
    { 'Templates/Plan.md': note('Stated'), '9 Templates/Plan.md': note('Moved') },
    ['Stated'],
  ],
  [
    'is not guessed among namesakes',
    { '_templates/Plan.md': note('Moved'), '9 Templates/Plan.md': note('Moved') },
    [],
  ],
])('the daily template %s', async (_, files, words) => {
  const vault = makeVault({ ...SETTINGS, ...files });
  await addTask(vault.app, 'Oil hinges');
  expect(vault.read(TODAY).match(/Moved|Stated/g) ?? []).toEqual(words);
});
