// This file says which folders count as the same, through a link or as worktrees of one repository.
// The guard may load it, so it stays light.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { realPath } from '../../disk/real-path';

/** Resolves links. A folder that has gone keeps its name, so that its set-up can still be removed. */
export const resolveFolder = (folder: string): string =>
  ignoreFailure(() => realPath(folder)) ?? resolve(folder);

/** Lists a folder and those above it, the nearest first. */
export const listUpwards = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...listUpwards(dirname(folder))];

/** Gives the folder that this one stands for in its repository's main worktree, which is usually itself. */
export function mapToMainWorktree(folder: string): string {
  for (const top of listUpwards(folder)) {
    const main = ignoreFailure(() => findMainWorktree(top));
    if (main) return join(main, relative(top, folder));
  }
  return folder;
}

/** Throws unless `top` is the top of a linked worktree. */
function findMainWorktree(top: string): string | undefined {
  const follow = (folder: string, name: string): string => {
    const path = readFileSync(join(folder, name), 'utf8').replace(/^gitdir: /, '');
    return realPath(resolve(folder, path.trim()));
  };
  // A linked worktree's .git is a file, which names that worktree's own folder inside the repository.
  const own = follow(top, '.git');
  // Any download can hold a file named .git, so the repository must name this worktree too.
  if (dirname(follow(own, 'gitdir')) !== top) return undefined;
  const common = follow(own, 'commondir');
  return basename(common) === '.git' ? dirname(common) : common;
}
