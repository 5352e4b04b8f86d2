// A writer is frozen before each of its file operations in turn, and others go on without it.
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/project.mjs';
import { allTasks } from '../../src/app/briefing';
import { Receipts } from '../../src/app/receipts';
import { Leases } from '../../src/disk/leases';
import { outcomeOf } from '../support/outcome';
import { backdate, snapshot } from '../support/snapshot';
import { makeVault, note } from '../support/vault';

const FILES = {
  'Work.md': note('- [ ] Above', '- [ ] Call the bank', '  - Ask about fees', '- [ ] Below'),
  'Projects/Shed/Shed.md': note('- [ ] Sand', '', 'The last line'),
  'Inbox/Idea.md': note('The only copy'),
};

/** Every file in the vault, hidden ones too. */
const filesIn = (vault) =>
  Object.fromEntries(
    fs
      .readdirSync(vault.root, { recursive: true })
      .filter((path) => fs.statSync(vault.file(path)).isFile())
      .map((path) => [path, vault.read(path)]),
  );
const linesIn = (files) => Object.values(files).join('').split('\n').filter(Boolean).sort();
const receiptsIn = (vault) => new Receipts(vault.app.writer.folder).ids();
const problemsIn = async (vault) =>
  (await allTasks(vault.open())).sources.flatMap(({ problems }) => problems);

/** Starts the command, and resolves once it is frozen. Undefined if it has no such step. */
async function freeze(vault, args, step) {
  const NODE_OPTIONS = `--require "${join(root, 'test/support/freeze-at.cjs')}"`;
  const child = vault.start(args, { env: { ...vault.env, NODE_OPTIONS, FREEZE_AT: step } });
  onTestFinished(() => child.kill('SIGKILL'));
  const outcome = outcomeOf(child);
  const first = await Promise.race([once(child.stderr, 'data').then(String), outcome]);
  if (typeof first !== 'string') return undefined;
  // Its lease ends now, and its files settle, where a real sleep would take three seconds to do so.
  new Leases(join(vault.stateFolder, 'locks')).release(vault.app.writer.folder);
  backdate(vault.root);
  return {
    where: `step ${step}, ${first.trim()}`,
    async wake() {
      backdate(vault.root);
      // The signal is repeated, since the first may arrive just before the process has stopped.
      const waking = setInterval(() => child.kill('SIGCONT'), 20);
      return outcome.finally(() => clearInterval(waking));
    },
  };
}

async function atEachStep(title, isUndo, check) {
  const vault = makeVault(FILES);
  let args = ['move', await vault.idOf(title), 'Shed'];
  if (isUndo) args = ['undo', (await vault.json(...args)).receipt];
  const restart = snapshot(vault);
  const OLD = filesIn(vault);
  await vault.json(...args);
  const NEW = filesIn(vault);
  expect(NEW).not.toEqual(OLD);
  expect(linesIn(NEW)).toEqual(linesIn(FILES));

  const codes = new Set();
  for (let step = 1, frozen; restart(), (frozen = await freeze(vault, args, step)); step++)
    codes.add(await check({ vault, args, OLD, NEW, ...frozen }));
  expect([...codes].sort()).toEqual([0, 1]);
}

describe.each([
  ['a move', 'Call the bank', false],
  ['a filing', 'Idea', false],
  ['the undo of a move', 'Call the bank', true],
  ['the undo of a filing', 'Idea', true],
])('%s', { timeout: 600_000 }, (_, title, isUndo) => {
  test('is whole with its receipt, or refused with nothing changed, when a reader takes over', () =>
    atEachStep(title, isUndo, async ({ vault, OLD, NEW, where, wake }) => {
      expect(await problemsIn(vault), where).toEqual([]);
      expect([OLD, NEW], where).toContainEqual(filesIn(vault));
      const { code, stderr } = await wake();
      expect(filesIn(vault), where).toEqual(code === 0 ? NEW : OLD);
      expect(receiptsIn(vault), where).toHaveLength((code === 0) === isUndo ? 0 : 1);
      if (code !== 0) expect(stderr, where).toContain('another of its processes took over');
      expect(await problemsIn(vault), where).toEqual([]);
      return code;
    }));
});

test.each(['Call the bank', 'Idea'])(
  '"%s" is moved once when the user runs the command again before it wakes',
  { timeout: 600_000 },
  (title) =>
    atEachStep(title, false, async ({ vault, args, NEW, where, wake }) => {
      await vault.run(...args);
      const { code } = await wake();
      expect([filesIn(vault), await problemsIn(vault)], where).toEqual([NEW, []]);
      return code;
    }),
);

test(
  'a line that is typed into a note while its filing is frozen is never lost',
  { timeout: 600_000 },
  async () => {
    const vault = makeVault(FILES);
    const args = ['move', await vault.idOf('Idea'), 'Shed'];
    const restart = snapshot(vault);
    let typed = 0;
    for (let step = 1, frozen; restart(), (frozen = await freeze(vault, args, step)); step++) {
      const isThere = fs.existsSync(vault.file('Inbox/Idea.md'));
      if (isThere) fs.appendFileSync(vault.file('Inbox/Idea.md'), 'Typed meanwhile\n');
      typed += Number(isThere);
      await frozen.wake();
      const expected = { ...FILES, more: isThere ? 'Typed meanwhile' : '' };
      expect(linesIn(filesIn(vault)), frozen.where).toEqual(linesIn(expected));
    }
    expect(typed).toBeGreaterThan(5);
  },
);
