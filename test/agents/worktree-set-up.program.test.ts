import { spawn } from 'node:child_process';
import { expect, test } from 'vitest';
import { builtCli } from '../support/build';
import { outcomeOf } from '../support/outcome';
import { makeRepository } from '../support/repository';

function runIn({ env }, cwd, args, input = '') {
  const child = spawn(process.execPath, [builtCli(), ...args], { env, cwd });
  child.stdin.end(input);
  return outcomeOf(child);
}

test.each(['tree', 'app/.trees/one'])(
  'with a set-up in the main folder, the worktree at %s writes and guards its own notes',
  async (path) => {
    const { vault, main, addTree } = makeRepository({ 'TODO.md': '- [ ] Schema\n' });
    const installed = await runIn(vault, main.root, [
      'hook',
      'install',
      '--client',
      'claude',
      '--vault',
      '.',
    ]);
    expect(installed).toMatchObject({ code: 0 });
    const tree = addTree(path);
    const claiming = ['next', '--claim', 'a', '--where', 'is:open', '--json'];
    const { claim } = JSON.parse((await runIn(vault, main.root, claiming)).stdout);
    expect(await runIn(vault, tree.root, ['done', claim.id])).toMatchObject({ code: 0 });
    expect([main.read(), tree.read()].map((text) => text.includes('[x]'))).toEqual([false, true]);

    const event = {
      hook_event_name: 'PreToolUse',
      session_id: 'one',
      cwd: tree.root,
      tool_name: 'Write',
      tool_input: { file_path: 'TODO.md', content: 'Nothing\n' },
    };
    const guarded = await runIn(
      vault,
      tree.root,
      ['hook', '--client', 'claude'],
      JSON.stringify(event),
    );
    expect(guarded.stdout).toContain('"deny"');
  },
);
