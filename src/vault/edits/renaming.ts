// A task file whose name is its title is renamed when it is reworded.
import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { Refusal } from '../../core/refusal';
import { noteName, quoteTitle } from '../../core/words';
import { folded, folderOf, joinPath } from '../../disk/paths';
import { parseTaskFile } from '../../markdown/task-files/read';
import { removeTitle } from '../../markdown/task-files/write';
import { followedBy, planOf, readAfter, type Plan } from '../../sources/contract/plan';
import type { EditScope } from './current-notes';
import { checkIsRead } from './destination';
import { FreePaths, numberPath } from './free-paths';

/** Disks allow 255 bytes, of which a number, the extension and a sync tool's suffix need some. */
const LONGEST_NAME_BYTES = 200;

/** The plan has put each new title in the front matter. It stays there only if the name cannot hold it. */
export async function withTaskFilesRenamed(plan: Plan, scope: EditScope): Promise<Plan> {
  const { scan, syntax } = scope;
  const reworded = plan.tasks.filter(
    ({ before, after }) => after.kind === 'file' && before && before.title !== after.title,
  );
  if (reworded.length === 0) return plan;
  const read = readAfter(plan, scope.read);
  const renaming = planOf({ message: plan.message });
  const free = new FreePaths(scope);
  for (const [path, title] of new Map(
    reworded.map(({ after }) => [after.path ?? '', after.title]),
  )) {
    const text = (await read(path)) ?? '';
    if (!parseTaskFile(text, path, syntax)?.format.isNamedByTitle) continue;

    const to = await findName(path, title, free, scope);
    if (noteName(to).normalize() === title.normalize())
      renaming.files.push({ path, text, splices: removeTitle(text, path, syntax) });
    else
      renaming.notices.push({
        subject: quoteTitle({ title }),
        one: `Its note is named ${to}, so its title is in the front matter.`,
        several: 'have their titles in the front matter, since their notes cannot be named so.',
      });
    if (to === path) continue;
    if (lstatSync(scan.files.absolute(path)).isSymbolicLink())
      throw new Refusal(`${path} is a link, and its name is its title. Nothing was written.`);
    checkIsRead(to, scan);
    renaming.moves.push({ from: path, to });
  }
  return { ...followedBy(plan, renaming), message: plan.message, tasks: plan.tasks };
}

/** A name that is taken gets a number, and so does one that would make the note count as an archive. */
async function findName(
  path: string,
  title: string,
  free: FreePaths,
  { contents, read }: EditScope,
): Promise<string> {
  const stem = joinPath(folderOf(path), toFileName(title));
  for (let number = 1; ; number++) {
    const to = numberPath(stem, number, posix.extname(path));
    // A disk that ignores case finds the note under both names, and cannot move it from one to the other.
    if (folded(to) === folded(path)) return (await read(to)) === undefined ? to : path;
    if (number === 1 && contents.isArchived(to) && !contents.isArchived(path)) continue;
    if (await free.reserve(to)) return to;
  }
}

/** Leaves out what Windows forbids in a name, and what Obsidian cannot link to. */
function toFileName(title: string): string {
  const plain = title.replace(/[<>:"/\\|?*#^[\]\p{Cc}]/gu, '').replace(/\s+/g, ' ');
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(LONGEST_NAME_BYTES));
  const name = plain.slice(0, read).replace(/^[. ]+|[. ]+$/g, '') || 'Untitled';
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name) ? `Task ${name}` : name;
}
