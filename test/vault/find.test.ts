import { expect, test } from 'vitest';
import { findVaults } from '../../src/vault/find';
import { writeFiles } from '../support/files';
import { DAY, tempFolder } from '../support/vault';

test.each([
  ['TODO.md', 'is named like a list of tasks'],
  ['journal.md', 'is named like a journal'],
  ['tasks/paint.md', 'is named like a task file'],
  ['notes/task.paint.md', 'is named like a task file'],
  ['weeks/2026-W20.md', "is named like a week's note"],
  [`days/${DAY}.md`, 'is named after a recent day'],
])('a guess that rests on %s says so', async (path, reason) => {
  const vault = tempFolder();
  writeFiles(vault, { [path]: '', 'README.md': '' });
  expect(await findVaults([vault], [], DAY)).toEqual({
    vaults: [vault],
    guessedBecause: `${path} ${reason}`,
  });
  expect(await findVaults([vault], ['chosen'], DAY)).toEqual({ vaults: ['chosen'] });
});

test('every marked folder counts, and comes before the chosen vaults', async () => {
  const [work, code, home] = [tempFolder(), tempFolder(), tempFolder()];
  writeFiles(work, { '.obsidian/app.json': {} });
  writeFiles(code, { 'TODO.md': '' });
  writeFiles(home, { '.freshlist/config.json': {} });
  expect(await findVaults([work, code, home], ['a', 'b'], DAY)).toEqual({ vaults: [work, home] });
  expect(await findVaults([code], ['a', 'b'], DAY)).toEqual({ vaults: ['a', 'b'] });
});
