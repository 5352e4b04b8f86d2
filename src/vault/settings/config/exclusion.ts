// Freshlist neither reads nor writes a note that the configuration's `exclude` globs match.
import { join } from 'node:path';
import picomatch from 'picomatch';
import { getOrMake } from '../../../core/collections';
import { ignoreFailure, refuseWrite } from '../../../core/failures';
import { once } from '../../../core/once';
import { foldersAbove, isNote, isWithin, pathWithin } from '../../../disk/paths';
import { realPath } from '../../../disk/real-path';
import type { ReadText } from '../../../disk/writer';
import { CONFIG_PATH, readConfig } from './config';

/** The hand-off and the views are Freshlist's own files, which no glob excludes. */
const OWN_FOLDER = '.freshlist';

/** Compiles globs into a test of the path itself, and not of the folders above it. */
export function compileGlobs(exclude: string[]): (path: string) => boolean {
  const globs = exclude
    .flatMap(listSenses)
    .map((glob) => glob.normalize().replace(/^\.?\/|\/$/g, ''))
    .filter((glob) => glob !== '');
  const matches = picomatch(globs, { dot: true, nocase: true, nonegate: true, windows: false });
  return (path) => globs.length > 0 && matches(path.normalize());
}

/** Compiles globs into a test that covers a note's path, the folders above it, and where a link leads. */
export function compileExclusions(root: string, exclude: string[]): (path: string) => boolean {
  if (exclude.length === 0) return () => false;
  const matches = compileGlobs(exclude);
  const realRoot = once(() => realPath(root));
  const isCovered = (path: string | undefined): boolean =>
    path !== undefined && [path, ...foldersAbove(path)].some(matches);
  return (path) =>
    !isWithin(path, OWN_FOLDER) &&
    (isCovered(path) || isCovered(pathWithin(realRoot(), resolveLinks(root, path))));
}

/** Makes a test of whether a note is excluded now. If a vault's configuration cannot be read, any note may be. */
export function makeExclusionTest(): (root: string, path: string) => boolean {
  const tests = new Map<string, (path: string) => boolean>();
  const compile = (root: string): ((path: string) => boolean) =>
    ignoreFailure(() => compileExclusions(root, readConfig(root).exclude)) ?? (() => true);
  return (root, path) => getOrMake(tests, root, () => compile(root))(path);
}

/** Makes `read` refuse excluded notes. A change reads whatever it writes, so it then cannot write them either. */
export function refusingExcluded(root: string, read: ReadText): ReadText {
  // The configuration is read only for a note, or a wrong configuration would block the change that mends it.
  const isExcluded = once(() => compileExclusions(root, readConfig(root).exclude));
  return async (path) => {
    if (isNote(path) && !isWithin(path, OWN_FOLDER) && isExcluded()(path))
      throw refuseWrite('excluded', excludedInWords(path));
    return read(path);
  };
}

export const excludedInWords = (path: string): string =>
  `${path} is excluded in ${CONFIG_PATH}, so Freshlist neither reads nor writes it.`;

/** Follows links as far as the path exists. */
function resolveLinks(root: string, path: string): string {
  for (const start of [path, ...foldersAbove(path)]) {
    // What cannot be resolved cannot be opened either, but the folder above it may be a link.
    const real = ignoreFailure(() => realPath(join(root, start)));
    if (real) return join(real, path.slice(start.length));
  }
  return join(root, path);
}

/**
 * People type a folder's name as it is, with its parentheses, and on Windows with backslashes. To a
 * glob those mean a group and an escape, which Exclude Folder writes. A pattern counts in both senses.
 */
function listSenses(glob: string): string[] {
  const asTyped = glob.replaceAll('\\', '/').replace(/[()]/g, '\\$&');
  return /\\|[@+!*?]\(|\(.*\|.*\)/.test(glob) ? [asTyped, glob] : [asTyped];
}
