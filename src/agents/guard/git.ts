// This file asks git about a working tree. It is loaded only for a call that runs git in a vault.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';

const LONGEST_WAIT_MS = 2000;

const LISTINGS = {
  modified: ['diff', '--name-only', '--relative', '--no-renames', '-z', 'HEAD'],
  untracked: ['ls-files', '--others', '--exclude-standard', '-z'],
};

/** Returns nothing if git fails, as it does outside a repository. */
function askGit(cwd: string, args: string[]): string {
  const options = { cwd, timeout: LONGEST_WAIT_MS, maxBuffer: Infinity, windowsHide: true };
  const { stdout } = spawnSync('git', ['--no-optional-locks', ...args], options);
  return (stdout as Buffer | null)?.toString() ?? '';
}

export const listUncommitted = (folder: string, which: keyof typeof LISTINGS): string[] =>
  askGit(folder, LISTINGS[which])
    .split('\0')
    .flatMap((path) => (path ? join(folder, path) : []));

/**
 * Says whether a file is as git left it. A committed file has no status, a staged one has a space in its
 * second column, and one in conflict has `U` in either column or `AA`.
 */
export function isAsInGit(file: string): boolean {
  const args = ['--literal-pathspecs', 'status', '--porcelain', '--ignored', '--', file];
  return /^(?:$|. |U.|.U|AA)/.test(askGit(dirname(file), args));
}
