// This file finds which vault a file may be a note of, by its path alone. It is light.
import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { isNote, pathWithin } from '../../disk/paths';
import { realPath } from '../../disk/real-path';
import { LONGEST_PATH } from './steps/step';

export interface NoteLocation {
  /** The file is the note's real path, by which a conversation knows it. */
  file: string;
  /** The note is at this path within the vault that has this root. */
  root: string;
  path: string;
}

/** Only a vault's settings can say whether other hidden folders are read, and this file does not read the settings. */
const NEVER_READ = /(?:^|\/)(?:node_modules|\.(?:git|github|claude|codex|gemini|freshlist))\//;
const MOST_MISSING_FOLDERS = 16;

/** Follows links as far as the path exists. */
export function resolveLinks(path: string, levels = MOST_MISSING_FOLDERS): string {
  if (levels === 0 || path.length > LONGEST_PATH || dirname(path) === path) return path;
  return (
    ignoreFailure(() => realPath(path)) ??
    join(resolveLinks(dirname(path), levels - 1), basename(path))
  );
}

const isLink = (path: string): boolean | undefined =>
  ignoreFailure(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());

/** Says whether a folder is in one of the vaults, or holds one. */
export function touchesVault(folder: string, roots: string[]): boolean {
  const real = resolveLinks(folder);
  return roots
    .map((root) => resolveLinks(root))
    .some((root) => (pathWithin(root, real) ?? pathWithin(real, root)) !== undefined);
}

/** Of two vaults that hold a file, the inner one decides. */
export function findLocation(given: string, roots: string[]): NoteLocation | undefined {
  if (!isNote(given) && !isLink(given)) return undefined;
  const file = resolveLinks(given);
  // A vault may hold a link to a note or a folder that is kept elsewhere.
  for (const name of [file, given].filter(isNote)) {
    const locations = roots.flatMap((root) => {
      const path = pathWithin(resolveLinks(root), name) ?? pathWithin(root, name);
      return path ? { file, root, path } : [];
    });
    const [location] = locations.sort((a, b) => a.path.length - b.path.length);
    if (location) return NEVER_READ.test(location.path) ? undefined : location;
  }
  return undefined;
}
