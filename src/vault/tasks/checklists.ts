// In a repository, most checkboxes are steps of a procedure or of a template, and no work to be done.
import type { Task } from '../../core/task';
import type { VaultScan } from '../notes/scan';
import { LAYOUT_MARKS } from '../settings/layouts/marks';
import type { VaultContents } from './contents';

const TODO_NOTE = /(?:^|\/)to-?dos?\.md$/i;

/**
 * Builds the test for a line of a checklist. A folder has checklists if it keeps its work in a
 * TODO.md or in task files, and nothing shows that it is somebody's notes.
 */
export function buildChecklistTest(
  { files, layout }: VaultScan,
  { notes }: VaultContents,
  hasDailyNotes: boolean,
): (task: Task) => boolean {
  const isNotes =
    hasDailyNotes ||
    (layout.journal !== undefined && !TODO_NOTE.test(layout.journal)) ||
    Object.values(LAYOUT_MARKS).some((mark) => files.has(mark));
  const hasChecklists =
    !isNotes &&
    (files.entries('').some(({ name }) => TODO_NOTE.test(name) && !files.isExcluded(name)) ||
      notes.some((note) => note.summary?.hasTies && note.entries[0]?.kind === 'file'));
  return ({ kind, path = '' }) => hasChecklists && kind !== 'file' && !TODO_NOTE.test(path);
}
