import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Leases } from '../../src/disk/leases';
import { stateFolder } from '../../src/disk/state';
import { writeFiles } from '../support/files';
import { tempFolder } from '../support/vault';

test('leases that have ended leave nothing behind, however they ended', async () => {
  const folder = tempFolder();
  const leases = new Leases(folder);
  for (let run = 0; run < 250; run++) {
    leases.take(`key ${run}`, 'owner', 60_000);
    if (run % 2) leases.release(`key ${run}`, 'owner');
    else leases.renew(`key ${run}`, 'owner', 1);
  }
  writeFiles(folder, { 'draft-1000-ab/1-ab': 'from a process that was killed' });
  await sleep(5);
  expect([leases.sweep(), fs.readdirSync(folder)]).toEqual([[], []]);
});

test('a record of format 1 still opens', () => {
  const folder = tempFolder();
  writeFiles(folder, {
    '2c70e12b7a0646f92279f427c7b38e73/32503680000000-00ff':
      '{"format":1,"key":"key","owner":"first"}',
  });
  const leases = new Leases(folder);
  expect(leases.sweep()).toEqual([{ key: 'key', owner: 'first', expiresAt: 32503680000000 }]);
  expect(leases.take('key', 'second', 1000)).toBeUndefined();
});

test('a torn record or a stray file does not block a key', () => {
  const folder = tempFolder();
  const leases = new Leases(folder);
  leases.take('key', 'first', 60_000);
  const slot = join(folder, fs.readdirSync(folder)[0]);
  writeFiles(slot, { [fs.readdirSync(slot)[0]]: '{"for', '.DS_Store': '' });
  expect(leases.take('key', 'second', 60_000)).toMatchObject({ owner: 'second' });
});

test('a state folder that cannot be used is named', () => {
  const folder = tempFolder();
  writeFiles(folder, { file: '' });
  expect(() => new Leases(join(folder, 'file', 'locks')).take('key', 'owner', 1000)).toThrow(
    /FRESHLIST_STATE_DIR/,
  );
});

test("the state folder is the platform's own", () => {
  expect(stateFolder({ XDG_STATE_HOME: '/state' }, 'linux')).toBe(join('/state', 'freshlist'));
  expect(stateFolder({ LOCALAPPDATA: '/local' }, 'win32')).toBe(join('/local', 'freshlist'));
  expect(stateFolder({}, 'darwin')).toContain('Application Support');
});
