// This file says what a git command does to the files of its working tree.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isNote, listUpwards } from '../../../disk/paths';
import { anyNoteIn, UNKNOWN, type Maker } from '../steps/step';
import { remove, transfer } from './file-programs';
import { isFolder } from './files';
import { addSteps, hasFlag, listOperands, type Shell } from './shell';

/** These commands can change any file of the working tree without naming it. */
const SWITCHES = /^(?:switch|checkout|stash|pull|merge|rebase|reset|revert|cherry-pick|am)$/;

export function runGit(shell: Shell, given: string[]): void {
  const { cwd } = shell;
  // Git's own options come before its command, and `-C` and `-c` take a value.
  let at = 0;
  for (; given[at]?.startsWith('-'); at++) {
    if (given[at] === '-C') shell.cwd = shell.locate(given[at + 1] ?? '');
    if (/^-[Cc]$/.test(given[at] ?? '')) at++;
  }
  runCommand(shell, given[at] ?? '', given.slice(at + 1));
  shell.cwd = cwd;
}

function runCommand(shell: Shell, name: string, args: string[]): void {
  const operands = listOperands(args);
  const paths = name === 'restore' ? operands : name === 'checkout' ? listPaths(args) : [];
  const makers = paths.length > 0 ? [] : listMakers(name, operands[0]);
  const top = makers.length > 0 ? findTop(shell.cwd) : '';
  for (const maker of makers) addSteps(shell, [anyNoteIn(top)], { kind: 'run', maker });

  const leavesFiles =
    args.includes('--cached') ||
    hasFlag(args, 'n', '--dry-run') ||
    (hasFlag(args, 'S', '--staged') && !hasFlag(args, 'W', '--worktree'));
  const isForced = hasFlag(args, 'f', '--force') || args.includes('--hard');
  if (leavesFiles) addSteps(shell, operands, { kind: 'name' });
  else if (name === 'mv') transfer(shell, args, name);
  else if (name === 'rm') remove(shell, args);
  else if (name === 'clean') discard(shell, operands.length > 0 ? operands : ['.'], 'untracked');
  else if (paths.length > 0) discard(shell, paths, 'modified');
  else if (/^(?:reset|checkout|switch)$/.test(name) && isForced) discard(shell, [top], 'modified');
  else addSteps(shell, operands, { kind: 'name' });
}

function discard(shell: Shell, paths: string[], which: 'modified' | 'untracked'): void {
  for (const path of paths) {
    if (isFolder(shell.locate(path))) addSteps(shell, [path], { kind: 'discard', which });
    // Git's own patterns reach into folders.
    else addSteps(shell, [path.replaceAll('*', UNKNOWN)], { kind: 'checkout' });
  }
}

/** Lists the paths that `git checkout` is given. A lone name, such as `docs`, is taken for a branch, though a folder may have that name too. */
function listPaths(args: string[]): string[] {
  if (args.some((arg) => /^-[bB]$/.test(arg))) return [];
  if (args.includes('--')) return args.slice(args.indexOf('--') + 1);
  return listOperands(args).filter((arg, index) => index > 0 || /^\.|\/$/.test(arg) || isNote(arg));
}

function listMakers(name: string, first = ''): Maker[] {
  if (name === 'apply') return ['program'];
  // A stash that is applied leaves its notes unlike the repository's.
  if (name === 'stash' && /^(?:pop|apply)$/.test(first)) return ['git', 'program'];
  // A repository's own hooks often format what is committed.
  if (name === 'commit') return ['formatter'];
  return SWITCHES.test(name) ? ['git'] : [];
}

const findTop = (cwd: string): string =>
  (isFolder(cwd) ? listUpwards(cwd) : []).find((folder) => existsSync(join(folder, '.git'))) ?? cwd;
