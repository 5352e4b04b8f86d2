import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from './files';
import { makeVault } from './vault';

/** A git repository named `app` whose files are committed, with the app opened on its main worktree. */
export function makeRepository(files, options = {}) {
  const vault = makeVault(files, { name: 'app', now: null, ...options });
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const gitIn = (cwd, ...args) =>
    execFileSync('git', [...identity, ...args], { cwd, env: vault.env, stdio: 'pipe' });
  const at = (root) => ({
    root,
    app: vault.open({ vaults: [root] }),
    git: (...args) => gitIn(root, ...args),
    read: (path = 'TODO.md') => fs.readFileSync(join(root, path), 'utf8'),
    write: (more) => writeFiles(root, more),
    /** Changes the backlog by hand. */
    replace(old, text) {
      this.write({ 'TODO.md': this.read().replace(old, text) });
    },
  });
  const main = at(vault.root);
  main.git('init', '--initial-branch', 'main');
  main.git('add', '.');
  main.git('commit', '-m', 'Start');
  function addTree(path, repository = vault.root) {
    gitIn(repository, 'worktree', 'add', '--detach', join(vault.home, path));
    return at(join(vault.home, path));
  }
  return { vault, main, at, addTree };
}
