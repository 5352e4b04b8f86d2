// In a repository, most checkboxes are steps of a procedure or of a template, and no work to be done.
import type { Task } from '../../core/task';
import type { Note } from '../notes/note';
import type { VaultScan } from '../notes/scan';
import { LAYOUT_MARKS } from '../settings/layouts/marks';
import type { VaultContents } from './contents';

const TODO_NOTE = /(?:^|\/)to-?dos?\.md$/i;

const holdsWork = ({ path, summary, entries }: Note): boolean =>
  TODO_NOTE.test(path) || (summary?.hasTies === true && entries[0]?.kind === 'file');

/**
 * Builds the test for a line of a checklist. A folder has checklists if it keeps its work in a
 * TODO.md or in task files, and nothing shows that it is somebody's notes. A journal does not show
 * that, since any NOTES.md with a dated heading passes for one, but its own lines are work.
 */
export function buildChecklistTest(
  { files, layout }: VaultScan,
  { notes }: VaultContents,
  hasDailyNotes: boolean,
): (task: Task) => boolean {
  const isNotes = hasDailyNotes || Object.values(LAYOUT_MARKS).some((mark) => files.has(mark));
  // A TODO.md that has no tasks at present is not among the notes, so the top folder is listed too.
  const hasChecklists =
    !isNotes &&
    (files.entries('').some(({ name }) => TODO_NOTE.test(name) && !files.isExcluded(name)) ||
      notes.some(holdsWork));
  return ({ kind, path = '' }) =>
    hasChecklists && kind !== 'file' && !TODO_NOTE.test(path) && path !== layout.journal;
}
