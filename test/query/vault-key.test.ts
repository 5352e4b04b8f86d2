import { expect, test } from 'vitest';
import { find } from '../../src/day/find';
import { makeVault, note, titles, TODAY } from '../support/vault';

test('vault: finds the same tasks beside another vault as it does alone', async () => {
  const work = makeVault({ [TODAY]: note('- [ ] Ship') }, { name: 'work' });
  const home = makeVault({
    [TODAY]: note('- [ ] Swim'),
    '.freshlist/config.json': { name: 'Home life' },
  });
  const both = work.open({ vaults: [work.root, home.root] });
  const search = async (app, filter) => titles((await find(app, filter, { limit: 9 })).tasks);
  for (const filter of ['vault:"home life"', '-vault:work'])
    for (const [app, found] of [
      [both, ['Swim']],
      [home.app, ['Swim']],
      [work.app, []],
    ])
      expect(await search(app, filter)).toEqual(found);
  expect(await search(both, 'vault:WORK,"Home life"')).toEqual(['Ship', 'Swim']);
});
