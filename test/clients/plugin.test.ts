import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { locateClient } from '../../scripts/lib/clients.mjs';
import { root } from '../../scripts/lib/project.mjs';
import { claude } from './harness/clients';
import { URGENT, User } from './harness/user';

/** The plugin is copied out of the checkout, so that it cannot lean on what no package holds. */
function copyPlugin() {
  const user = new User(claude);
  onTestFinished(() => user.sandbox.remove());
  const folder = user.sandbox.makeFolder("the plugin's folder");
  for (const path of ['.claude-plugin', 'plugin', 'dist', 'package.json', 'LICENSE', 'README.md'])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  return { user, folder };
}

test('Claude Code finds nothing wrong with the plugin', async () => {
  const { user, folder } = copyPlugin();
  const command = ['node', locateClient('claude').entry, 'plugin', 'validate', '--strict', folder];
  const { code, stdout, stderr } = await user.sandbox.run(command, folder);
  expect(code, stdout + stderr).toBe(0);
});

test('the plugin brings the briefing, the skill, the server and the guard', async () => {
  const { user, folder } = copyPlugin();
  await user.setUp({ 'Plan.md': 'Dig the bed.\n' }, ['--plugin']);
  const { agent, end } = await user.prompt({
    flags: [`--plugin-dir=${folder}`],
    server: 'plugin_freshlist_freshlist',
  });
  expect(agent.opening.everything).toContain(URGENT);
  expect(agent.opening.everything).toContain('freshlist:freshlist');

  expect(await agent.ask('read_note', { path: 'Plan.md' })).toContain('Dig the bed.');
  await agent.shell('echo Sow. > Plan.md');
  user.append('Plan.md', 'Water.\n');
  expect(await agent.shell('echo Reap. > Plan.md')).toContain('Water.');
  expect(user.read('Plan.md')).toBe('Sow.\nWater.\n');
  await end();
});

test('beside a plain install, the plugin gives way, so the briefing comes once', async () => {
  const { user, folder } = copyPlugin();
  await user.setUp({ '.freshlist/hook.md': 'House rules apply.\n', 'Plan.md': 'Dig the bed.\n' });
  const { agent, end } = await user.prompt({ flags: [`--plugin-dir=${folder}`] });
  const { everything } = agent.opening;
  expect(everything).toContain('freshlist:freshlist');
  expect(everything.match(/House rules apply\./g)).toHaveLength(1);
  // A second hook would answer the first prompt with a line of its own.
  expect(everything.match(/Since the briefing|Since your last turn/g)).toEqual([
    'Since the briefing',
  ]);
  expect(everything).not.toContain('mcp__plugin_freshlist');

  expect(await agent.ask('read_note', { path: 'Plan.md' })).toContain('Dig the bed.');
  await agent.shell('echo Sow. > Plan.md');
  expect(await user.listChanges('Plan.md')).toHaveLength(1);
  await end();
});
