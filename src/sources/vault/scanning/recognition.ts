import { Refusal } from '../../../core/refusal';
import { isHidden, isNote } from '../../../disk/paths';
import { mayBeIn } from '../../../markdown/task-files/format';
import { daysNamedBy, HOLDS_TASKS } from '../find';
import type { VaultScan } from './scan';

/** Whether a folder has a date-named note, a list of tasks, a journal or task files, or is mostly Markdown. */
export async function holdsNotes(scan: VaultScan): Promise<boolean> {
  const { layout, syntax } = scan;
  if ((layout.journal ?? layout.listNote) !== undefined) return true;
  if ((await scan.daily()).days.size > 0) return true;
  const { notes } = await scan.list('');
  if (notes.some((path) => HOLDS_TASKS.test(path) || daysNamedBy(path).length > 0)) return true;
  if (isMostlyMarkdown(scan)) return true;
  for (const path of notes) {
    if (!syntax.taskFiles.some((format) => mayBeIn(format, path))) continue;
    const note = await scan.read(path);
    if (!(note instanceof Refusal) && note.entries[0]?.kind === 'file') return true;
  }
  return false;
}

/** Counts the files of the folders that have been listed, less the hidden ones. */
function isMostlyMarkdown({ files }: VaultScan): boolean {
  const names = files.listed
    .filter((folder) => !isHidden(folder))
    .flatMap((folder) => files.entries(folder))
    .filter((entry) => !entry.isDirectory() && !isHidden(entry.name))
    .map(({ name }) => name);
  return names.filter(isNote).length > names.length / 2;
}
