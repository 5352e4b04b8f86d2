import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { briefing } from '../../src/day/briefing';
import { writeFiles } from '../support/files';
import { CONFIG, makeTwoVaults } from '../support/two-vaults';
import { titles, TODAY } from '../support/vault';

const makeTwo = () => makeTwoVaults({ [TODAY]: '- [ ] Ship\n' }, { [TODAY]: '- [ ] Swim\n' });
const listLabels = (app) => app.vaults.map(({ label }) => label);

test('a folder that is given twice, or through a link, counts once', () => {
  const { vault, work, home, open } = makeTwo();
  const link = join(vault.home, 'shortcut');
  fs.symlinkSync(work, link);
  expect(listLabels(open(work, link, work))).toEqual([undefined]);
  expect(listLabels(open(link, home, work))).toEqual(['work', 'home']);
});

test('two vaults with one name, in any case, are refused until one is given another', () => {
  const { vault, work, open } = makeTwo();
  const other = join(vault.home, 'old', 'Work');
  writeFiles(other, { [TODAY]: '' });
  expect(() => open(work, other)).toThrow(/same name.*"name" in its \.freshlist\/config\.json/);
  writeFiles(other, { [CONFIG]: { name: 'archive' } });
  expect(listLabels(open(work, other))).toEqual(['work', 'archive']);
});

test('a missing vault does not keep its namesake from opening', async () => {
  const { vault, work, open } = makeTwo();
  const { today, sources } = await briefing(open(join(vault.home, 'unplugged', 'work'), work));
  expect(today).toMatchObject([{ title: 'Ship', vault: 'work' }]);
  expect(sources.map(({ state }) => state)).toEqual(['failed', 'fresh']);
});

test('a vault inside another is refused, until the outer one excludes it as it is told to', async () => {
  const { work, open } = makeTwo();
  const inner = join(work, 'clients', 'acme');
  writeFiles(inner, { [TODAY]: '- [ ] Invoice 📅 2026-05-13\n' });
  for (const roots of [
    [work, inner],
    [inner, work],
  ])
    expect(() => open(...roots)).toThrow('add "clients/acme/**" to "exclude"');
  writeFiles(work, { [CONFIG]: { exclude: ['clients/acme/**'] } });
  expect(titles((await briefing(open(work, inner))).today).sort()).toEqual(['Invoice', 'Ship']);
});

test('the first vault gives the timekeeping', () => {
  const { work, home, open } = makeTwo();
  writeFiles(home, { [CONFIG]: { timeZone: 'Pacific/Kiritimati' } });
  expect([open(work, home), open(home, work)].map((app) => app.clock().day)).toEqual([
    '2026-05-13',
    '2026-05-14',
  ]);
});
