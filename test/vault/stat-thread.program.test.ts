// The second thread that stats a large vault's notes for a server or an editor.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { statScriptBeside } from '../../src/app/app';
import { briefing } from '../../src/day/briefing';
import { FEWEST_STAT_AHEAD, StatAhead } from '../../src/vault/notes/stat-ahead';
import { writeFiles } from '../support/files';
import { serve } from '../support/mcp';
import {
  dueToday,
  PAST_ANY_CLOCK_MS,
  makeVault,
  tempFolder,
  titles,
  TODAY,
} from '../support/vault';

const PATHS = Array.from({ length: FEWEST_STAT_AHEAD }, (_, index) => `N/${index}.md`);
const FILLER = Object.fromEntries(PATHS.map((path) => [path, 'Text']));

function statAhead(root, cores = 2) {
  const ahead = new StatAhead(root, statScriptBeside(cli), cores);
  onTestFinished(() => ahead.close());
  return ahead;
}

/** The thread reaches the first path last, so once that is stamped it has been through them all. */
async function finderOnceDone(ahead, paths) {
  for (let pause = 10; ; pause *= 2) {
    const stampOf = ahead.begin(paths);
    await sleep(pause);
    if (stampOf(paths[0])) return stampOf;
  }
}

test('each scan gets stamps that were taken for it, and gets each once', async () => {
  const root = tempFolder();
  writeFiles(root, FILLER);
  const ahead = statAhead(root);
  const [, changed, deleted] = PATHS;
  const first = await finderOnceDone(ahead, PATHS);
  const { size, mtimeMs, ctimeMs, ino } = fs.statSync(join(root, changed));
  expect(first(changed)).toEqual({ size, mtimeMs, ctimeMs, ino });
  expect(first(changed)).toBeUndefined();
  expect(first('Unlisted.md')).toBeUndefined();

  writeFiles(root, { [changed]: 'Longer text' });
  fs.rmSync(join(root, deleted));
  const second = await finderOnceDone(ahead, PATHS);
  expect(second(changed)).toMatchObject({ size: 11 });
  expect(second(deleted)).toBeUndefined();

  const reordered = await finderOnceDone(ahead, PATHS.toReversed());
  expect(reordered(changed)).toMatchObject({ size: 11 });
});

test('a scan that a later one has overtaken takes its own stamps', async () => {
  const root = tempFolder();
  writeFiles(root, FILLER);
  const ahead = statAhead(root);
  const earlier = await finderOnceDone(ahead, PATHS);
  const later = await finderOnceDone(ahead, PATHS.toReversed());
  expect(earlier(PATHS[1])).toBeUndefined();
  expect(later(PATHS[1])).toBeDefined();
});

test('many scans take no more memory than one', () => {
  const ahead = statAhead(tempFolder());
  const before = process.memoryUsage().arrayBuffers;
  for (let scan = 0; scan < 500; scan++) ahead.begin(scan % 2 ? PATHS : [...PATHS, 'New.md']);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2e6);
});

test('a small vault, or one core, is left to the scan', () => {
  expect(statAhead(tempFolder()).begin(PATHS.slice(1))).toBeUndefined();
  expect(statAhead(tempFolder(), 1).begin(PATHS)).toBeUndefined();
});

const inThisProcess = (script?, name?) => (vault) => {
  const statScript = name ?? join(vault.home, 'thread.cjs');
  if (script) fs.writeFileSync(statScript, script);
  const app = vault.open({}, { statScript });
  return async () => (await briefing(app)).today;
};

async function inServer(vault) {
  const { call } = await serve(vault);
  return async () => (await call('suggest_next', { limit: 9 })).suggestions;
}

test.each([
  ['runs', inServer],
  ['is missing', inThisProcess()],
  // Node throws at once for such a name, as it does where threads are forbidden.
  ['cannot be made', inThisProcess(undefined, 'no path')],
  ['hangs', inThisProcess('Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)')],
])(
  'an edit that keeps size and mtime, and a deletion, show when the thread %s',
  async (_, open) => {
    // Last in the listing, where the thread starts.
    const vault = makeVault({
      ...FILLER,
      [TODAY]: '',
      'Z/A.md': dueToday('Aaa'),
      'Z/B.md': dueToday('Bbb'),
    });
    const ask = await open(vault);
    const today = async () => titles(await ask()).sort();
    await sleep(PAST_ANY_CLOCK_MS);
    for (let round = 0; round < 5; round++) expect(await today()).toEqual(['Aaa', 'Bbb']);

    const { atime, mtimeMs } = fs.statSync(vault.file('Z/A.md'));
    vault.write({ 'Z/A.md': dueToday('Ccc') });
    fs.utimesSync(vault.file('Z/A.md'), atime, mtimeMs / 1000);
    fs.rmSync(vault.file('Z/B.md'));
    expect(await today()).toEqual(['Ccc']);
  },
);
