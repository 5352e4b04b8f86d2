import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseSetUp } from '../../src/agents/set-up/choose';
import { listSetUps } from '../../src/agents/set-up/store';
import { writeFiles } from '../support/files';
import { tempFolder } from '../support/vault';

function makeHome() {
  const home = tempFolder();
  const at = (path) => {
    fs.mkdirSync(join(home, path), { recursive: true });
    return join(home, path);
  };
  const setUp = (folder, ...vaults) => ({
    folder,
    home,
    vaults,
    sources: {},
    clients: {},
  });
  return { home, at, setUp };
}

test('the nearest folder or vault wins, through links too, and home and the root cover only themselves', () => {
  const { home, at, setUp } = makeHome();
  const all = {
    code: setUp(at('code'), at('notes')),
    inner: setUp(at('code/inner'), at('work')),
    home: setUp(home, home),
    root: setUp('/'),
  };
  fs.symlinkSync(at('code/inner'), join(home, 'link'));
  const choose = (folder, more = []) => {
    const chosen = chooseSetUp([...more, ...Object.values(all)], folder);
    return Object.keys(all).find((name) => all[name] === chosen) ?? chosen?.folder;
  };
  const folders = ['code/a/b', 'notes/Daily', 'code/inner/a', 'link', 'work', '', 'code-2'].map(at);
  expect([...folders, '/'].map((folder) => choose(folder))).toEqual([
    ...['code', 'code', 'inner', 'inner', 'inner', 'home', undefined, 'root'],
  ]);
  expect(['code', 'code-2'].map((path) => choose(at(path), [setUp(null)]))).toEqual(['code', null]);
});

test("of two set-ups that share a vault, the vault's folder gets the one that shows less", () => {
  const { at, setUp } = makeHome();
  const [wide, narrow] = [setUp(at('a'), at('work'), at('diary')), setUp(at('b'), at('work'))];
  expect(chooseSetUp([wide, narrow], at('work'))).toBe(narrow);
});

test("a worktree has its repository's set-up, and a copied .git file has not", () => {
  const { home, at, setUp } = makeHome();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: at('code/repo'),
      env: { PATH: process.env.PATH, HOME: home },
      stdio: 'ignore',
    });
  git('init');
  git('commit', '--allow-empty', '-m', 'First');
  for (const path of ['code/beside', 'far']) git('worktree', 'add', join(home, path));
  fs.copyFileSync(join(home, 'far/.git'), join(at('copy'), '.git'));
  const [code, repo, part, far] = ['code', 'code/repo', 'code/repo/part', 'far'].map((path) =>
    setUp(at(path)),
  );
  const choose = (path, setUps = [code, repo, part]) => chooseSetUp(setUps, at(path));
  expect(['code/beside/src', 'far', 'far/part/src', 'copy'].map((path) => choose(path))).toEqual([
    ...[repo, repo, part, undefined],
  ]);
  expect([choose('far', [code]), choose('code/repo', [far]), choose('far', [repo, far])]).toEqual([
    ...[code, far, far],
  ]);
});

test('a damaged set-up, or one of a later format, is passed over', () => {
  const { home, setUp } = makeHome();
  writeFiles(home, {
    'set-ups/a.json': '{',
    'set-ups/b.json': { ...setUp('/b'), format: 2 },
    'set-ups/c.json': { ...setUp('/c'), format: 1, vaults: 'x' },
    'set-ups/d.json': { ...setUp('/d'), format: 1 },
  });
  expect(listSetUps(home)).toEqual([setUp('/d')]);
});
