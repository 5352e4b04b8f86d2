import { describe, expect, test } from 'vitest';
import { act } from '../../support/actions';
import { makeVault, note, titles, TODAY } from '../../support/vault';

const YESTERDAY = 'Daily/2026-05-12.md';
const KEPT = ['- [ ] Rake', '- [ ] Sow', '- [ ] Weed'];

const carry = (before, after, kept = KEPT, files = {}) =>
  makeVault({ [YESTERDAY]: note(...kept, before), [TODAY]: note(...kept, after), ...files });

async function listCarried(vault) {
  const { today } = await vault.briefing();
  return titles(today.filter(({ carriedFrom }) => carriedFrom));
}

describe('a task that is reworded as its list is carried over', () => {
  test.each([
    ['- [ ] Order seed for the beds', '- [ ] Order seed for the north beds (beans, peas)'],
    ['- [ ] Order seed and twine for the beds', '- [ ] Order twine for the beds'],
    ['- [ ] Sow the north beds today\n- [ ] Sow the south beds today', '- [ ] Sow the beds today'],
    ['- [ ] Saatgut für die Beete bestellen', '- [ ] **Saatgut** — für die Beete bestellen'],
    ['- [ ] **SHOP-142** Find out why it fails', '- [ ] SHOP-142: ask for the logs'],
    ['- [ ] SHOP-142 Find out why it fails', '- [x] SHOP-142 Solved'],
  ])('is one task: %j and %j', async (before, after) => {
    expect(await listCarried(carry(before, after))).toEqual([]);
  });

  test('is in Left out, which gives the new words', async () => {
    const { omitted } = await carry('- [ ] SHOP-142 Look', '- [ ] SHOP-142 Ask').briefing();
    expect(omitted.find(({ task }) => task.title === 'SHOP-142 Look')).toMatchObject({
      reason: 'superseded',
      because: "reworded as “SHOP-142 Ask”: today's note",
    });
  });

  test('is followed past a day with other tasks, and through a second rewording', async () => {
    const vault = carry(
      '- [ ] Order seed for the north beds',
      '- [ ] Order seed for north beds',
      KEPT,
      {
        'Daily/2026-05-08.md': note(...KEPT, '- [ ] Order seed for the beds'),
        'Daily/2026-05-09.md': note('- [ ] Swim'),
      },
    );
    expect(await listCarried(vault)).toEqual(['Swim']);
  });

  test('is not written to in the place of the older line', async () => {
    const vault = carry('- [ ] SHOP-142 Look', '- [ ] SHOP-142 Ask');
    await act(vault, 'done', 'SHOP-142 Look');
    expect(vault.read(YESTERDAY)).toContain('- [x] SHOP-142 Look');
    expect(vault.read()).toContain('- [ ] SHOP-142 Ask');
  });
});

test('spacing alone makes no other task, even where nothing else was copied', async () => {
  expect(await listCarried(carry('- [ ] 화분 물 주기', '- [ ] 화분 물주기', []))).toEqual([]);
});

describe('a task that only looks like a later one is still carried over', () => {
  const SEED = 'Order seed for the beds';
  const LONGER = '- [ ] Order seed for the north beds';

  test.each([
    ['Send the quote to Acme', '- [ ] Send the quote to Globex'],
    ['Read chapter 3 of the manual', '- [ ] Read chapter 4 of the manual'],
    ['Call the bank', '- [ ] Call the bank manager'],
    ['SHOP-142 Look', '- [ ] SHOP-143 Look'],
    ['SHOP-142 Look', '- [ ] SHOP-142 Test\n- [ ] SHOP-142 Deploy'],
    ['SHOP-142 Look', '- [i] SHOP-142 was discussed'],
    [SEED, `${LONGER} 📅 2026-05-13`],
    [SEED, `- [ ] Allotment\n  ${LONGER}`],
    [SEED, '- [ ] Ask who can order seed for the beds while I am away in June'],
  ])('%j, beside %j', async (before, after) => {
    expect(await listCarried(carry(`- [ ] ${before}`, after))).toEqual([before]);
  });

  test('if the earlier day had both', async () => {
    expect(await listCarried(carry(`- [ ] ${SEED}\n${LONGER}`, LONGER))).toEqual([SEED]);
  });

  test('if the list was not carried over', async () => {
    expect(await listCarried(carry(`- [ ] ${SEED}`, LONGER, KEPT.slice(1)))).toEqual([SEED]);
  });

  test('if all that the days share is habits', async () => {
    const vault = carry(`- [ ] ${SEED}`, LONGER, KEPT, { 'Templates/Daily.md': note(...KEPT) });
    expect(await listCarried(vault)).toEqual([SEED]);
  });

  test("under another client's heading", async () => {
    const vault = carry(`### Acme\n- [ ] ${SEED}\n### Globex`, `### Acme\n### Globex\n${LONGER}`, [
      '## Tasks',
      ...KEPT,
    ]);
    expect(await listCarried(vault)).toEqual([SEED]);
  });
});
