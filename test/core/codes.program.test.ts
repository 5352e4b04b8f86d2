// A program tells causes apart by their codes, on the command line and over MCP.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/project.mjs';
import { serve } from '../support/mcp';
import { TODAY, makeVault, note } from '../support/vault';

const FILES = { [TODAY]: note('- [ ] Pay rent') };

async function refusalCode(vault, ...args) {
  const { code, stdout, stderr } = await vault.run(...args, '--json');
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  const { error } = JSON.parse(stderr);
  expect(`freshlist: ${error.message}\n`).toBe((await vault.run(...args)).stderr);
  return error.code;
}

test.each([
  ['not-found', ['done', 'abcdefabcdef']],
  ['not-found', ['add', 'Call', '--in', 'Elsewhere']],
  ['invalid', ['find', 'colour:red']],
  ['too-large', ['capture', 'x'.repeat(9000)]],
  ['too-large', ['find', 'x '.repeat(2000)]],
  ['unreadable', ['list', '--no-vault', '--vault', 'nowhere']],
])('a refusal is %s (%#)', async (code, args) => {
  expect(await refusalCode(makeVault(FILES), ...args)).toBe(code);
});

test('a refusal says that a task is held or has changed, or that a change is undone', async () => {
  const vault = makeVault(FILES);
  const [{ id, revision }] = (await vault.briefing()).today;
  await vault.json('next', '--claim', 'one');
  expect(await refusalCode(vault, 'done', id, '--owner', 'two')).toBe('held');
  await vault.json('release', id, '--owner', 'one');
  const { receipt } = await vault.json('priority', id, 'high');
  expect(await refusalCode(vault, 'done', id, '--if-revision', revision)).toBe('changed');
  await vault.json('undo', receipt);
  expect(await refusalCode(vault, 'undo', receipt)).toBe('undone');
});

test('a tool error has its code beside its text', async () => {
  const { raw } = await serve(makeVault(FILES));
  expect(await raw('complete_task', { id: 'abcdefabcdef' })).toMatchObject({
    isError: true,
    _meta: { freshlist: { code: 'not-found' } },
  });
});

test.each([
  ['malformed', { 'A.md': note('```', '- [ ] Hidden') }],
  ['conflict', { 'A.md': note('<<<<<<< a', '- [ ] One', '=======', '- [ ] Two', '>>>>>>> b') }],
  ['misconfigured', { '.freshlist/config.json': { exlude: [] } }],
  ['too-large', { 'A.md': 'x'.repeat(9 << 20) }],
])('a problem is %s', async (code, files) => {
  const { sources } = await makeVault({ ...FILES, ...files }).json('list');
  expect(sources[0].problems).toMatchObject([{ code }]);
});

test('the manual explains every code, and no other', () => {
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const declared = read('src/core/refusal.ts')
    .match(/type \w*Code =[^;]+/g)
    .join()
    .match(/(?<=')[a-z-]+(?=')/g);
  const [table] = read('docs/command-line.md').match(/^\| Code [^]+?\n\n/m);
  expect(table.match(/(?<=^\| `)[a-z-]+/gm).sort()).toEqual(declared.sort());
});
