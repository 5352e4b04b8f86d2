import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtCli } from '../support/build';
import { outcomeOf } from '../support/outcome';
import { makeVault } from '../support/vault';

function hook(vault, input, { client = 'claude', script = builtCli(), env = {} } = {}) {
  const args = [script, 'hook', '--client', client, '--vault', vault.root];
  const child = spawn(process.execPath, args, { env: { ...vault.env, ...env }, cwd: vault.root });
  child.stdin.end(input);
  return outcomeOf(child);
}

const toEvent = (hook_event_name, command, tool_response = undefined) =>
  JSON.stringify({
    hook_event_name,
    session_id: 'one',
    tool_name: 'Bash',
    tool_input: { command },
    tool_response,
  });

const SILENT = { code: 0, stdout: '', stderr: '' };
const OVERWRITE = toEvent('PreToolUse', 'echo Other > Note.md');

test('each client is refused in its own form, also after a byte-order mark', async () => {
  const vault = makeVault({ 'Note.md': 'Mine\n' });
  const reason = expect.stringContaining('"Mine"');
  const ask = async (client) =>
    JSON.parse((await hook(vault, `\ufeff${OVERWRITE}`, { client })).stdout);
  expect(await ask('gemini')).toEqual({ decision: 'deny', reason });
  expect((await ask('codex')).hookSpecificOutput).toEqual({
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: reason,
  });
});

test('bad input and an unusable state folder block nothing', async () => {
  const vault = makeVault({ 'Note.md': 'Mine\n' });
  for (const input of ['', '{', 'null', '{"hook_event_name":"PreToolUse"}', 'x'.repeat(7e7)])
    expect(await hook(vault, input)).toMatchObject(SILENT);
  const env = { FRESHLIST_STATE_DIR: vault.file('Note.md') };
  expect(await hook(vault, OVERWRITE, { env })).toMatchObject(SILENT);
});

test('a call on another file does not load the main bundle', async () => {
  const vault = makeVault({ 'Note.md': 'Mine\n' });
  const script = join(vault.home, 'cli.js');
  fs.copyFileSync(builtCli(), script);
  fs.writeFileSync(join(vault.home, 'main.cjs'), 'console.log("loaded"); process.exit()');
  const other = toEvent('PreToolUse', 'echo Other > main.c');
  expect(await hook(vault, other, { script })).toMatchObject(SILENT);
  expect((await hook(vault, OVERWRITE, { script })).stdout).toBe('loaded\n');
});

test("a change through Freshlist's command line keeps the copy current, and is logged once", async () => {
  const vault = makeVault({ 'Note.md': '- [ ] One\n' });
  await hook(vault, toEvent('PostToolUse', 'cat Note.md', '- [ ] One\n'));
  const id = await vault.idOf('One');
  await hook(vault, toEvent('PreToolUse', `freshlist done ${id}`));
  await vault.json('done', id);
  await hook(vault, toEvent('PostToolUse', `freshlist done ${id}`));
  expect((await vault.json('changes')).changes).toMatchObject([{ via: 'terminal' }]);
  expect(await hook(vault, OVERWRITE)).toMatchObject(SILENT);
});

test('the script that answers every tool call holds no library', () => {
  expect(fs.statSync(builtCli()).size).toBeLessThan(48 * 1024);
});
