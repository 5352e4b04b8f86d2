// This file looks up the files that a pattern or a folder stands for. It runs on every call, so each search has a limit.
import { readdirSync, statSync, type Stats } from 'node:fs';
import { join, parse, sep } from 'node:path';
import { ignoreFailure } from '../../../core/failures';
import { namesIn } from '../../../disk/lenient-reads';
import { isNote } from '../../../disk/paths';
import { isKnown } from '../steps/step';

/** Each star multiplies the time that matching one name can take, so a pattern with more matches nothing. */
const MOST_STARS = 3;
const MOST_FOLDERS = 500;

export const WILDCARD = /[*?]|\[[\w!-]{1,40}\]/;

export const findStats = (path: string): Stats | undefined =>
  isKnown(path) ? ignoreFailure(() => statSync(path, { throwIfNoEntry: false })) : undefined;

export const isFolder = (path: string): boolean => findStats(path)?.isDirectory() ?? false;

export const mayMatchNotes = (pattern: string): boolean => pattern.endsWith('*') || isNote(pattern);

/** Makes a test of one file's name against a shell's pattern. */
export function makeNameTest(pattern: string, flags = ''): (name: string) => boolean {
  const simple = pattern.replace(/\*+/g, '*');
  const source = simple.replace(/\[[\w!-]{1,40}\]|\W/g, (mark) =>
    mark.length > 1 ? mark.replace('[!', '[^') : ({ '*': '.*', '?': '.' }[mark] ?? `\\${mark}`),
  );
  const isCheap = simple.split('*').length <= MOST_STARS + 1;
  const matcher = isCheap ? ignoreFailure(() => new RegExp(`^${source}$`, flags)) : undefined;
  return (name) => matcher?.test(name) ?? false;
}

/** Lists the files that an absolute pattern names. A pattern that could match no note is not looked up. */
export function expandGlob(pattern: string): string[] {
  if (!isKnown(pattern) || !mayMatchNotes(pattern)) return [];
  const { root } = parse(pattern);
  let paths = [root];
  for (const part of pattern.slice(root.length).split(sep)) {
    const matches = makeNameTest(part);
    const listMatches = (folder: string): string[] =>
      WILDCARD.test(part)
        ? namesIn(folder).filter(
            (name) => name === part || (matches(name) && (part[0] === '.' || name[0] !== '.')),
          )
        : [part];
    paths = paths
      .slice(0, MOST_FOLDERS)
      .flatMap((folder) => listMatches(folder).map((name) => join(folder, name)));
  }
  return paths;
}

/** Lists the Markdown files beneath a folder, relative to it, the nearest first. */
export function listNotesBeneath(top: string): string[] {
  const [folders, notes]: [string[], string[]] = [[''], []];
  for (const folder of folders) {
    const entries = ignoreFailure(() => readdirSync(join(top, folder), { withFileTypes: true }));
    for (const entry of entries ?? []) {
      const { name } = entry;
      if (name.startsWith('.') || name === 'node_modules') continue;
      if (entry.isDirectory() && folders.length < MOST_FOLDERS) folders.push(join(folder, name));
      else if (entry.isFile() && isNote(name)) notes.push(join(folder, name));
    }
  }
  return notes;
}
