import { Refusal } from '../core/refusal';
import { findParentFolder, isHidden, isNote } from '../disk/paths';
import { mayBeIn } from '../markdown/fields/task-file-format';
import { listDaysNamed, interpretName, NOTES_FOLDER } from './find';
import type { VaultScan } from './notes/scan';

/** Says whether a folder has a date-named note, a list of tasks, a journal or task files, or is mostly Markdown. */
export async function holdsNotes(scan: VaultScan): Promise<boolean> {
  const { layout, syntax } = scan;
  if ((layout.journal ?? layout.listNote) !== undefined) return true;
  if ((await scan.daily()).days.size > 0) return true;
  const { notes } = await scan.list('');
  if (notes.some(isNamedAsOwn) || isMostlyMarkdown(scan)) return true;
  // A post or a page of a manual can have a suggestive name too, so such a note must also hold a task.
  for (const path of notes) {
    if (!isSuggestive(path) && !syntax.taskFiles.some((format) => mayBeIn(format, path))) continue;
    const note = await scan.read(path);
    const first = note instanceof Refusal ? undefined : note.entries[0];
    if (first && (isSuggestive(path) || first.kind === 'file')) return true;
  }
  return false;
}

const isDated = (path: string): boolean => listDaysNamed(path).length > 0;
const isSuggestive = (path: string): boolean => interpretName(path) !== undefined || isDated(path);

/** Says whether a note's name and folder are enough to show that it is somebody's own. */
function isNamedAsOwn(path: string): boolean {
  const folder = findParentFolder(path);
  return folder === '' ? isSuggestive(path) : NOTES_FOLDER.test(folder) && isDated(path);
}

/** Only the folders that the scan has listed are counted, and no hidden file. */
function isMostlyMarkdown({ files }: VaultScan): boolean {
  const names = files.listed
    .filter((folder) => !isHidden(folder))
    .flatMap((folder) => files.entries(folder))
    .filter((entry) => !entry.isDirectory() && !isHidden(entry.name))
    .map(({ name }) => name);
  return names.filter(isNote).length > names.length / 2;
}
