// A user who has had 0.2.0 may still have all of this, so the current build must go on reading it.
import { describe, expect, test } from 'vitest';
import { filesIn, titles } from './product';
import { restore } from './samples';
import stored from './stored-0.2.json';

describe.each(Object.entries(stored.receipts))('the receipt of %s', (_, sample) => {
  test.each(['by its id', 'as the latest'])('is undone %s', async (how) => {
    const { home, receipt, before } = await restore(sample);
    await home.json('undo', ...(how === 'by its id' ? [receipt] : []));
    expect(filesIn(home.vault)).toEqual(before);
  });
});

describe('the journal of a move that was killed', () => {
  const { before, notes: after } = stored.receipts['a move between notes'];

  async function settle(moment) {
    const { home } = await restore(stored.journals[moment]);
    expect((await home.json('tasks')).sources).toMatchObject([{ problems: [] }]);
    expect(Object.keys(filesIn(home.state)).join()).not.toContain('journal');
    return home;
  }

  test('while it wrote the second note is rolled back', async () => {
    expect(filesIn((await settle('while it wrote the second note')).vault)).toEqual(before);
  });

  test('after it wrote both notes is finished, with a receipt', async () => {
    const home = await settle('after it wrote both notes');
    expect(filesIn(home.vault)).toEqual(after);
    await home.json('undo');
    expect(filesIn(home.vault)).toEqual(before);
  });
});

test('the history knows a former id, a former box and the day of a tick', async () => {
  const { home, formerId } = await restore(stored.history);
  const { logbook } = await home.json('list');
  expect(logbook).toMatchObject([{ title: 'Tax' }]);
  await home.json('done', formerId);
  await home.json('reopen', logbook[0].id);
  expect(home.read('Home.md')).toBe('- [/] Tax\n- [x] Paint the gate\n');
});

test.each([
  ['the state folder', stored.localFleet],
  ['Redis', stored.redisFleet],
])('in %s, failures, activity and claims are read, and follow their tasks', async (_, sample) => {
  const tagged = sample.notes['Home.md'].replace(/Tax|Rent/g, '$& #bills');
  const { home } = await restore({ ...sample, notes: { ...sample.notes, 'Home.md': tagged } });
  const failure = { owner: 'first', reason: 'The site is down' };
  const { today } = await home.json('list');
  expect(today).toMatchObject([
    { title: 'Tax #bills', failures: [failure], restingUntil: expect.any(String) },
    { title: 'Rent #bills', claimedBy: 'second' },
  ]);
  expect((await home.json('activity')).events).toMatchObject([
    { what: 'claimed', title: 'Rent', owner: 'second' },
    { what: 'failed', title: 'Tax', ...failure },
    { what: 'claimed', title: 'Tax', owner: 'first' },
  ]);
  expect(await home.json('retry', today[0].id)).toMatchObject({ changed: true });
  const { task } = await home.json('done', today[1].claimId, '--owner', 'second');
  expect(task).toMatchObject({ title: 'Rent #bills', status: 'done' });
});

test.each([
  ['In town', 'Tax #town'],
  ['Overdue', 'Rent'],
])('the saved view "%s" runs', async (name, title) => {
  const { home } = await restore(stored.views);
  const { results } = await home.json('query', '--view', name);
  expect(titles(results[0].groups[0].tasks)).toEqual([title]);
});
