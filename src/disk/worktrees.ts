// This file finds the git worktree that a folder is in, from git's own files, so that no process is
// started. The guard may load it, so it stays light.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { ignoreFailure } from '../core/failures';
import { namesIn } from './lenient-reads';
import { pathWithin } from './paths';
import { realPath, resolveFolder } from './real-path';

export interface Worktree {
  top: string;
  /** This is the top of the main worktree. A bare repository has none, and its own folder stands in. */
  mainTop: string;
  /** Only a linked worktree has a stamp, which tells it from an earlier one at the same path. */
  stamp?: string;
}

/** Finds the worktree that holds a folder, whose links must be resolved. A submodule counts as part of the worktree around it. */
export function findWorktree(folder: string): Worktree | undefined {
  const git = ignoreFailure(() => statSync(join(folder, '.git'), { throwIfNoEntry: false }));
  const linked = git?.isFile() ? ignoreFailure(() => readLinkedWorktree(folder)) : undefined;
  if (linked) return linked;
  const isTop = git?.isDirectory() === true || dirname(folder) === folder;
  const outer = isTop ? undefined : findWorktree(dirname(folder));
  return outer ?? (git && { top: folder, mainTop: folder });
}

/** Gives the folder that this one stands for in its repository's main worktree, which is usually itself. */
export const mapToMainWorktree = (folder: string, worktree = findWorktree(folder)): string =>
  worktree ? join(worktree.mainTop, relative(worktree.top, folder)) : folder;

/** Does the same for a folder whose links may not be resolved, or that may have gone. */
export const findMainFolder = (folder: string): string =>
  ignoreFailure(() => mapToMainWorktree(realPath(folder))) ?? folder;

/** Gives a vault as a working folder's own worktree has it, or the vault itself if that has none of its files. */
export function mapToOwnWorktree(vault: string, workingFolder: string): string {
  const here = findWorktree(resolveFolder(workingFolder));
  if (!here) return vault;
  const real = resolveFolder(vault);
  const there = findWorktree(real);
  if (there?.mainTop !== here.mainTop || there.top === here.top) return vault;
  const own = join(here.top, relative(there.top, real));
  return namesIn(own).some((name) => name !== '.git') ? own : vault;
}

/** Says whether a folder inside a vault is another worktree of the vault's repository. */
export function isOtherWorktree(folder: string, vault: string): boolean {
  const linked = ignoreFailure(() => readLinkedWorktree(realPath(folder)));
  if (!linked) return false;
  return pathWithin(linked.mainTop, mapToMainWorktree(realPath(vault))) !== undefined;
}

/** Describes what is checked out in a folder's worktree. A merge that is under way may yet be aborted, so it counts apart. */
export function describeHead(folder: string | undefined): string {
  const top = folder && findWorktree(folder)?.top;
  if (!top) return '';
  const own = ignoreFailure(() => readNamedPath(top, '.git')) ?? join(top, '.git');
  const head = ignoreFailure(() => readFileSync(join(own, 'HEAD'), 'utf8').trim()) ?? '';
  return existsSync(join(own, 'MERGE_HEAD')) ? `${head} merging` : head;
}

/** Gives the path that one of git's files holds. */
function readNamedPath(folder: string, name: string): string {
  const path = readFileSync(join(folder, name), 'utf8').replace(/^gitdir: /, '');
  return realPath(resolve(folder, path.trim()));
}

/** Throws unless `top` is the top of a linked worktree. */
function readLinkedWorktree(top: string): Worktree | undefined {
  // A linked worktree's .git is a file, which names that worktree's own folder inside the repository.
  const own = readNamedPath(top, '.git');
  // Any download can hold a file named .git, so the repository must name this worktree too.
  if (dirname(readNamedPath(own, 'gitdir')) !== top) return undefined;
  // Git writes `commondir` once, when it adds the worktree.
  const stamp = `${own}\n${statSync(join(own, 'commondir')).mtimeMs}`;
  return { top, mainTop: findMainTop(readNamedPath(own, 'commondir')), stamp };
}

function findMainTop(repository: string): string {
  if (basename(repository) === '.git') return dirname(repository);
  // A submodule's repository is kept apart from its files, and its configuration says where they are.
  const config = readFileSync(join(repository, 'config'), 'utf8');
  const [, path = '.'] = /^\s*worktree\s*=\s*"?(.*?)"?\s*$/m.exec(config) ?? [];
  return resolve(repository, path);
}
