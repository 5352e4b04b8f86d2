import { expect, test } from 'vitest';
import { addDays } from '../../src/core/day';
import { DAY, makeVault, note, titles } from '../support/vault';

const KEPT = ['Rake', 'Sow', 'Weed'];

/** Each list is one day's open tasks, and the last is today's. */
async function listCarried(...days) {
  const notes = days.map((tasks, index) => [
    `Daily/${addDays(DAY, index + 1 - days.length)}.md`,
    note(...tasks.map((title) => `- [ ] ${title}`)),
  ]);
  const { today } = await makeVault(Object.fromEntries(notes)).briefing();
  return titles(today.filter(({ carriedFrom }) => carriedFrom));
}

test('a task that was not picked for today is carried over, however often it was before', async () => {
  const all = ['Prune', ...KEPT];
  expect(await listCarried(all, all, all, KEPT)).toEqual(['Prune']);
});

test.each([
  ['Review chapter 3 notes', 'Review chapter 3 notes with the tutor'],
  ['Order seed and twine for the beds', 'Order twine for the beds'],
  ['SHOP-142 Write the tests', 'SHOP-142 Deploy'],
])('%j is carried over beside %j', async (before, after) => {
  expect(await listCarried([...KEPT, before], [...KEPT, after])).toEqual([before]);
});

test('spacing alone makes no other task', async () => {
  expect(await listCarried(['화분 물 주기'], ['화분 물주기'])).toEqual([]);
});

test("the latest note's leftovers come first, each note's in its order", async () => {
  expect(await listCarried(['A', 'B'], ['C', 'D'], [])).toEqual(['C', 'D', 'A', 'B']);
});
