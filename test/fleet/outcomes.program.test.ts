import { expect, test } from 'vitest';
import { withGitHub } from '../support/hub-vault';
import { serve } from '../support/mcp';
import { makeVault, note } from '../support/vault';

test.each(['- [ ] Fake', '--json', '-V', '--'])('the note %s is no flag', async (text) => {
  const vault = makeVault({ 'TODO.md': '- [ ] Schema\n' });
  const id = await vault.idOf('Schema');
  await vault.run('done', id, '--note', text, '--owner', 'bot');
  expect((await vault.json('activity')).events).toMatchObject([{ note: text, owner: 'bot' }]);
});

test("over MCP a note is the holder's, or else the client's, and the review has both", async () => {
  const vault = makeVault({ 'TODO.md': note('- [ ] Schema', '- [ ] Docs') }, { now: null });
  const { call } = await serve(vault);
  const { claim } = await call('suggest_next', { claim: 'bot', where: 'Schema' });
  await call('complete_task', { id: claim.id, note: 'Three tables' });
  await call('update_task', { id: await vault.idOf('Docs'), status: 'done', note: 'Two pages' });
  expect((await call('daily_review')).agents.finished).toMatchObject([
    { title: 'Docs', owner: 'test', note: 'Two pages' },
    { title: 'Schema', owner: 'bot', note: 'Three tables' },
  ]);
  expect((await vault.run('activity')).stdout).toMatch(/Schema {2}bot\n {2}Three tables/);
});

test('an issue takes no note, and says where one goes', async () => {
  const { vault } = await withGitHub(1);
  const [{ id }] = (await vault.briefing()).inbox;
  expect(await vault.run('done', id, '--note', 'Fixed')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('only reads GitHub'),
  });
});
