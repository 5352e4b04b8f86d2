// Finds the folder that is the vault. The extension host may import this file, and no other of the vault's.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { daysBetween, type Day } from '../core/day';
import { datesInPath } from '../markdown/dates/named-dates';
import { noteName } from '../core/words';
import { findParentFolder, isNote, joinPath } from '../disk/paths';
import { LAYOUT_MARKS } from './settings/layouts/marks';

export { CONFIG_PATH } from './settings/config/path';

const MOST_FOLDERS = 60;
const RECENT_DAYS = 31;
/** People keep their own notes in folders with names like these. */
export const NOTES_FOLDER =
  /daily|journal|diary|days|(?<!b|change|dia|cata)log|(?<!release.?)note|inbox|^\d+$/i;

/** These names suggest a vault, and `is` says what each is taken for. */
const TELLING_NAMES = [
  { pattern: /^to-?dos?\.md$/i, is: 'a list of tasks' },
  { pattern: /^journal\.md$/i, is: 'a journal' },
  {
    pattern: /^(?:tasknotes\/)?tasks\/(?!readme\.)[^/]+$|(?:^|\/)task\.[^/]+\.md$/i,
    is: 'a task file',
  },
  { pattern: /(?:^|\/)\d{4}-W\d\d\.md$/i, is: "a week's note" },
];

/** Says what a note's name suggests that it is, if that is something which holds tasks. */
export const interpretName = (path: string): string | undefined =>
  TELLING_NAMES.find(({ pattern }) => pattern.test(path))?.is;

const BACKLOG_MARKS = ['backlog/config.yml', '.backlog/config.yml', 'backlog.config.yml'];
const MARKS = new Set(['.freshlist', ...BACKLOG_MARKS, ...Object.values(LAYOUT_MARKS)]);

export const isMarkedVault = (folder: string): boolean =>
  [...MARKS].some((mark) => existsSync(join(folder, mark)));

/** Finds the nearest marked vault at or above a folder. */
export function nearestVault(folder: string): string | undefined {
  if (isMarkedVault(folder)) return folder;
  return dirname(folder) === folder ? undefined : nearestVault(dirname(folder));
}

export interface FoundVaults {
  vaults: string[];
  /** Set if the one folder only looks like a vault. This clause names the note which suggested so. */
  guessedBecause?: string;
}

/**
 * Finds a window's vaults: every marked workspace folder, else the chosen vaults, else one workspace folder with
 * a recent daily note or a list of tasks, which is a guess. At most `MOST_FOLDERS` of each are listed, and no note is read.
 */
export async function findVaults(
  folders: string[],
  chosen: string[],
  today: Day,
  isMarked = isMarkedVault,
): Promise<FoundVaults> {
  const marked = folders.filter(isMarked);
  const known = marked.length > 0 ? marked : chosen;
  if (known.length > 0) return { vaults: known };
  for (const folder of folders) {
    const guessedBecause = await findClue(folder, today);
    if (guessedBecause) return { vaults: [folder], guessedBecause };
  }
  return { vaults: [] };
}

/** Says which note makes a folder look like a vault, and why. */
async function findClue(root: string, today: Day): Promise<string | undefined> {
  const queue = [''];
  for (let listed = 0; listed < MOST_FOLDERS; listed++) {
    const folder = queue.shift();
    if (folder === undefined) break;
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(
      () => [],
    )) {
      const path = joinPath(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      // Names come in rising order, so the latest year and month end up at the front.
      // OneDrive's folders are listed as links.
      if (entry.isDirectory() || (entry.isSymbolicLink() && !entry.name.includes('.')))
        queue[NOTES_FOLDER.test(entry.name) ? 'unshift' : 'push'](path);
      if (!isNote(path)) continue;
      const telling = interpretName(path);
      if (telling) return `${path} is named like ${telling}`;
      if (isRecentDay(path, today)) return `${path} is named after a recent day`;
    }
  }
  return undefined;
}

/**
 * Lists the days that a note may be named after. Outside a folder of notes, a name with more words
 * than a weekday is taken for a post's or a meeting's.
 */
export const listDaysNamed = (path: string): Day[] =>
  NOTES_FOLDER.test(findParentFolder(path)) || !/\p{L}\P{L}+\p{L}/u.test(noteName(path))
    ? datesInPath(path).map(({ day }) => day)
    : [];

const isRecentDay = (path: string, today: Day): boolean =>
  listDaysNamed(path).some((day) => day <= today && daysBetween(day, today) <= RECENT_DAYS);
