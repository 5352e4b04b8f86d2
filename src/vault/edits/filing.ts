import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import type { Edit } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { noteName, quoteTitle } from '../../core/words';
import { findParentFolder, joinPath } from '../../disk/paths';
import type { Plan, TaskChange } from '../../sources/contract/plan';
import { checkRevision } from '../../sources/contract/source';
import type { NoteTarget } from '../identity/resolver';
import { noteAsTask } from '../tasks/tasks';
import { isProjectNote } from '../notes/projects';
import { checkIsRead, findFolder } from './destination';
import { numberPath, type EditScope, type EditSummary } from './draft';

/** Moves inbox notes into a project's folder, or another. A name that is taken gets a number. */
export async function fileNotes(
  targets: NoteTarget[],
  [edit, another]: Edit[],
  scope: EditScope,
): Promise<EditSummary & Pick<Plan, 'tasks'>> {
  const { draft, scan, contents } = scope;
  if (edit?.kind !== 'move' || another)
    throw new Refusal(
      'unsupported',
      `${targets[0]?.inboxNote.path ?? ''} is a whole note in the inbox, not a task. Move the note to file it.`,
    );
  const folder = findFolder(edit.to, scan, contents.projects.all);
  const tasks: TaskChange[] = [];
  for (const [note, { ref, task }] of new Map(targets.map((each) => [each.inboxNote, each]))) {
    checkRevision(ref, task);
    const path =
      findParentFolder(note.path) === folder ? note.path : await moveNote(note.path, folder, scope);
    tasks.push({ before: task, after: noteAsTask({ ...note, path }, scan) });
    if (noteName(path) !== noteName(note.path))
      draft.notices.push({
        subject: quoteTitle(task),
        one: `That name was taken, so the note is now ${path}.`,
        several: 'got numbers, since their names were taken.',
      });
  }
  const path = draft.moves[0]?.to;
  return {
    message: `${path ? 'Filed' : 'Already'} in ${folder}`,
    path,
    isChange: path !== undefined,
    tasks,
  };
}

async function moveNote(from: string, folder: string, { draft, scan }: EditScope): Promise<string> {
  if ((await draft.read(from)) === undefined)
    throw refuseWrite('changed', `${from} has been moved or deleted.`);
  if (lstatSync(scan.files.absolute(from)).isSymbolicLink())
    throw refuseWrite('unsupported', `${from} is a link, which would break if it moved.`);
  const { name, ext } = posix.parse(from);
  const { projectsFolder } = scan.layout;
  for (let number = 1; ; number++) {
    const to = numberPath(joinPath(folder, name), number, ext);
    // Under the name of a project's own note, the filed note would take that note's place.
    const isProjects = folder !== projectsFolder && isProjectNote(to, projectsFolder);
    if (isProjects || !(await draft.reserve(to))) continue;
    checkIsRead(to, scan);
    draft.moves.push({ from, to });
    return to;
  }
}
