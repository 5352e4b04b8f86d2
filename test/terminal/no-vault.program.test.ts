import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withGitHub } from '../support/hub-vault';
import { outcomeOf } from '../support/outcome';
import { makeVault, titles } from '../support/vault';

const CODE = { 'README.md': '- [ ] Document it\n', 'main.c': '' };

function runnerIn(folder) {
  folder.flags = [];
  return (...args) => outcomeOf(folder.start(args, { cwd: folder.root }));
}

test.each([['list'], ['add Milk'], ['note'], ['handoff Stopped'], ['hook install'], ['mcp']])(
  'in a folder of code, %s is refused and creates nothing',
  async (line) => {
    const folder = makeVault(CODE);
    expect(await runnerIn(folder)(...line.split(' '))).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^freshlist: .*--vault.*\n$/),
    });
    expect(readdirSync(folder.root).sort()).toEqual(Object.keys(CODE));
    expect(existsSync(join(folder.home, '.claude'))).toBe(false);
  },
);

test('there the hook says so and exits 0, the demo is written, and the folder can be named', async () => {
  const run = runnerIn(makeVault(CODE));
  expect(await run('hook')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/no briefing.*--vault/),
  });
  expect((await run('demo', '../demo')).stdout).toContain('Wrote a demo vault');
  expect((await run('tasks', '--vault', '.')).stdout).toContain('Document it');
});

test('with another source on, that is read, and the folder is still not written', async () => {
  const { vault: folder } = await withGitHub(1, CODE);
  const run = runnerIn(folder);
  expect(titles(JSON.parse((await run('list', '--json')).stdout).inbox)).toEqual(['Bug 1']);
  expect(await run('add', 'Milk')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--vault'),
  });
  expect(readdirSync(folder.root).sort()).toEqual(Object.keys(CODE));
});
