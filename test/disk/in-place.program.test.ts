import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { Leases } from '../../src/disk/leases';
import { capture } from '../support/actions';
import { outcomeOf } from '../support/outcome';
import { makeVault, TODAY } from '../support/vault';

const OLD = '## Captures\n- Old\n';

test('a write keeps the inode, creation time, mode and hard links', async () => {
  const vault = makeVault({ [TODAY]: OLD });
  fs.chmodSync(vault.file(TODAY), 0o640);
  fs.linkSync(vault.file(TODAY), vault.file('../link'));
  const { ino, birthtimeMs, mode } = fs.statSync(vault.file(TODAY));
  await capture(vault.app, 'New');
  expect(fs.statSync(vault.file(TODAY))).toMatchObject({ ino, birthtimeMs, mode, nlink: 2 });
  expect(vault.read('../link')).toBe('## Captures\n- New\n- Old\n');
});

test('a limit on file size leaves the note as it was, and the next write gets through', async () => {
  const text = OLD + '- Filler\n'.repeat(2000);
  const vault = makeVault({ [TODAY]: text });
  const args = [
    '-c',
    'ulimit -f 8; exec "$@"',
    'sh',
    process.execPath,
    cli,
    ...vault.flags,
    'capture',
    'Too much',
  ];
  const { code, stderr } = await outcomeOf(spawn('sh', args, { env: vault.env }));
  expect([code, vault.read()]).toEqual([1, text]);
  expect(stderr).toContain('larger than the system allows');
  await capture(vault.app, 'New');
  expect(vault.read()).toBe(text.replace('- ', '- New\n- '));
});

test('a lock taken before the clock went back lasts only its own length', async () => {
  const vault = makeVault({ [TODAY]: OLD });
  const locks = join(vault.stateFolder, 'locks');
  new Leases(locks).take(vault.app.logs[0].writer.folder, 'killed', 300);
  const slot = join(locks, fs.readdirSync(locks)[0]);
  const [record] = fs.readdirSync(slot);
  fs.renameSync(join(slot, record), join(slot, record.replace(/^\d+/, Date.now() + 86_400_000)));
  await capture(vault.app, 'New');
  expect(vault.read()).toContain('- New');
});
