import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLIENTS } from './harness/clients';
import { URGENT, User } from './harness/user';

describe.each(CLIENTS)('$title', (client) => {
  async function setUpUser() {
    const user = new User(client);
    onTestFinished(() => user.sandbox.remove());
    await user.setUp({ 'Plan.md': 'Never read.\n' });
    return user;
  }

  test('in another folder there is no briefing, and the server has nothing of the vault', async () => {
    const user = await setUpUser();
    const cwd = user.sandbox.makeFolder('my notes too');
    await user.git('init', cwd);
    const { agent, end } = await user.prompt({ cwd });
    expect(agent.opening.everything).not.toContain(URGENT);
    expect(await agent.ask('get_today')).not.toContain(URGENT);
    await end();
  });

  test("uninstalling ends the briefing, the server and the guard, and leaves the user's settings", async () => {
    const user = await setUpUser();
    await user.freshlist('hook', 'uninstall');
    for (const [path, text] of Object.entries(client.settings))
      expect(readFileSync(join(user.sandbox.home, path), 'utf8')).toBe(text);

    const { agent, end } = await user.prompt();
    expect(agent.opening.everything).not.toContain(URGENT);
    expect(await agent.ask('get_today')).not.toContain(URGENT);
    await agent.shell('echo Replaced. > Plan.md');
    expect(user.read('Plan.md')).toBe('Replaced.\n');
    await end();
  });
});
