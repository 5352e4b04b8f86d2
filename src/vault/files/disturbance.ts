import { existsSync, readdirSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoreCodes } from '../../disk/errors';
import { LONGEST_SAVE_MS, QUIET_MS, measureAge, isYoung, pause } from '../../disk/settled';
import type { Files } from './files';
import { findParentFolder } from '../../disk/paths';

const GONE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM'];

/**
 * Whether a scan may have missed a note that was being saved or moved, and must be made again.
 * Only folders that changed just before or during the scan are listed a second time.
 */
export async function wasDisturbed(
  files: Files,
  startedAt: number,
  giveUpAt: number,
): Promise<boolean> {
  const recent = Date.now() - startedAt + LONGEST_SAVE_MS;
  const changed = files.listed.flatMap((folder) => {
    const stats = ignoreCodes(GONE, () => statSync(files.absolute(folder)));
    const age = stats ? measureAge(stats) : 0;
    return age < recent ? { folder, age } : [];
  });
  const youngest = changed.reduce((least, { age }) => Math.min(least, age), Infinity);
  if (youngest < QUIET_MS) await sleep(QUIET_MS - youngest);
  if (changed.some(({ folder }) => hasOtherNames(files, folder))) return true;

  for (let awaited = [...files.awaited]; awaited.length > 0;) {
    if (awaited.some((path) => ignoreCodes(GONE, () => statSync(files.absolute(path)).size)))
      return true;
    const mayCome = (path: string): boolean =>
      isYoung(files.absolute(existsSync(files.absolute(path)) ? path : findParentFolder(path)));
    awaited = performance.now() < giveUpAt ? awaited.filter(mayCome) : [];
    if (awaited.length > 0) await pause();
  }
  return false;
}

/** Hidden files and drafts come and go all the time, and hold no tasks. */
function hasOtherNames(files: Files, folder: string): boolean {
  const joinNames = (names: string[]): string =>
    names.filter((name) => !/^\.|(?:\.tmp|~)$/.test(name)).join('/');
  const now = ignoreCodes(GONE, () => readdirSync(files.absolute(folder))) ?? [];
  return joinNames(now) !== joinNames(files.entries(folder).map(({ name }) => name));
}
