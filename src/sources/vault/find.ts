// Which folder is the vault. The extension host may import this, and nothing else of the vault's code.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { daysBetween, type Day } from '../../core/day';
import { datesInPath } from '../../core/named-dates';
import { noteName } from '../../core/words';
import { folderOf, isNote, joinPath } from '../../disk/paths';
import { LAYOUTS } from './settings/layouts/table';

const MOST_FOLDERS = 60;
const RECENT_DAYS = 31;
/** The name of a folder that people keep their own notes in. */
export const NOTES_FOLDER =
  /daily|journal|diary|days|(?<!b|change|dia|cata)log|(?<!release.?)note|inbox|^\d+$/i;

/** A list, a journal, a task file or a week's note. */
export const HOLDS_TASKS =
  /^(?:to-?dos?|journal)\.md$|^(?:tasknotes\/)?tasks\/(?!readme\.)[^/]+$|(?:^|\/)(?:task\.[^/]+|\d{4}-W\d\d)\.md$/i;
const BACKLOG_MARKS = ['backlog/config.yml', '.backlog/config.yml', 'backlog.config.yml'];
const MARKS = new Set(['.freshlist', ...BACKLOG_MARKS, ...LAYOUTS.map(({ mark }) => mark)]);

const isMarkedVault = (folder: string): boolean =>
  [...MARKS].some((mark) => existsSync(join(folder, mark)));

/** The nearest marked vault at or above a folder. */
export function nearestVault(folder: string): string | undefined {
  if (isMarkedVault(folder)) return folder;
  return dirname(folder) === folder ? undefined : nearestVault(dirname(folder));
}

/**
 * For a window: a marked workspace folder, else the chosen vault, else a workspace folder with
 * a recent daily note or a list of tasks, which is a guess. It lists at most `MOST_FOLDERS` of each, asynchronously, and reads no note.
 */
export async function findVault(
  folders: string[],
  chosen: string | undefined,
  today: Day,
): Promise<{ vault?: string; isGuess: boolean }> {
  const known = folders.find(isMarkedVault) ?? chosen;
  if (known) return { vault: known, isGuess: false };
  for (const folder of folders)
    if (await looksLikeVault(folder, today)) return { vault: folder, isGuess: true };
  return { isGuess: false };
}

async function looksLikeVault(root: string, today: Day): Promise<boolean> {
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
      if (isNote(path) && (HOLDS_TASKS.test(path) || isRecentDay(path, today))) return true;
    }
  }
  return false;
}

/** The days that a note may be named after. Outside a folder of notes, a name with more words than a weekday is a post's or a meeting's. */
export const daysNamedBy = (path: string): Day[] =>
  NOTES_FOLDER.test(folderOf(path)) || !/\p{L}\P{L}+\p{L}/u.test(noteName(path))
    ? datesInPath(path).map(({ day }) => day)
    : [];

const isRecentDay = (path: string, today: Day): boolean =>
  daysNamedBy(path).some((day) => day <= today && daysBetween(day, today) <= RECENT_DAYS);
