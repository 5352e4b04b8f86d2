import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { getOrMake } from '../../core/collections';
import { Refusal, type Code } from '../../core/refusal';
import { describeCause } from '../../disk/errors';
import { isNote, joinPath } from '../../disk/paths';
import { isOtherWorktree } from '../../disk/worktrees';
import { cannotList, type Files } from './files';
import { LinkFollower, type LinkTarget } from './links';
import { TimeSlicer } from './time-slicer';
import type { Problem } from '../../core/answers';

const MOST_NOTES = 200_000;

export const CONFLICT_COPY = /\.sync-conflict-\d{8}|[( ]conflicted copy(?: .*)?\)/i;
const DATED_FOLDER = /^(?:\d{4}|\d\d?)(?!\d)|^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const MOST_DATED_LEVELS = 3;
const PLACEHOLDER = /^\.(.+)\.icloud$/;

export const CONFLICT =
  "A sync tool's conflict copy: its tasks were not read. Merge it or delete it.";

export const NOT_DOWNLOADED =
  'iCloud has not downloaded this note. Choose Download Now on it in Finder.';

export interface Listing {
  notes: string[];
  /** These notes are links to other notes of this vault, and so are not in `notes`. */
  links: Set<string>;
  /** iCloud has not downloaded these notes, and so they are not in `notes`. */
  absent: string[];
  /** The user should hear of these problems, unless their path turns out to be ignored. */
  problems: (Problem & { path: string })[];
}

export interface Skip {
  /** The Freshness Report lists these rules, which leave something out of this vault. */
  rules: string[];
  /** These hidden folders are read all the same, since a tool keeps its tasks there. */
  unhidden: string[];
  folder(path: string): boolean;
  /** Tests only the note's own path, so its folder must have passed already. */
  note(path: string): boolean;
}

export interface Lister {
  files: Files;
  skip: Skip;
  /** The cache has each folder's paths, as that folder's last listing had them. */
  cache: { paths: Map<string, string[]> };
}

/** Lists the notes under a folder, by name alone, down to `depth` further folders, and with `entersDated` into any year's or month's. */
export async function listNotes(
  { files, skip, cache }: Lister,
  top: string,
  depth = Infinity,
  { entersDated = false } = {},
): Promise<Listing> {
  const listing: Listing = { notes: [], links: new Set(), absent: [], problems: [] };
  const report = (path: string, code: Code, message: string): void => {
    listing.problems.push({ path, code, message });
  };
  const links = new LinkFollower(files.root);
  const slicer = new TimeSlicer();
  const isSkipped = (folder: string): boolean =>
    folder.split('/').some((_, index, names) => skip.folder(names.slice(0, index + 1).join('/')));
  if (isSkipped(top) && files.has(top))
    report(top, 'excluded', 'This folder is not read, because it is excluded or holds templates.');
  const queue = [top, ...(top === '' && depth === Infinity ? skip.unhidden : [])]
    .filter((folder) => folder === '' || (!isSkipped(folder) && files.has(folder)))
    .map((folder) => ({ folder, depth, real: undefined as string | undefined }));

  const addNote = (path: string, name: string, isTwin = false): void => {
    if (skip.note(path)) return;
    if (CONFLICT_COPY.test(name)) {
      report(path, 'conflict', CONFLICT);
    } else if (isTwin) listing.links.add(path);
    else if (listing.notes.push(path) > MOST_NOTES) throw tooManyNotes(files);
  };

  const follow = (path: string, name: string): LinkTarget | undefined => {
    try {
      return links.follow(files.absolute(path));
    } catch (error) {
      const couldHoldTasks = isNote(name) || !name.includes('.');
      if (couldHoldTasks && !skip.note(path))
        report(path, 'unreadable', `Cannot follow this link: ${describeCause(error)}.`);
      return undefined;
    }
  };
  const linkedNotes: { path: string; name: string; target: LinkTarget }[] = [];

  for (const { folder, depth, real } of queue) {
    if (slicer.shouldYield()) await slicer.yieldTurn();
    let entries;
    try {
      entries = files.entries(folder);
    } catch (error) {
      report(folder, 'unreadable', cannotList(error));
      continue;
    }
    // Another worktree has the same tasks under other paths, and so under other ids.
    const isLinked = folder !== '' && entries.some(({ name }) => name === '.git');
    if (isLinked && isOtherWorktree(files.absolute(folder), files.root)) continue;
    const nextPath = reusePaths(folder, cache.paths);
    for (const entry of entries) {
      const { name } = entry;
      const path = nextPath(name);
      if (name.startsWith('.')) {
        const absent = joinPath(folder, PLACEHOLDER.exec(name)?.[1] ?? '');
        if (!isNote(absent) || skip.note(absent) || existsSync(files.absolute(absent))) continue;
        listing.absent.push(absent);
        report(absent, 'unreadable', NOT_DOWNLOADED);
        continue;
      }
      const target = entry.isSymbolicLink() ? follow(path, name) : undefined;
      if (target ? target.isFolder : entry.isDirectory()) {
        const isEntered =
          (depth > 0 ||
            (entersDated &&
              depth > -MOST_DATED_LEVELS &&
              (depth < 0 || top !== '' ? DATED_FOLDER : /^\d{4}(?!\d)/).test(name))) &&
          !skip.folder(path);
        const inner = target?.real ?? (real && join(real, name));
        if (isEntered && !target?.isInVault && (inner === undefined || links.enter(inner)))
          queue.push({ folder: path, depth: depth - 1, real: inner });
      } else if (target && isNote(name)) linkedNotes.push({ path, name, target });
      else if (!entry.isSymbolicLink() && isNote(name)) addNote(path, name);
    }
  }
  // A linked folder may hold a linked note as well, which is known only now that every folder has
  // been entered.
  for (const { path, name, target } of linkedNotes)
    addNote(path, name, target.isInVault || !links.isOnlyWayTo(target.real));
  return listing;
}

/**
 * Gives a folder's entries their paths, in order, reusing the strings of its last listing. Each is
 * looked up in several maps, and hashing new strings would take a tenth of a request's time.
 */
function reusePaths(folder: string, lastPaths: Map<string, string[]>): (name: string) => string {
  if (lastPaths.size > MOST_NOTES) lastPaths.clear();
  const paths = getOrMake(lastPaths, folder, (): string[] => []);
  const nameStart = joinPath(folder, '').length;
  let index = -1;
  return (name) => {
    const last = paths[++index];
    const isSame = last?.length === nameStart + name.length && last.endsWith(name);
    return isSame ? last : (paths[index] = joinPath(folder, name));
  };
}

const tooManyNotes = ({ root }: Files): Refusal =>
  new Refusal(
    'too-large',
    `${root} holds over 200,000 notes. Add "exclude" to .freshlist/config.json, or choose another folder.`,
  );
