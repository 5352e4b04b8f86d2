import { expect, test } from 'vitest';
import { compareTurns } from '../../src/agents/hooks/turns';
import { Seen } from '../../src/agents/memory/seen';
import { selectBriefing } from '../../src/day/briefing';
import { readAll } from '../../src/day/read';
import { makeVault, note, TODAY } from '../support/vault';

test('the news is the same when the hook compares again, as it does if the claims answer last', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Oil', '- [ ] Sand') });
  const app = vault.open();
  const seen = new Seen(undefined, app.vaults);
  for (const task of selectBriefing(await readAll(app)).today) seen.tasks.record(task);
  vault.write({ [TODAY]: note('- [x] Oil', '- [ ] Sand') });

  const view = await readAll(app);
  const memory = { seen, vaults: app.vaults, readNotes: [], hasRead: () => false };
  const listFates = () => compareTurns(memory, view, selectBriefing(view)).news.fates;
  expect(listFates()).toMatchObject([{ title: 'Oil', now: 'done' }]);
  expect(listFates()).toMatchObject([{ title: 'Oil', now: 'done' }]);
});
