import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { rewrite } from '../../src/disk/rewrite';
import { DAY, TODAY, makeVault, outcomeOf } from '../support/vault';

test.each([
  ['changes', { [TODAY]: 'old\n' }, 'old\ntheirs\nmine\n'],
  ['creates', { 'Daily/other.md': '' }, 'theirs\nmine\n'],
])(
  'an editor that %s the note between the read and the write loses nothing',
  async (_, files, expected) => {
    const vault = makeVault(files);
    let calls = 0;
    const revise = (text = '') => {
      if (calls++ === 0) fs.appendFileSync(vault.file(TODAY), 'theirs\n');
      return `${text}mine\n`;
    };
    await rewrite(vault.file(TODAY), TODAY, revise, vault);
    expect([vault.read(), calls]).toEqual([expected, 2]);
  },
);

test('a note that never holds still is given up on, and left to the other program', async () => {
  const vault = makeVault({ [TODAY]: '' });
  const revise = () => (fs.appendFileSync(vault.file(TODAY), '.'), 'mine');
  await expect(rewrite(vault.file(TODAY), TODAY, revise, vault)).rejects.toThrow(/keeps changing/);
  expect(vault.read()).toMatch(/^\.+$/);
});

test.each(['fchmodSync', 'fsyncSync', 'rmdirSync'])(
  'a writer killed at %s leaves a whole note, and the next one gets through',
  async (call) => {
    const before = '## Captures\n- Old\n';
    const vault = makeVault({ [TODAY]: before });
    // Once the note's draft has been started, the real process dies at this system call.
    vault.write({
      '../die.cjs': `const fs = require('fs'), { fchownSync } = fs;
      fs.fchownSync = (...args) => { fs.${call} = () => process.kill(process.pid, 'SIGKILL'); return fchownSync(...args); };`,
    });
    const env = { ...vault.env, NODE_OPTIONS: `--require "${vault.file('../die.cjs')}"` };
    expect((await outcomeOf(vault.start(['capture', 'Killed'], { env }))).code).toBeNull();

    const left = vault.read();
    expect([before, '## Captures\n- Killed\n- Old\n']).toContain(left);
    expect(fs.readdirSync(vault.file('Daily')).filter((name) => !name.startsWith('.'))).toEqual([
      `${DAY}.md`,
    ]);
    await vault.json('capture', 'Next');
    expect(vault.read()).toBe(left.replace('- ', '- Next\n- '));
    expect(fs.readdirSync(vault.file('Daily'))).toEqual([`${DAY}.md`]);
  },
);
