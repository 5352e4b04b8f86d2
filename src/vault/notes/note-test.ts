import { foldersAbove, isHidden, isNote, isWithin } from '../../disk/paths';
import { CONFLICT_COPY } from '../files/listing';
import { findIgnored } from '../settings/skip';
import type { VaultScan } from './scan';

/** Makes a test of whether Freshlist reads the note at a path, or would if there were one. It lists only the daily notes. */
export async function makeNoteTest(scan: VaultScan): Promise<(path: string) => boolean> {
  const { files, layout, skip } = scan;
  const { days } = await scan.daily();
  const { isIgnored } = findIgnored(files, layout, days);
  const isListed = (path: string): boolean => {
    const top = skip.unhidden.find((folder) => isWithin(path, folder)) ?? '';
    return (
      !isHidden(path.slice(top.length)) &&
      !skip.note(path) &&
      !foldersAbove(path).some((folder) => skip.folder(folder)) &&
      !CONFLICT_COPY.test(path.slice(path.lastIndexOf('/') + 1))
    );
  };
  return (path) =>
    isNote(path) &&
    !files.isExcluded(path) &&
    (days.has(path) || (isListed(path) && !isIgnored(path) && path !== layout.template?.path));
}
