import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { readAll } from '../../src/day/read';
import { showTask } from '../../src/day/show';
import { agentsGroup } from '../../src/editor/sidebar/agents';
import { listFleetTasks } from '../../src/day/fleet-tasks';
import { releaseClaim } from '../../src/fleet/releasing';
import { renewClaim } from '../../src/fleet/renewing';
import { listLostClaims, readFleetState } from '../../src/fleet/fleet-state';
import { releaseClaims } from '../../src/fleet/steering';
import { claimNext } from '../support/claims';
import { withRedis } from '../support/hub-vault';
import { makeVault, note } from '../support/vault';

/** A row is a heading, a ticked task after `x `, a task to be claimed after `* `, or else an open task. */
const toNote = (rows) =>
  note(
    ...rows.map((row) =>
      row.startsWith('#')
        ? row
        : `- [${row.startsWith('x ') ? 'x' : ' '}] ${row.replace(/^[x*] /, '')}`,
    ),
  );

async function open(rows, options = {}, files = {}) {
  const first = toNote(rows.map((row) => (row.startsWith('* ') ? `${row} ⏫` : row)));
  const vault = makeVault({ 'TODO.md': first, ...files }, options);
  const take = async (owner) => (await claimNext(vault.app, owner, 600, 1, 'is:open')).claim;
  const ids = [];
  for (const row of rows) if (row.startsWith('* ')) ids.push((await take(`a${ids.length}`)).id);
  return {
    vault,
    app: vault.app,
    ids,
    take,
    save: (...now) => vault.write({ 'TODO.md': toNote(now) }),
    held: async () =>
      listFleetTasks(await readAll(vault.app)).map(
        ({ title, claimedBy }) => `${claimedBy}: ${title}`,
      ),
  };
}

test.each([
  ['the only line', ['* Fix login'], ['Fix login on Safari']],
  ['the first line', ['* Fix login', 'Docs'], ['Fix login on Safari', 'Docs']],
  ['the last line', ['Docs', '* Fix login'], ['Docs', 'Fix login on Safari']],
  ['a ticked neighbour', ['A', '* Fix login', 'B'], ['x A', 'Fix login on Safari', 'x B']],
  ['a deleted neighbour', ['A', 'B', '* Fix login', 'C'], ['A', 'Fix login on Safari', 'C']],
  ['a new neighbour', ['A', '* Fix login', 'B'], ['A', 'New', 'Fix login on Safari', 'B']],
  [
    'a neighbour that was filed as done',
    ['# Now', 'A', '* Fix login', '# Done'],
    ['# Now', 'Fix login on Safari', '# Done', 'x A'],
  ],
  ['a renamed heading', ['# Now', 'A', '* Fix login'], ['# Soon', 'A', 'Fix login on Safari']],
  ['an equal line', ['* Fix login', 'A', 'Fix login'], ['Fix login on Safari', 'A', 'Fix login']],
  ['capitals and marks', ['* fix: LOGIN, Firefox'], ['Fix login on Safari']],
])('a claim follows a rewording, with %s', async (_, before, after) => {
  const { save, held } = await open(before);
  save(...after);
  expect(await held()).toEqual(['a0: Fix login on Safari']);
});

test.each([
  ['Sand (30 min)', 'Sand (2h)', ['a0: Sand (2h)']],
  ['Sand (30 min)', 'Sand', ['a0: Sand']],
  ['Sand (30 min)', 'Paint (30 min)', []],
])("an estimate is none of a title's words: %s, then %s", async (title, reworded, expected) => {
  const { save, held } = await open([`* ${title}`]);
  save(reworded);
  expect(await held()).toEqual(expected);
});

test.each([
  ['修复登录问题', '修复移动端的登录问题', '更新用户文档'],
  ['ログインの不具合を直す', 'Safariでログインの不具合を直す', '請求書を送る'],
  ['แก้ไขหน้าเข้าสู่ระบบ', 'แก้ไขหน้าเข้าสู่ระบบบนมือถือ', 'เขียนเอกสารใหม่'],
])('a title with no spaces has words too: %s', async (title, reworded, other) => {
  const { save, held } = await open([`* ${title}`]);
  save(reworded);
  expect(await held()).toEqual([`a0: ${reworded}`]);
  save(other);
  expect(await held()).toEqual([]);
});

test.each([
  ['keeps only half of the words', ['* Fix login'], ['Fix search']],
  ['was its neighbour', ['* Fix login', 'Fix login page'], ['Fix login page']],
  ['is a reworded neighbour', ['* Fix login', 'Fix login page'], ['Fix login page first']],
  ['stands elsewhere', ['A', '* Fix login', 'B'], ['A', 'B', 'Fix login on Safari']],
  ['is under another heading', ['# A', '* Fix login', '# B'], ['# A', '# B', 'Fix login too']],
  [
    'was moved there',
    ['* Fix login', ...'ABCDEFGH', 'Fix login page'],
    ['Fix login page', ...'ABCDEFGH'],
  ],
  ['came from another note', ['* Fix login'], ['Fix login for guests']],
])('a claim does not follow to a line that %s', async (_, before, after) => {
  const { app, ids, save, held } = await open(
    before,
    {},
    { 'Later.md': toNote(['Fix login for guests']) },
  );
  save(...after);
  expect(await held()).toEqual([]);
  await expect(perform(app, { action: 'done', ids: ids[0] })).rejects.toThrow(/No task/);
});

test.each([3, 16])(
  '%i held neighbours that are reworded at once keep their owners',
  async (size) => {
    const titles = Array.from({ length: size }, (_, index) => `Port the module ${index}`);
    const { save, held } = await open(titles.map((title) => `* ${title}`));
    const before = await held();
    save(...titles.map((title) => `${title} to Rust`));
    expect(await held()).toEqual(before.map((each) => `${each} to Rust`));
    expect(before).toHaveLength(size);
  },
);

test('a task that is split in two keeps its claim, but is not finished by a guess', async () => {
  const { app, ids, save, held } = await open(['* Fix login']);
  save('Fix login on Safari', 'Fix login on Chrome');
  expect(await held()).toEqual(['a0: Fix login on Safari']);
  await expect(perform(app, { action: 'done', ids: ids[0] })).rejects.toThrow(/could mean/);
});

describe.each([
  ['the state folder', async () => ({})],
  ['Redis', async () => (await withRedis()).options],
])('in %s', (_, optionsFor) => {
  test('the old id works through two rewordings, and nobody else gets the line', async () => {
    const { vault, app, ids, save, take } = await open(['* Fix login'], await optionsFor());
    const [id] = ids;
    save('Fix login on old Safari');
    expect(await Promise.all(['b', 'c', 'd'].map(take))).toEqual([null, null, null]);
    save('Repair sign-in on old Safari');
    expect(await take('b')).toBeNull();
    expect((await renewClaim(app, id, 'a0', 600)).claims).toMatchObject([{ id }]);
    expect((await showTask(app, id)).task.title).toBe('Repair sign-in on old Safari');
    await perform(app, { action: 'done', ids: id, owner: 'a0' });
    expect(vault.read('TODO.md')).toMatch(/^- \[x\] Repair/);
    expect(await readFleetState(app)).toEqual({ claims: [], stuck: [] });
  });

  test('a rewording by hand and then one by Freshlist keep the claim', async () => {
    const { vault, app, ids, save, held } = await open(['* Fix login'], await optionsFor());
    save('Fix login on Safari');
    const values = { title: 'Something else' };
    await perform(app, { action: 'edit', ids: await vault.idOf('Fix login on Safari'), values });
    expect(await held()).toEqual(['a0: Something else']);
    expect((await showTask(app, ids[0])).task.title).toBe('Something else');
    expect((await releaseClaim(app, ids[0], 'a0')).released?.owner).toBe('a0');
  });

  test('a line that was seen beside the task is not taken for it later', async () => {
    const { app, ids, save, held } = await open(['* Fix login'], await optionsFor());
    const { since } = (await app.claims.list())[0];
    save('Fix login', 'Fix login tests');
    // A file system may round the time of this edit down to before the claim.
    const rounded = new Date(Date.parse(since) - 1000);
    utimesSync(join(app.vaults[0].root, 'TODO.md'), rounded, rounded);
    await renewClaim(app, ids[0], 'a0', 600);
    save('Fix login tests');
    expect(await held()).toEqual([]);
  });

  test('a claim that has lost its task stays in sight until it is released', async () => {
    const { app, ids, save } = await open(['* Fix login'], await optionsFor());
    save('Docs');
    await expect(renewClaim(app, ids[0], 'a0', 60_000)).rejects.toThrow(/cannot be found/);
    const { claims } = await readFleetState(app);
    expect(claims).toMatchObject([{ title: 'Fix login', lost: true }]);
    expect(Date.parse(claims[0].expiresAt)).toBeLessThan(Date.now() + 1_000_000);

    const view = await readAll(app);
    const lists = { agents: [], lostClaims: listLostClaims(view, []) };
    const [row] = agentsGroup(lists, view.clock)[0].children(50);
    expect(row).toMatchObject({ label: 'Fix login', menu: ['releaseClaim'] });
    expect(await releaseClaims(app, [], [row.claim])).toMatchObject({ changed: true });
    expect((await readFleetState(app)).claims).toEqual([]);
  });
});

describe('with two copies of a vault', () => {
  async function openCopies(rows, otherRows) {
    const { options } = await withRedis();
    const other = makeVault({ 'TODO.md': toNote(otherRows) }, options);
    const takeOther = async () => (await claimNext(other.app, 'b', 600, 1, 'is:open')).claim;
    return { ...(await open(rows, options)), other, takeOther };
  }

  test('a rewording in one frees the task in neither', async () => {
    const { app, ids, save, take, takeOther } = await openCopies(['* Fix login'], ['Fix login']);
    save('Fix login on Safari');
    expect([await take('b'), await takeOther()]).toEqual([null, null]);
    await perform(app, { action: 'edit', ids: ids[0], values: { title: 'Something else' } });
    expect([await take('b'), await takeOther()]).toEqual([null, null]);
  });

  test('a copy that lacks the task leaves its claim alone, and hands out a line like it', async () => {
    const { other, ids, held, takeOther } = await openCopies(
      ['* Test the parser'],
      ['Test the lexer'],
    );
    expect(await takeOther()).toMatchObject({ title: 'Test the lexer' });
    other.write({ 'TODO.md': toNote(['Test the lexer', 'Docs']) });
    await renewClaim(other.app, ids[0], 'a0', 600);
    await expect(showTask(other.app, ids[0])).rejects.toThrow(/No task/);
    expect(await held()).toEqual(['a0: Test the parser']);
  });
});
