import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { capture } from '../support/actions';
import { STYLES, startSaver } from '../support/saver';
import { FIRST_TEXT, KEPT, damageTo, revised } from '../support/saver/note.mjs';
import { TODAY, makeVault, titles } from '../support/vault';

const SAVES = 12;

async function besideSaver(style, step) {
  const vault = makeVault({ [TODAY]: FIRST_TEXT });
  await allTasks(vault.app);
  const saver = await startSaver(vault.file(TODAY), style);
  onTestFinished(saver.stop);
  for (let serial = 0; saver.isRunning && (saver.saves < SAVES || serial < SAVES); serial++) {
    await step(vault, serial);
    await sleep(1);
  }
  return saver.stop();
}

const change = (vault, revise) =>
  vault.app.logs[0].writer.commit(async (read) => ({
    texts: new Map([[TODAY, revise(await read(TODAY))]]),
    records: {},
  }));

test.each(STYLES)('a read beside a program that saves %s has every task', (style) =>
  besideSaver(style, async ({ app }) => {
    const kept = titles((await allTasks(app)).tasks).filter((title) => title.startsWith('Kept'));
    expect(kept).toHaveLength(KEPT.length);
  }),
);

test.each(STYLES)('a write beside a program that saves %s leaves a whole note', async (style) => {
  const tally = await besideSaver(style, (vault, serial) =>
    change(vault, (text) => {
      expect(damageTo(text)).toBeUndefined();
      return revised(text, serial);
    }),
  );
  expect(tally).toMatchObject({ wiped: 0, torn: 0, samples: [] });
  // No lock binds the other program, so a save in the very instant of a write can be lost.
  expect(tally.lost).toBeLessThanOrEqual(1);
});

test('a capture into a note that has been emptied for a save waits for its text', async () => {
  const vault = makeVault({ [TODAY]: '' });
  const captured = capture(vault.app, 'Mine');
  await sleep(50);
  fs.writeFileSync(vault.file(TODAY), FIRST_TEXT, { flag: 'r+' });
  await captured;
  expect(vault.read()).toContain(FIRST_TEXT);
  expect(vault.read()).toContain('- Mine');
});

test.each([
  ['changes', { [TODAY]: 'old\n' }, 'old\ntheirs\nmine\n'],
  ['creates', { 'Daily/other.md': '' }, 'theirs\nmine\n'],
])(
  'an editor that %s the note between the read and the write loses nothing',
  async (_, files, expected) => {
    const vault = makeVault(files);
    let calls = 0;
    await change(vault, (text = '') => {
      if (calls++ === 0) fs.appendFileSync(vault.file(TODAY), 'theirs\n');
      return `${text}mine\n`;
    });
    expect([vault.read(), calls]).toEqual([expected, 2]);
  },
);

test('a note that never holds still is given up on, and left to the other program', async () => {
  const vault = makeVault({ [TODAY]: '.' });
  const revise = () => (fs.appendFileSync(vault.file(TODAY), '.'), 'mine');
  await expect(change(vault, revise)).rejects.toThrow(/keeps changing/);
  expect(vault.read()).toMatch(/^\.+$/);
});

test.each([
  ['A', 'Z'],
  ['Z', 'A'],
])('a note that moves from %s to %s during a listing is found', async (from, to) => {
  const vault = makeVault({ 'A/a.md': 'a', 'Z/z.md': 'z', [`${from}/Moved.md`]: '- [ ] Moved\n' });
  // The move comes just after the first of the two folders has been listed.
  vault.write({
    '../move.cjs': `const fs = require('fs'), { readdirSync } = fs;
    const [from, to] = ${JSON.stringify([from, to].map((folder) => vault.file(`${folder}/Moved.md`)))};
    fs.readdirSync = (folder, ...rest) => {
      const names = readdirSync(folder, ...rest);
      if (/^[AZ]$/.test(require('path').basename(folder)) && fs.existsSync(from)) fs.renameSync(from, to);
      return names;
    };`,
  });
  vault.env.NODE_OPTIONS = `--require "${vault.file('../move.cjs')}"`;
  const { tasks } = await vault.json('tasks');
  expect(tasks).toMatchObject([{ title: 'Moved', path: `${to}/Moved.md` }]);
});
