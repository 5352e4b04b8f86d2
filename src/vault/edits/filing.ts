import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { Refusal } from '../../core/refusal';
import { noteName, quoteTitle } from '../../core/words';
import { folderOf, joinPath } from '../../disk/paths';
import { type Plan, planOf } from '../../sources/contract/plan';
import { checkRevision } from '../../sources/contract/source';
import type { FoundNote } from '../identity/found-tasks';
import { noteAsTask } from '../tasks/tasks';
import { isProjectNote } from '../notes/projects';
import type { EditScope } from './current-notes';
import { checkIsRead, findFolder } from './destination';
import { FreePaths, numberPath } from './free-paths';

/** Plans moving inbox notes into a project's folder, or another. A name that is taken gets a number. */
export async function planFiling(found: FoundNote[], to: string, scope: EditScope): Promise<Plan> {
  const { scan, contents, read } = scope;
  const folder = findFolder(to, scan, contents.projects);
  const plan = planOf({ message: `Filed in ${folder}` });
  const free = new FreePaths(scope);
  for (const [note, { ref }] of new Map(found.map((each) => [each.inboxNote, each]))) {
    const before = noteAsTask(note, scan);
    checkRevision(ref, before);
    if (folderOf(note.path) === folder) {
      plan.tasks.push({ before, after: before });
      continue;
    }
    if ((await read(note.path)) === undefined)
      throw new Refusal(`${note.path} has been moved or deleted. Nothing was written.`);
    if (lstatSync(scan.files.absolute(note.path)).isSymbolicLink())
      throw new Refusal(
        `${note.path} is a link, which would break if it moved. Nothing was written.`,
      );

    const path = await findPath(folder, note.path, free, scope);
    checkIsRead(path, scan);
    plan.path ??= path;
    plan.moves.push({ from: note.path, to: path });
    plan.tasks.push({ before, after: noteAsTask({ ...note, path }, scan) });
    if (noteName(path) !== noteName(note.path))
      plan.notices.push({
        subject: quoteTitle(before),
        one: `That name was taken, so the note is now ${path}.`,
        several: 'got numbers, since their names were taken.',
      });
  }
  return plan.moves.length > 0 ? plan : { ...plan, message: `Already in ${folder}` };
}

async function findPath(
  folder: string,
  from: string,
  free: FreePaths,
  { scan }: EditScope,
): Promise<string> {
  const { name, ext } = posix.parse(from);
  const { projectsFolder } = scan.layout;
  for (let number = 1; ; number++) {
    const path = numberPath(joinPath(folder, name), number, ext);
    // Under the name of a project's own note, it would take that note's place.
    if (folder !== projectsFolder && isProjectNote(path, projectsFolder)) continue;
    if (await free.reserve(path)) return path;
  }
}
