import { expect, test } from 'vitest';
import { serve } from '../support/mcp';
import { makeVault, note, TODAY } from '../support/vault';

test('each front end names its author, and only a named owner is kept from a claim', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Oil', '- [ ] Paint \x1b[2J', '- [ ] Sand') });
  const [oil, paint, sand] = (await vault.briefing()).today.map(({ id }) => id);
  const server = await serve(vault);
  await server.call('suggest_next', { claim: 'holder', where: 'Oil' });

  vault.env.FRESHLIST_OWNER = 'runner';
  expect((await vault.run('done', oil)).stderr).toContain('holder');
  const { receipt } = await vault.json('done', paint);
  await vault.json('log', 'Painted', '--owner', 'flag');
  await server.call('update_task', { id: sand, waiting: true, owner: 'named' });
  await server.call('complete_task', { id: oil });
  await server.call('add_task', { text: 'Wax', owner: 'adder' });
  await server.call('write_handoff', { text: 'Wax is next', owner: 'leaver' });

  const { changes } = await server.call('get_activity');
  expect(changes.map(({ by, via }) => `${by} ${via}`)).toEqual([
    'leaver mcp',
    'adder mcp',
    'test mcp',
    'named mcp',
    'flag terminal',
    'runner terminal',
  ]);
  expect(await vault.json('changes', '--since', 'yesterday')).toEqual({ changes });
  expect(await vault.json('changes', '--since', '2999-01-01T00:00')).toEqual({ changes: [] });
  const { stdout } = await vault.run('changes', receipt);
  expect(stdout).toMatch(/runner \(terminal\).*Paint[^]*\n- - \[ \] Paint.*\n\+ - \[x\] Paint/);
  expect(stdout).not.toContain('\x1b');
});
