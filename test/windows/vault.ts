import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeFiles } from '../support/files';
import { outcomeOf } from '../support/outcome';

export const cli = resolve(process.argv[2]);
export const DAY = '2026-05-13';
export const TODAY = `Daily/${DAY}.md`;

export function makeVault(t, files) {
  const home = fs.mkdtempSync(join(tmpdir(), 'freshlist-'));
  t.after(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 }));
  const root = join(home, "It's R&D 100% 日記");
  writeFiles(root, files);
  const { SystemRoot, ComSpec, PATH } = process.env;
  const bare = { SystemRoot, ComSpec, PATH, USERPROFILE: home, LOCALAPPDATA: join(home, 'Local') };
  const env = { ...bare, FRESHLIST_STATE_DIR: join(home, 'R&D') };
  const start = (...args) =>
    spawn(process.execPath, [cli, '--vault', root, '--now', DAY, ...args], { env });
  async function json(...args) {
    const { code, stdout, stderr } = await outcomeOf(start(...args, '--json'));
    assert.equal(code, 0, stderr);
    return JSON.parse(stdout);
  }
  return {
    home,
    root,
    bare,
    env,
    start,
    json,
    read: (path = TODAY) => fs.readFileSync(join(root, path), 'utf8'),
  };
}
