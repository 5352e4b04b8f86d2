// Beside other vaults, a vault's ids carry its name. What it stores does not.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { answersTo, qualifyId, toVaultTag } from '../../src/core/address';
import { allTasks } from '../../src/day/briefing';
import { isNamedBy, printId } from '../../src/sources';
import { setStatus } from '../support/actions';
import { writeFiles } from '../support/files';
import { makeVault, note, TODAY } from '../support/vault';

const TEXT = note('- [ ] Paint 🆔 p1', '  - [ ] Sand');

async function makeTwo() {
  const work = makeVault({ [TODAY]: TEXT }, { name: 'work' });
  const home = join(work.home, 'home');
  writeFiles(home, { [TODAY]: TEXT, 'Shed.md': '' });
  const app = work.open({ vaults: [work.root, home] });
  const { tasks } = await allTasks(app);
  const [paint, sand] = tasks.filter(({ vault }) => vault === 'work');
  const readHome = (path = TODAY) => readFileSync(join(home, path), 'utf8');
  return { work, home, app, paint, sand, readHome };
}

test('a tag is safe to type, and differs for names that differ', () => {
  const names = ['work', 'My notes', 'my, notes', '仕事', '家', 'a@b', '$(x)', 'x'.repeat(200)];
  const tags = names.map(toVaultTag);
  expect(tags.filter((tag) => !/^[\w.-]{1,32}$/.test(tag))).toEqual([]);
  expect([tags[0], new Set(tags).size]).toEqual(['work', names.length]);
  expect(toVaultTag('Café'.normalize('NFD'))).toBe(toVaultTag('Café'));
});

test('an id answers to its start, with its own tag or none', () => {
  const id = qualifyId('1a2b3c4d5e6f', 'work');
  const typed = ['1a2b3c', '1a2b3c@work', '1a2b3c@wor', '1a2b3c@home', '1a2b3@work'];
  expect(typed.filter((each) => answersTo(id, each))).toEqual(['1a2b3c', '1a2b3c@work']);
  expect(printId(id)).toBe(id);
});

test("an issue's id is never cut short", () => {
  const id = 'garden/planner#12';
  expect([printId(id), isNamedBy(id, 'garden/planner#1')]).toEqual([id, false]);
});

test('a parent and a 🆔 are those of the same vault', async () => {
  const { app, paint, sand, readHome } = await makeTwo();
  expect(sand.parentId).toBe(paint.id);
  const { task } = await setStatus(app, paint.id, 'done');
  expect([task.id, task.vault, readHome()]).toEqual([paint.id, 'work', TEXT]);
});

test('an old id works when its vault is opened alone, and never in another', async () => {
  const { work, home, app, sand } = await makeTwo();
  await perform(app, { action: 'edit', ids: sand.id, values: { title: 'Sand twice' } });
  await expect(setStatus(work.open({ vaults: [home] }), sand.id, 'done')).rejects.toThrow();
  const { task } = await setStatus(work.app, `${sand.id.slice(0, 7)}@work`, 'done');
  expect([task.title, task.vault]).toEqual(['Sand twice', undefined]);
});

test('a task moves only within its own vault', async () => {
  const { work, home, app, paint, readHome } = await makeTwo();
  const move = (target) => perform(app, { action: 'move', ids: paint.id, values: { target } });
  await expect(move(join(home, 'Shed.md'))).rejects.toThrow('is not a place in the vault');
  const { task } = await move('Shed.md');
  expect([task.id, work.read('Shed.md'), readHome('Shed.md')]).toEqual([
    expect.stringMatching(/@work$/),
    TEXT,
    '',
  ]);
});
