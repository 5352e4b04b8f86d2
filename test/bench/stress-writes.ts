// Writes to a note without a break while another program saves it, so that nearly every save meets a write.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '../../src/core/refusal';
import { Writer } from '../../src/disk/writer';
import { writeFiles } from '../support/files';
import { STYLES, startSaver } from '../support/saver';
import { FIRST_TEXT, lineOf, revised } from '../support/saver/note.mjs';

const SAVES = Number(process.env.STRESS_SAVES ?? 2000);
const NOTE = 'Note.md';
/** Other programs take no lock, so damage cannot be ruled out. The run fails above this share of saves. */
const MOST_DAMAGE = 0.001;

async function stress(style) {
  const folder = mkdtempSync(join(tmpdir(), 'freshlist-stress-'));
  const root = join(folder, 'vault');
  writeFiles(root, { [NOTE]: FIRST_TEXT });
  const writer = new Writer(join(folder, 'state'), root);
  const saver = await startSaver(join(root, NOTE), style);
  let [writes, refused, padded, replaced] = [0, 0, 0, 0];
  while (saver.saves < SAVES && saver.isRunning) {
    try {
      const { found } = await writer.commit(async (read) => {
        const found = (await read(NOTE)) ?? '';
        return { found, texts: new Map([[NOTE, revised(found, writes)]]), records: {} };
      });
      if (/^ *\n/m.test(found)) padded++;
      if (writes > 0 && !found.includes(lineOf('Mine', writes - 1))) replaced++;
      writes++;
    } catch (error) {
      if (!(error instanceof Refusal) || ++refused > SAVES) throw error;
    }
    // A write that never waits would keep the other styles from their turn.
    await new Promise(setImmediate);
  }
  const { samples, saves, lost, wiped, torn } = await saver.stop();
  const reported = (await writer.recover()).length;
  rmSync(folder, { recursive: true });
  for (const sample of samples)
    console.error(`Damaged, saving ${style}: ${JSON.stringify(sample)}`);
  return {
    saves,
    writes,
    refused,
    'cut off': wiped,
    torn,
    'save lost': lost,
    'write replaced': replaced,
    'blank line left': padded,
    reported,
  };
}

const tallies = await Promise.all(STYLES.map(stress));
const total = Object.fromEntries(
  Object.keys(tallies[0]).map((key) => [key, tallies.reduce((sum, tally) => sum + tally[key], 0)]),
);
console.table({
  ...Object.fromEntries(STYLES.map((style, index) => [`Saving ${style}`, tallies[index]])),
  'In all': total,
});
if (total['cut off'] + total.torn + total['save lost'] > total.saves * MOST_DAMAGE)
  process.exitCode = 1;
