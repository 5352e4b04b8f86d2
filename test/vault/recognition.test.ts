import { expect, test } from 'vitest';
import { makeVault } from '../support/vault';

const CODE = { 'README.md': '- [ ] Document it\n', 'main.c': '', 'src/a.c': '', 'src/b.c': '' };

test.each([
  ['an old daily note', { 'a/b/c/2019-03-04.md': '' }],
  ['a week', { '2026-W20.md': '' }],
  ['a dated note among notes', { 'Notes/2026-05-12 with the bank.md': '' }],
  ['a dated note with a task', { 'calls/2026-05-12-bank.md': '- [ ] Sign\n' }],
  ['a folder of lists', { 'tasks/garden.md': '- [ ] Weed\n' }],
  ['a list', { 'TODO.md': '' }],
  ['a journal', { 'devlog.md': '## 2026-05-12\n\n- Began\n' }],
  ['a task file', { 'agent/tasks/sweep.md': '---\nstate: todo\n---\n# Sweep\n' }],
  ['more notes than other files', { 'a.md': '', 'b.MD': '', 'c/d.md': '', '.DS_Store': '' }],
])('a folder with %s holds notes', async (_, files) => {
  expect(await makeVault({ ...CODE, ...files }).app.vaults[0].holdsNotes()).toBe(true);
});

test.each([
  ['nothing', {}],
  ['code', CODE],
  ['as many notes as other files', { 'README.md': '', 'main.c': '' }],
  ['a dated changelog', { ...CODE, 'CHANGELOG.md': '## 2026-05-12\n\n- Began\n' }],
  ['a post', { ...CODE, 'blog/2026-05-12-we-have-launched.md': '' }],
  ['a post of one word', { ...CODE, '_posts/2026-05-12-hello.md': '' }],
  ['release notes', { ...CODE, 'release-notes/2026-05-12-a-big-one.md': '' }],
  ['a dated record', { ...CODE, 'src/dialog/2026-05-12-new-buttons.md': '' }],
  ['a manual of its tasks', { ...CODE, 'tasks/overview.md': '# Tasks\n' }],
  ['a page about a class', { ...CODE, 'docs/task.run.md': '# Task.run\n' }],
  ['a folder of build tasks', { ...CODE, 'tasks/README.md': '' }],
  ["its packages' notes", { 'main.js': '', 'node_modules/a/2026-05-12.md': '', '.x/a.md': '' }],
])('a folder with %s does not', async (_, files) => {
  expect(await makeVault(files).app.vaults[0].holdsNotes()).toBe(false);
});
