// Other systems' disks, each played by a script that the command line loads first.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeVault, note, titles, TODAY } from '../support/vault';

function vaultOn(script) {
  const vault = makeVault({
    [TODAY]: note('- [ ] Near'),
    'Work/Deep/Plan.md': note('- [ ] Far 📅 2026-05-13'),
  });
  const file = join(vault.home, 'system.cjs');
  writeFileSync(
    file,
    `const fs = require('fs');
     const fail = (fields) => { throw Object.assign(new Error(fields.code), fields); };
     ${script}`,
  );
  vault.env.NODE_OPTIONS = `--require ${file}`;
  return vault;
}

test.each([
  [
    'OneDrive, whose entries are all listed as links',
    `fs.Dirent.prototype.isSymbolicLink = () => true;
     fs.Dirent.prototype.isFile = fs.Dirent.prototype.isDirectory = () => false;`,
  ],
  [
    'a virtual drive with no real paths',
    `fs.realpathSync.native = () => fail({ code: 'EISDIR' });`,
  ],
  [
    'a disk whose virus scanner holds each file for a while',
    // The count is prime, or a retry loop could always spend the one success on the same call.
    `for (const name of ['renameSync', 'unlinkSync', 'rmSync']) {
       const real = fs[name];
       let calls = 0;
       fs[name] = (...args) => (++calls % 13 ? fail({ code: 'EBUSY' }) : real(...args));
     }`,
  ],
])('notes are read, changed and restored on %s', async (_, script) => {
  const vault = vaultOn(script);
  const { today, sources } = await vault.json('list');
  expect([titles(today).sort(), sources[0].problems]).toEqual([['Far', 'Near'], []]);
  await vault.json('done', today.find(({ title }) => title === 'Far').id);
  expect(vault.read('Work/Deep/Plan.md')).toContain('[x] Far');
  await vault.json('undo');
  expect(vault.read('Work/Deep/Plan.md')).toContain('[ ] Far');
});

test('a note that is only in iCloud is a problem that says so', async () => {
  const vault = vaultOn(`
    const { openSync } = fs;
    fs.openSync = (path, ...rest) =>
      String(path).endsWith('Plan.md')
        ? fail({ code: 'Unknown system error -11', errno: -11 })
        : openSync(path, ...rest);`);
  expect((await vault.json('list')).sources[0].problems).toEqual([
    {
      code: 'unreadable',
      path: 'Work/Deep/Plan.md',
      message: expect.stringContaining('iCloud has not downloaded'),
    },
  ]);
});

test('a note of over 100,000 list items is a problem, and the rest is read', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] Near', 'Dump.md': '- [ ] Row\n'.repeat(100_001) });
  const { today, sources } = await vault.briefing();
  expect(titles(today)).toEqual(['Near']);
  expect(sources[0].problems).toEqual([
    {
      code: 'too-large',
      path: 'Dump.md',
      message: expect.stringContaining('over 100,000 list items'),
    },
  ]);
});

test('saved work that stays locked is given up, and the answer is given', async () => {
  const vault = vaultOn(`
    const { renameSync } = fs;
    let tries = 0;
    fs.renameSync = (from, to) =>
      !to.includes('saved-work') ? renameSync(from, to) : ++tries > 50 ? process.exit(9) : fail({ code: 'EPERM' });`);
  expect((await vault.json('list')).today).toHaveLength(2);
});
