// A writer is frozen before each of its file operations in turn, and others go on without it.
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/project.mjs';
import { allTasks } from '../../src/day/briefing';
import { perform } from '../../src/changes/perform';
import { listOwnReceipts } from '../../src/changes/undo';
import { Refusal } from '../../src/core/refusal';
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
const receiptsIn = (vault) => listOwnReceipts(vault.app);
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
  new Leases(join(vault.stateFolder, 'locks')).release(vault.app.logs[0].writer.folder);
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

/** Most of the time goes in waiting for notes to settle, so several vaults share the steps. */
const LANES = 3;

async function atEachStep(title, isUndo, check) {
  const codes = new Set();
  const runLane = async (lane) => {
    const vault = makeVault(FILES);
    let args = ['move', await vault.idOf(title), 'Shed'];
    if (isUndo) args = ['undo', (await vault.json(...args)).receipt];
    const restart = snapshot(vault);
    const OLD = filesIn(vault);
    await vault.json(...args);
    const NEW = filesIn(vault);
    expect(NEW).not.toEqual(OLD);
    expect(linesIn(NEW)).toEqual(linesIn(FILES));
    for (let step = lane + 1, frozen; restart(), (frozen = await freeze(vault, args, step));) {
      codes.add(await check({ vault, args, OLD, NEW, ...frozen }));
      step += LANES;
    }
  };
  await Promise.all(Array.from({ length: LANES }, (_, lane) => runLane(lane)));
  return [...codes].sort();
}

describe.each([
  ['a move', 'Call the bank', false],
  ['a filing', 'Idea', false],
  ['the undo of a move', 'Call the bank', true],
  ['the undo of a filing', 'Idea', true],
])('%s', { timeout: 600_000 }, (_, title, isUndo) => {
  test('is whole with its receipt, or refused with nothing changed, when a reader takes over', async () => {
    const codes = await atEachStep(title, isUndo, async ({ vault, OLD, NEW, where, wake }) => {
      expect(await problemsIn(vault), where).toEqual([]);
      expect([OLD, NEW], where).toContainEqual(filesIn(vault));
      const { code, stderr } = await wake();
      expect(filesIn(vault), where).toEqual(code === 0 ? NEW : OLD);
      expect(receiptsIn(vault), where).toHaveLength((code === 0) === isUndo ? 0 : 1);
      if (code !== 0) expect(stderr, where).toContain('another of its processes took over');
      expect(await problemsIn(vault), where).toEqual([]);
      return code;
    });
    expect(codes).toEqual([0, 1]);
  });
});

test.each(['Call the bank', 'Idea'])(
  '"%s" is moved once when the user runs the command again before it wakes',
  { timeout: 600_000 },
  async (title) => {
    const codes = await atEachStep(title, false, async ({ vault, args, NEW, where, wake }) => {
      // It is refused if the frozen writer's change is finished first.
      await perform(vault.open(), {
        action: 'move',
        ids: args[1],
        values: { target: 'Shed' },
      }).catch((error) => expect(error, where).toBeInstanceOf(Refusal));
      const { code } = await wake();
      expect([filesIn(vault), await problemsIn(vault)], where).toEqual([NEW, []]);
      return code;
    });
    expect(codes).toEqual([0, 1]);
  },
);

test(
  'a line that is typed into a note while its filing is frozen is never lost',
  { timeout: 600_000 },
  async () => {
    let typed = 0;
    await atEachStep('Idea', false, async ({ vault, where, wake }) => {
      const isThere = fs.existsSync(vault.file('Inbox/Idea.md'));
      if (isThere) fs.appendFileSync(vault.file('Inbox/Idea.md'), 'Typed meanwhile\n');
      typed += Number(isThere);
      await wake();
      const expected = { ...FILES, more: isThere ? 'Typed meanwhile' : '' };
      expect(linesIn(filesIn(vault)), where).toEqual(linesIn(expected));
    });
    expect(typed).toBeGreaterThan(5);
  },
);

test(
  'a moved task is in one note when its old note is edited and a reader takes over',
  { timeout: 600_000 },
  async () => {
    const codes = await atEachStep('Call the bank', false, async ({ vault, where, wake }) => {
      fs.appendFileSync(vault.file('Work.md'), 'Typed meanwhile\n');
      backdate(vault.root);
      expect(await problemsIn(vault), where).toEqual([]);
      const { code } = await wake();
      const files = filesIn(vault);
      const holders = Object.keys(files).filter((path) => files[path].includes('Call the bank'));
      expect(holders, where).toEqual([code === 0 ? 'Projects/Shed/Shed.md' : 'Work.md']);
      expect(receiptsIn(vault), where).toHaveLength(code === 0 ? 1 : 0);
      // Nothing can stop a write that was frozen after its last comparison.
      if (/writeSync|ftruncateSync/.test(where)) return code;
      expect(linesIn(files), where).toEqual(linesIn({ ...FILES, more: 'Typed meanwhile' }));
      expect(await problemsIn(vault), where).toEqual([]);
      return code;
    });
    expect(codes).toEqual([0, 1]);
  },
);
