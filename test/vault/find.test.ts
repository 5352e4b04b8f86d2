import { expect, test } from 'vitest';
import { findVault } from '../../src/vault/find';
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
  expect(await findVault([vault], undefined, DAY)).toEqual({
    vault,
    guessedBecause: `${path} ${reason}`,
  });
  expect(await findVault([vault], 'chosen', DAY)).toEqual({ vault: 'chosen' });
});
