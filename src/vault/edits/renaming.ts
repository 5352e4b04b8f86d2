// A task file whose name is its title is renamed when it is reworded.
import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { refuseWrite } from '../../core/failures';
import { noteName, quoteTitle } from '../../core/words';
import { folded, findParentFolder, joinPath } from '../../disk/paths';
import { parseTaskFile } from '../../markdown/task-files/read';
import { removeTitle } from '../../markdown/task-files/write';
import type { TaskChange } from '../../sources/contract/plan';
import { checkIsRead } from './destination';
import { numberPath, type EditScope } from './draft';

/** Disks allow 255 bytes, of which a number, the extension and a sync tool's suffix need some. */
const LONGEST_NAME_BYTES = 200;

/**
 * The edit has put each new title in the front matter. The title stays there only if the file's
 * name cannot hold it.
 */
export async function renameTaskFiles(changes: TaskChange[], scope: EditScope): Promise<void> {
  const { draft, scan, syntax } = scope;
  const reworded = changes.filter(
    ({ before, after }) => after.kind === 'file' && before?.title !== after.title,
  );
  for (const [path, title] of new Map(
    reworded.map(({ after }) => [after.path ?? '', after.title]),
  )) {
    const note = await draft.open({ path, day: undefined });
    if (!parseTaskFile(note.text, path, syntax)?.format.isNamedByTitle) continue;

    const to = await findName(path, title, scope);
    if (noteName(to).normalize() === title.normalize())
      draft.revise(note, removeTitle(note.text, path, syntax));
    else
      draft.notices.push({
        subject: quoteTitle({ title }),
        one: `Its note is named ${to}, so its title is in the front matter.`,
        several: 'have their titles in the front matter, since their notes cannot be named so.',
      });
    if (to === path) continue;
    if (lstatSync(scan.files.absolute(path)).isSymbolicLink())
      throw refuseWrite('unsupported', `${path} is a link, and its name is its title.`);
    checkIsRead(to, scan);
    draft.moves.push({ from: path, to });
  }
}

/** A name that is taken gets a number, and so does one that would make the note count as an archive. */
async function findName(
  path: string,
  title: string,
  { draft, contents }: EditScope,
): Promise<string> {
  const stem = joinPath(findParentFolder(path), toFileName(title));
  for (let number = 1; ; number++) {
    const to = numberPath(stem, number, posix.extname(path));
    // A disk that ignores case finds the note under both names, and cannot move it from one to the other.
    if (folded(to) === folded(path)) return (await draft.read(to)) === undefined ? to : path;
    if (number === 1 && contents.isArchived(to) && !contents.isArchived(path)) continue;
    if (await draft.reserve(to)) return to;
  }
}

/** Leaves out what Windows forbids in a name, and what Obsidian cannot link to. */
function toFileName(title: string): string {
  const plain = title.replace(/[<>:"/\\|?*#^[\]\p{Cc}]/gu, '').replace(/\s+/g, ' ');
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(LONGEST_NAME_BYTES));
  const name = plain.slice(0, read).replace(/^[. ]+|[. ]+$/g, '') || 'Untitled';
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name) ? `Task ${name}` : name;
}
