// Backlog.md's own program sets up each project, reads back what Freshlist wrote, and edits it again.
import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { setPriority } from '../support/actions';
import { outcomeOf } from '../support/outcome';
import { makeVault, note, titles } from '../support/vault';

const BACKLOG = join(
  dirname(createRequire(import.meta.url).resolve('backlog.md/package.json')),
  'cli.js',
);

async function makeProject(...flags) {
  const vault = makeVault();
  const backlog = async (...args) => {
    const { code, stdout, stderr } = await outcomeOf(
      spawn(process.execPath, [BACKLOG, ...args], { cwd: vault.root, env: vault.env }),
    );
    expect(code, stderr).toBe(0);
    return stdout;
  };
  await backlog('init', 'Shed', '--defaults', '--no-git', '--integration-mode', 'none', ...flags);
  const view = async (id) => JSON.parse(await backlog('task', 'view', id, '--json')).task;
  return { vault, backlog, view };
}

test.each(['backlog', '.backlog', 'docs/plan (old)', '.config/work'])(
  'in %s, tasks are listed and finished, and drafts and completed ones are not listed',
  async (folder) => {
    const { vault, backlog, view } = await makeProject('--backlog-dir', folder);
    const task = (id, title) =>
      note('---', `id: ${id}`, `title: ${title}`, 'status: In Progress', '---', '- [ ] Step');
    await backlog('task', 'create', 'Roof');
    vault.write({
      [`${folder}/completed/task-7 - Gate.md`]: task('TASK-7', 'Gate'),
      [`${folder}/drafts/draft-1 - Pond.md`]: task('DRAFT-1', 'Pond'),
      '.config/Other.md': '- [ ] Hidden\n',
    });
    expect(titles((await vault.json('find', 'is:open')).tasks)).toEqual(['Roof']);
    await vault.json('done', await vault.idOf('Roof'));
    expect((await view('1')).status).toBe('Done');

    const [gate] = (await vault.json('find', 'is:done Gate')).tasks;
    expect(await vault.run('reopen', gate.id)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/in that folder/),
    });
  },
);

test('what looks like a date or a number stays text, also after its next edit', async () => {
  const { vault, backlog, view } = await makeProject();
  await backlog('task', 'create', 'Roof', '--labels', 'shed');
  const id = await vault.idOf('Roof');
  await vault.json('edit', id, '--title', '2026-05-15', '--tag', '2026-06-01', '--tag', '1_000');
  await vault.json('wait', id);
  await backlog('task', 'edit', '1', '--priority', 'low');
  expect(await view('1')).toMatchObject({
    title: '2026-05-15',
    labels: ['shed', '2026-06-01', '1_000', 'waiting'],
  });
});

test('a postponement, which its next edit would drop, is refused', async () => {
  const { vault, backlog } = await makeProject();
  await backlog('task', 'create', 'Roof');
  const path = `backlog/tasks/${readdirSync(vault.file('backlog/tasks'))[0]}`;
  const [id, text] = [await vault.idOf('Roof'), vault.read(path)];
  for (const args of [
    ['postpone', id, 'friday'],
    ['postpone', id, 'today'],
    ['edit', id, '--scheduled', 'friday'],
  ])
    expect(await vault.run(...args)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Roof.*Backlog\.md has no such date/),
    });
  expect(vault.read(path)).toBe(text);

  await vault.json('edit', id, '--due', 'today');
  expect(vault.read(path)).toContain('due_date: "2026-05-13"\n');
  expect((await vault.json('postpone', id, 'today')).changed).toBe(false);
});

test.each([
  [
    ['P0', 'P1', 'P2', 'P3'],
    ['p0', 'p1', 'p2', 'p3', 'p3'],
  ],
  [
    ['Now', 'Later'],
    ['now', 'now', 'now', 'later', 'later'],
  ],
  [
    ['Blocker', 'Very High', 'High', 'Normal', 'Low', 'Very Low'],
    ['blocker', 'high', 'normal', 'low', 'very low'],
  ],
])('its own priorities %j are the ones written', async (priorities, words) => {
  const { vault, backlog, view } = await makeProject();
  const config = `${vault.read('backlog/config.yml')}\npriorities: ${JSON.stringify(priorities)}\n`;
  vault.write({ 'backlog/config.yml': config });
  await backlog('task', 'create', 'Roof', '--priority', priorities.at(-1));
  const [{ id, priority }] = (await vault.json('find', 'Roof')).tasks;
  expect(priority).toMatch(/^low/);
  const written = [];
  for (const level of ['highest', 'high', 'medium', 'low', 'lowest']) {
    await setPriority(vault.app, id, level);
    written.push((await view('1')).priority);
  }
  expect(written).toEqual(words);
});
