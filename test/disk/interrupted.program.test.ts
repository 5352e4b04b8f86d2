import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/project.mjs';
import { allTasks } from '../../src/day/briefing';
import { capture } from '../support/actions';
import { leaveJournal } from '../support/journal';
import { outcomeOf } from '../support/outcome';
import { snapshot } from '../support/snapshot';
import { makeVault, note } from '../support/vault';

const OLD = {
  'A.md': note('- [ ] First 📅 2026-05-20', '- [ ] Below the first'),
  'B.md': note('- [ ] Second 📅 2026-05-20', '- [ ] Below the second'),
};
const notesOf = (vault) =>
  Object.fromEntries(Object.keys(OLD).map((path) => [path, vault.read(path)]));
const problemsOf = async (app) => (await allTasks(app)).sources.flatMap(({ problems }) => problems);
const savedTextOf = ({ message }) => /earlier text is in (.*)\. Delete/.exec(message)[1];

const draftsIn = ({ stateFolder }) =>
  fs.readdirSync(stateFolder, { recursive: true }).filter((path) => /\/staged.*\//.test(path));

/** Runs a change to both notes, failing at its first step, then its second, until it has no more. */
async function atEachStep(failure, check) {
  const vault = makeVault(OLD);
  const args = ['priority', `${await vault.idOf('First')},${await vault.idOf('Second')}`, 'high'];
  const restart = snapshot(vault);
  await vault.json(...args);
  const NEW = notesOf(vault);
  const NODE_OPTIONS = `--require "${join(root, 'test/support/fail-at.cjs')}"`;
  for (let step = 1; ; step++) {
    restart();
    const env = { ...vault.env, ...failure, NODE_OPTIONS, FAIL_AT: step };
    const outcome = await outcomeOf(vault.start(args, { env }));
    if (outcome.code === 0) return expect(notesOf(vault)).toEqual(NEW);
    await check(vault, NEW, outcome);
  }
}

test('a writer killed at any step leaves both notes old or both new, and a later edit stays', async () => {
  const seen = new Set();
  await atEachStep({}, async (vault, NEW, { code }) => {
    expect(code).toBeNull();
    const left = notesOf(vault);
    if (left['A.md'] === NEW['A.md'] && left['B.md'] === OLD['B.md']) seen.add('half made');
    if (![OLD, NEW].some((notes) => notes['A.md'] === left['A.md'])) seen.add('torn');
    const restore = snapshot(vault);

    for (const next of [allTasks, (app) => capture(app, 'Next')]) {
      restore();
      await next(vault.open());
      expect([OLD, NEW]).toContainEqual(notesOf(vault));
      expect(await problemsOf(vault.open())).toEqual([]);
      expect(draftsIn(vault)).toEqual([]);
      seen.add(vault.read('A.md') === OLD['A.md'] ? 'old' : 'new');
    }

    restore();
    const typed = '- [ ] Typed later\n';
    vault.write({ 'A.md': left['A.md'] + typed });
    const problems = await problemsOf(vault.open());
    if (problems.length === 0) {
      // Spaces from half a blank line cannot be told from the typed line's own indent.
      const line = / *$/.exec(left['A.md'])[0] + typed;
      const expected = [OLD, NEW].map((notes) => ({ ...notes, 'A.md': notes['A.md'] + line }));
      expect(expected).toContainEqual(notesOf(vault));
      return;
    }
    seen.add('reported');
    expect([OLD['A.md'], NEW['A.md']]).not.toContain(left['A.md']);
    expect(vault.read('A.md')).toContain(typed);
    expect(problems.map((each) => fs.readFileSync(savedTextOf(each), 'utf8'))).toEqual([
      OLD['A.md'],
    ]);
  });
  expect([...seen].sort()).toEqual(['half made', 'new', 'old', 'reported', 'torn']);
});

test('a disk that fills at any step leaves both notes as they were', async () => {
  let steps = 0;
  await atEachStep({ FAIL_WITH: 'ENOSPC' }, (vault, _, { stderr }) => {
    steps++;
    expect(stderr).toContain('the disk is full');
    expect(notesOf(vault)).toEqual(OLD);
  });
  expect(steps).toBeGreaterThan(3);
});

function interrupted() {
  const vault = makeVault(OLD);
  leaveJournal(vault, { 'A.md': ['earlier\n', 'later\n'] });
  return vault;
}

test('saved text is reported however old it is, and its folder goes once the user deletes it', async () => {
  const { app } = interrupted();
  const problems = await problemsOf(app);
  const savedIn = savedTextOf(problems[0]);
  const about = join(dirname(savedIn), 'about.json');
  fs.writeFileSync(about, JSON.stringify({ ...JSON.parse(fs.readFileSync(about, 'utf8')), at: 0 }));
  expect(await problemsOf(app)).toEqual(problems);
  fs.rmSync(savedIn);
  expect([await problemsOf(app), fs.existsSync(dirname(savedIn))]).toEqual([[], false]);
});

test('a note that became a folder after a kill does not block later changes', async () => {
  const vault = interrupted();
  fs.rmSync(vault.file('A.md'));
  fs.mkdirSync(vault.file('A.md'));
  await capture(vault.app, 'Next');
  expect(fs.readFileSync(savedTextOf((await problemsOf(vault.app))[0]), 'utf8')).toBe('earlier\n');
});

test('a read deletes the draft of a journal, which holds a whole note', async () => {
  const vault = makeVault(OLD);
  const draft = join(vault.app.logs[0].writer.folder, 'journal.json.0123456789abcdef.tmp');
  fs.mkdirSync(dirname(draft), { recursive: true });
  fs.writeFileSync(draft, OLD['A.md']);
  await allTasks(vault.app);
  expect(fs.readdirSync(dirname(draft))).toEqual([]);
});

test('a draft that cannot be deleted is no problem for a read', async () => {
  const vault = makeVault(OLD);
  const { folder } = vault.app.logs[0].writer;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, 'journal.json.0123456789abcdef.tmp'), OLD['A.md']);
  fs.chmodSync(folder, 0o500);
  const { stdout } = await vault.runUnprivileged('tasks', '--json');
  fs.chmodSync(folder, 0o700);
  expect(fs.readdirSync(folder)).toHaveLength(1);
  expect(JSON.parse(stdout).sources).toMatchObject([{ problems: [] }]);
});
