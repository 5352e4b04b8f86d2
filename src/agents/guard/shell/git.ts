// This file says what a git command does to the files of its working tree.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listUpwards } from '../../set-up/folders';
import type { Maker } from '../steps/step';
import { addSteps, hasFlag, listOperands, transfer, type Argument, type Shell } from './shell';

export function runGit(shell: Shell, given: Argument[]): void {
  const { cwd } = shell;
  let at = 0;
  for (; given[at]?.startsWith('-'); at++) {
    if (given[at] === '-C') shell.cwd = shell.locate(given[at + 1]);
    if (/^-[Cc]$/.test(given[at] ?? '')) at++;
  }
  runCommand(shell, given[at] ?? '', given.slice(at + 1));
  shell.cwd = cwd;
}

function runCommand(shell: Shell, name: string, args: Argument[]): void {
  const operands = listOperands(args);
  const maker = findMaker(name, operands[0]);
  const top = maker && shell.cwd && findTop(shell.cwd);
  if (maker) addSteps(shell, [top], { kind: 'run', maker });

  const isIndexOnly =
    args.includes('--cached') ||
    (hasFlag(args, 'S', '--staged') && !hasFlag(args, 'W', '--worktree'));
  const isForced = name === 'reset' ? args.includes('--hard') : hasFlag(args, 'f', '--force');
  if (name === 'mv') transfer(shell, args, true);
  else if (name === 'rm' && !isIndexOnly) addSteps(shell, operands, { kind: 'remove' });
  else if (name === 'restore' && !isIndexOnly) addSteps(shell, operands, { kind: 'checkout' });
  else if (/^(?:reset|checkout|switch)$/.test(name) && isForced && !args.includes('--'))
    addSteps(shell, [top], { kind: 'checkout' });
  else if (name === 'checkout' && !args.some((arg) => /^-[bB]$/.test(arg ?? '')))
    addSteps(shell, listPaths(args), { kind: 'checkout' });
  else addSteps(shell, operands, { kind: 'name' });
}

/** A lone name, such as `docs`, is taken for a branch, though a folder may have that name too. */
function listPaths(args: Argument[]): Argument[] {
  if (args.includes('--')) return args.slice(args.indexOf('--') + 1);
  return listOperands(args).filter(
    (arg = '', index) => index > 0 || /^\.|\/$|\.(?:md|markdown)$/i.test(arg),
  );
}

function findMaker(name: string, first: Argument): Maker | undefined {
  if (name === 'apply' || (name === 'stash' && /^(?:pop|apply)$/.test(first ?? '')))
    return 'program';
  // A repository's own hooks often format what is committed.
  if (name === 'commit') return 'formatter';
  const isSwitching = /^(?:switch|checkout|stash|pull|merge|rebase|reset|revert|cherry-pick|am)$/;
  return isSwitching.test(name) ? 'git' : undefined;
}

const findTop = (cwd: string): string =>
  listUpwards(cwd).find((folder) => existsSync(join(folder, '.git'))) ?? cwd;
