// An id that was printed earlier finishes the task that it was printed for, or nothing.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { perform } from '../../src/changes/perform';
import { TaskFinder } from '../../src/vault/identity/finder';
import { computeId } from '../../src/vault/tasks/ids';
import { parseNote } from '../../src/markdown/notes/note';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { claimNext } from '../support/claims';
import { addTask, setStatus } from '../support/actions';
import { TODAY, makeVault, note } from '../support/vault';

const PAY = '- [ ] Pay';
const PAID = '- [x] Pay';
const [HOME, WORK, CLUB] = ['Home', 'Work', 'Club'].map((name) => [`## ${name}`, PAY]);
const [GAS, RENT, TAX] = ['gas', 'rent', 'tax'].map((bill) => [PAY, `  - the ${bill}`]);
const REFUSED = /Nothing was written/;

const taskAt = async (app, line, path = TODAY) =>
  (await allTasks(app)).tasks.find((task) => task.line === line && task.path === path);
const move = (app, ids, target, revisions?) =>
  perform(app, { action: 'move', ids, revisions, values: { target } });

/** Finishes a task, and returns the line that was ticked, or nothing if that was refused. */
async function finishedLine(app, id, revision?) {
  try {
    return (await setStatus(app, id, 'done', revision)).task.line;
  } catch (error) {
    expect(error.message).toMatch(REFUSED);
  }
}

describe.each([
  ['the same state folder', (vault) => vault.app],
  ['a new state folder', (vault) => vault.open({ stateFolder: join(vault.home, 'new') })],
  [
    'a renamed vault',
    (vault) => {
      renameSync(vault.root, `${vault.root} 2`);
      return vault.open({ vaults: [`${vault.root} 2`] });
    },
  ],
])('with %s', (_, reopen) => {
  test.each([
    ['a namesake arrives above', HOME, 2, [...WORK, ...HOME], undefined],
    ['a namesake arrives below', HOME, 2, [...HOME, ...WORK], undefined],
    ['an equal line arrives', [PAY], 1, [PAY, PAY], undefined],
    ['a third arrives above', [...HOME, ...WORK], 2, [...CLUB, ...HOME, ...WORK], 4],
    ['its namesake is deleted', [...HOME, ...WORK], 4, WORK, 2],
    ['it is deleted beside a namesake', [...HOME, ...WORK], 2, WORK, undefined],
    ['one of two equal lines is deleted', [PAY, PAY], 1, [PAY], undefined],
    ['an equal line is finished', [PAY, PAY], 2, [PAID, PAY], 2],
    ['lines with other sub-items swap', [...GAS, ...RENT], 1, [...RENT, ...GAS], 3],
    ['it goes and another comes', [...GAS, ...RENT], 1, [...RENT, ...TAX], undefined],
    ['lines of other priorities swap', [`${PAY} ⏫`, PAY], 1, [PAY, `${PAY} ⏫`], 2],
    ['lines that run on swap', [PAY, '  gas', PAY], 1, [PAY, PAY, '  gas'], 2],
  ])('when %s', async (_, before, line, after, expected) => {
    const vault = makeVault({ 'A.md': note(...before) });
    const { id } = await taskAt(vault.app, line, 'A.md');
    vault.write({ 'A.md': note(...after) });
    expect(await finishedLine(reopen(vault), id)).toBe(expected);
  });
});

test.each([
  ['it was ticked, and its old text typed again', [PAY], [PAID, PAY]],
  ['it was given a date, and its old text typed again', [PAY], [PAY, `${PAY} 📅 2026-06-01`]],
  ['it was ticked beside an equal line, and one more came', [PAY, PAY], [PAID, PAY, PAID]],
])('a revision picks no namesake when %s', async (_, before, after) => {
  const vault = makeVault({ [TODAY]: note(...before) });
  const { id, revision } = await taskAt(vault.app, 1);
  vault.write({ [TODAY]: note(...after) });
  await expect(setStatus(vault.app, id, 'done', revision)).rejects.toThrow(/could mean/);
  expect(vault.read()).toBe(note(...after));
});

test.each([
  ['a namesake arrives elsewhere', HOME, [...WORK, ...HOME], 4],
  ['its namesake is deleted', [...HOME, ...WORK], HOME, 2],
  ['it is tagged beside an equal line', [PAY, PAY], [`${PAY} #gas`, PAY], 1],
  ['an equal line arrives', [PAY], [PAY, PAY], undefined],
  ['it or its equal is deleted', [PAY, PAY], [PAY], undefined],
  ['it goes and another comes', [...HOME, ...WORK], [...CLUB, ...WORK], undefined],
  ['it goes and its namesake is tagged', [`${PAY} #a`, `${PAY} #b`], [`${PAY} #c`], undefined],
])('the id of a claimed task, when %s', async (_, before, after, expected) => {
  const vault = makeVault({ [TODAY]: note(...before) });
  const { claim } = await claimNext(vault.app, 'agent', 60, 1);
  vault.write({ [TODAY]: note(...after) });
  expect(await finishedLine(vault.app, claim.id)).toBe(expected);
});

describe('an id that a moved task left to a namesake', () => {
  async function arrange() {
    const vault = makeVault({ [TODAY]: note('## Tasks', PAY), 'B.md': '' });
    const { id } = await taskAt(vault.app, 2);
    const { task: moved } = await move(vault.app, id, 'B.md');
    const { task: newcomer } = await addTask(vault.app, 'Pay');
    expect(newcomer.id).toBe(id);
    return { vault, id, moved, newcomer };
  }

  test('is refused, with a way to name each that works', async () => {
    const { vault, id, moved, newcomer } = await arrange();
    await expect(setStatus(vault.app, id, 'done')).rejects.toThrow(
      `${moved.id} at B.md:1; or ${id} with the revision ${newcomer.revision} at ${TODAY}`,
    );
    await setStatus(vault.app, id, 'done', newcomer.revision);
    expect([vault.read().includes(PAID), vault.read('B.md')]).toEqual([true, note(PAY)]);
    expect((await setStatus(vault.app, moved.id, 'done')).task.path).toBe('B.md');
  });

  test('is still refused once the namesake has been moved too', async () => {
    const { vault, id, newcomer } = await arrange();
    await move(vault.app, id, 'C.md', newcomer.revision);
    await expect(setStatus(vault.app, id, 'done')).rejects.toThrow(/B\.md:1; or \w+ at C\.md:1/);
  });

  test("is the namesake's alone once the moved task is gone", async () => {
    const { vault, id } = await arrange();
    vault.write({ 'B.md': '' });
    expect((await setStatus(vault.app, id, 'done')).task.path).toBe(TODAY);
  });
});

test('an id works again when a change of it is taken back by hand', async () => {
  const vault = makeVault({ [TODAY]: note(PAY, PAY) });
  const [first, second] = (await allTasks(vault.app)).tasks;
  await perform(vault.app, { action: 'postpone', ids: first.id, values: { when: 'friday' } });
  vault.write({ [TODAY]: note(PAY, PAY) });
  expect(await finishedLine(vault.app, second.id)).toBe(2);
});

test('the start of an id that no task has fits no unrelated task', () => {
  const text = note(...Array.from({ length: 5000 }, (_, index) => `- [ ] Job ${index}`));
  const { entries } = parseNote(text, { syntax: DEFAULT_SYNTAX, isDaily: false });
  const finder = new TaskFinder([{ path: 'A.md', entries }]);
  const starts = new Set(entries.map((entry) => computeId('A.md', entry).slice(0, 6)));
  const stale = entries
    .slice(0, 300)
    .map((entry) => computeId('Deleted.md', { ...entry, id: undefined }).slice(0, 6))
    .filter((id) => !starts.has(id));
  expect(stale.filter((id) => finder.find({ id }))).toEqual([]);
});
