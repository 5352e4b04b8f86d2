import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bundle } from '../../scripts/lib/bundle.mjs';
import { calendarDay } from './calendar';
import {
  besidePara,
  bursts,
  cold,
  edited,
  guard,
  query,
  start,
  tick,
  unindexed,
  warm,
} from './commands';
import { focusToRow, hostBlocks } from './editor';
import { figure, printRatio, printRow } from './measure';
import { oddNotes } from './odd-notes';
import { generateVault } from './vault';

const home = realpathSync(mkdtempSync(join(tmpdir(), 'freshlist-bench-')));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

const made = new Set();
async function vaultOf(size) {
  const root = join(home, `vault-${size}`);
  if (!made.has(size)) {
    generateVault(root, size);
    made.add(size);
    // A note that is under 2 s old is read again every time, as no real vault's all are.
    await sleep(2500);
  }
  return root;
}

async function heap(size, refreshes) {
  const script = await bundle('test/bench/heap.ts', 'cjs');
  return JSON.parse(
    execFileSync(process.execPath, ['--expose-gc', script, await vaultOf(size), refreshes]),
  );
}

const PARTS = {
  async speed() {
    await start(await vaultOf(1));
    await guard(await vaultOf(1));
    for (const job of [cold, edited, unindexed, warm, tick])
      await job(await vaultOf(10_000), 10_000);
  },
  query: async () => query(await vaultOf(10_000), 10_000),
  bursts: async () => bursts(await vaultOf(10_000), 10_000),

  para: async () => besidePara(await vaultOf(10_000)),
  async editor() {
    await focusToRow([await vaultOf(10_000), await vaultOf(10)]);
    mkdirSync(join(home, 'empty'));
    await hostBlocks(await vaultOf(10_000), join(home, 'empty'));
  },
  async heap() {
    const { first, last } = await heap(10_000, 1000);
    printRow(
      'Heap kept after 1,000 refreshes, beside after 10',
      `${figure(last)} MB`,
      `${figure(first)} MB`,
      `${(last / first).toFixed(2)}×`,
    );
  },
  async scale() {
    const [large, usual] = [await vaultOf(100_000), await vaultOf(10_000)];
    for (const job of [warm, cold]) {
      printRatio(`${job.name} time at 100,000 notes, beside 10,000`, [
        await job(large, 100_000),
        await job(usual, 10_000),
      ]);
    }
    const heaps = [await heap(100_000, 1), await heap(10_000, 1)];
    printRatio(
      'Heap kept at 100,000 notes, beside 10,000',
      heaps.map(({ last }) => last),
      'MB',
    );
    printRatio(
      'Peak resident memory at 100,000 notes, beside 10,000',
      heaps.map(({ peak }) => peak),
      'MB',
    );
  },
  odd: oddNotes,
  calendar: calendarDay,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((name) => !PARTS[name]);
if (unknown)
  throw new Error(`There is no part "${unknown}". Choose among: ${Object.keys(PARTS).join(', ')}.`);

console.log(
  `\nNode ${process.version} on ${process.platform}, ${cpus().length} × ${cpus()[0].model}\n`,
);
printRow('What', 'Freshlist', 'Beside', 'Result');
printRow('---', '---', '---', '---');
for (const name of wanted) await PARTS[name]();
