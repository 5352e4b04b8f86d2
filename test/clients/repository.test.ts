// In a repository that is its own vault every Markdown file is a note, and work must go on as ever.
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENTS } from './harness/clients';
import { User } from './harness/user';

const FILES = {
  'README.md': '# Kiln\n\nFires pots.\n\n* small\n* quiet\n',
  'docs/guide.md': '# Guide\n\n* load it\n',
  'docs/old.md': '# Old\n',
  'kiln.js': 'export const heat = 900;\n',
};
const FINISHED = '# Kiln\n\nFires pots and tiles.\n\n- small\n- quiet\n';

test.each(CLIENTS)('$title edits, formats, commits and switches branch', async (client) => {
  const user = new User(client);
  onTestFinished(() => user.sandbox.remove());
  await user.setUp(FILES);
  const { agent, end } = await user.prompt();
  const readme = user.file('README.md');

  /** The word is put together by the shell, so a refusal that quotes the command lacks it. */
  async function succeed(command: string) {
    expect(await agent.shell(`${command} && printf 'went%s' through`)).toContain('wentthrough');
  }

  await succeed('git switch -c tiles');
  await agent.read(readme);
  await agent.edit(readme, 'Fires pots.', 'Fires pots and tiles.');
  await agent.write(user.file('docs/tiles.md'), '# Tiles\n');
  await succeed(`echo 'export const heat=1100' > kiln.js`);
  await succeed('prettier --write README.md docs/guide.md kiln.js');
  await succeed('git rm docs/old.md');
  await succeed('git add README.md docs kiln.js && git commit -m "Fire tiles, as README.md says"');
  expect(await user.git('show', 'tiles:README.md')).toBe(FINISHED);
  expect(await user.git('show', 'tiles:docs/guide.md')).toBe('# Guide\n\n- load it\n');
  expect(await user.git('show', 'tiles:docs/tiles.md')).toBe('# Tiles\n');
  expect(await user.git('show', 'tiles:kiln.js')).toBe('export const heat = 1100;\n');

  // The agent's own edit and its formatter left its copy current, so it may take an edit back.
  await succeed(`echo 'A slip.' >> README.md`);
  await succeed('git checkout -- README.md');
  expect(user.read('README.md')).toBe(FINISHED);

  await succeed('git switch main');
  expect(user.read('README.md')).toBe(FILES['README.md']);
  await succeed('git diff tiles -- README.md && git merge tiles');
  await end();

  expect(user.read('README.md')).toBe(FINISHED);
  expect(existsSync(user.file('docs/old.md'))).toBe(false);
  expect(await user.git('status', '--porcelain')).toBe('');
});
