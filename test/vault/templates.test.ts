import { expect, test } from 'vitest';
import { addTask } from '../support/actions';
import { TODAY, makeVault, note } from '../support/vault';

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

test.each([
  ['# Monday, June 3, 2024', '# Wednesday, May 13, 2026'],
  ['---\nmood:\n---\n\n## 2024-06-03', '---\nmood:\n---\n\n## 2026-05-13'],
  ['# Sober since 2024-06-03', '# Sober since 2024-06-03'],
  ['# 2024-06-03 is the exam', '# 2024-06-03 is the exam'],
  ['# Exam\n## 2024-06-03', '# Exam\n## 2024-06-03'],
])('the template title %j gives %j', async (title, filled) => {
  const vault = makeVault({ ...SETTINGS, 'Templates/Plan.md': note(title, '## Tasks') });
  await addTask(vault.app, 'Oil hinges');
  expect(vault.read(TODAY)).toBe(note(filled, '## Tasks', '- [ ] Oil hinges'));
});
