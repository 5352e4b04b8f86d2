// The user's `exclude` globs. Freshlist neither reads nor writes a note that they match.
import { join } from 'node:path';
import picomatch from 'picomatch';
import { once } from '../../../core/once';
import { Refusal } from '../../../core/refusal';
import { foldersAbove, isNote, isWithin, pathWithin } from '../../../disk/paths';
import { realPath } from '../../../disk/real-path';
import type { ReadText } from '../../../disk/writer';
import { CONFIG_PATH, readConfig } from './config';

/** The hand-off and the views are Freshlist's own files, and no notes of the vault. */
const OWN_FOLDER = '.freshlist';

/** Builds the function that says whether a glob matches this very path. */
export function globMatcher(exclude: string[]): (path: string) => boolean {
  const globs = exclude
    .flatMap(readingsOf)
    .map((glob) => glob.normalize().replace(/^\.?\/|\/$/g, ''))
    .filter((glob) => glob !== '');
  const matches = picomatch(globs, { dot: true, nocase: true, nonegate: true, windows: false });
  return (path) => globs.length > 0 && matches(path.normalize());
}

/** Builds the function that says whether a note is excluded: by its path, a folder above it, or where a link leads. */
export function exclusionFinder(root: string, exclude: string[]): (path: string) => boolean {
  if (exclude.length === 0) return () => false;
  const matches = globMatcher(exclude);
  const realRoot = once(() => realPath(root));
  const isCovered = (path: string | undefined): boolean =>
    path !== undefined && [path, ...foldersAbove(path)].some(matches);
  return (path) =>
    !isWithin(path, OWN_FOLDER) &&
    (isCovered(path) || isCovered(pathWithin(realRoot(), resolveLinks(root, path))));
}

/** Reads for a change. A change reads whatever it writes, so this keeps it from every excluded note. */
export function refusingExcluded(root: string, read: ReadText): ReadText {
  // The configuration is read only for a note, since a change to it is how a wrong one is mended.
  const isExcluded = once(() => exclusionFinder(root, readConfig(root).exclude));
  return async (path) => {
    if (isNote(path) && !isWithin(path, OWN_FOLDER) && isExcluded()(path))
      throw new Refusal(`${excludedInWords(path)} Nothing was written.`);
    return read(path);
  };
}

export const excludedInWords = (path: string): string =>
  `${path} is excluded in ${CONFIG_PATH}, so Freshlist neither reads nor writes it.`;

/** Follows links as far as the path exists. */
function resolveLinks(root: string, path: string): string {
  for (const start of [path, ...foldersAbove(path)]) {
    try {
      return join(realPath(join(root, start)), path.slice(start.length));
    } catch {
      // What cannot be resolved cannot be opened either, but the folder above it may be a link.
    }
  }
  return join(root, path);
}

/**
 * People type a folder's name as it is, with its parentheses, and on Windows with backslashes. To a
 * glob those mean a group and an escape, which Exclude Folder writes. A pattern counts in both senses.
 */
function readingsOf(glob: string): string[] {
  const asTyped = glob.replaceAll('\\', '/').replace(/[()]/g, '\\$&');
  return /\\|[@+!*?]\(|\(.*\|.*\)/.test(glob) ? [asTyped, glob] : [asTyped];
}
