import { qualifyId } from '../../core/address';
import { statSync } from 'node:fs';
import type { Notice } from '../../core/notices';
import { Refusal } from '../../core/refusal';
import { count, noteName } from '../../core/words';
import { ignoreCodes } from '../../disk/errors';
import { isCanvas } from '../../markdown/text/canvas';
import { parseNote } from '../../markdown/notes/note';
import { followedBy, planOf, readAfter, type Plan } from '../../sources/contract/plan';
import { computeId } from '../tasks/ids';
import { toTask } from '../tasks/tasks';
import { FileNames } from '../notes/file-names';
import { kindOf } from '../notes/notes';
import type { VaultScan } from '../notes/scan';
import { TimeSlicer } from '../files/time-slicer';
import type { EditScope } from './current-notes';
import { Relinker, type BlockMove, type Relocation } from './relinker';
import { revise, toVersion } from './revised';

/**
 * Adds to a plan what keeps links working after it has moved notes or blocks: the moved notes' own
 * links, and those that lead to them. Tasks whose ids change, by their path or their links, are renamed.
 */
export async function withLinksRewritten(
  plan: Plan,
  scope: EditScope,
  blocks: BlockMove[],
): Promise<Plan> {
  const { moves } = plan;
  if (moves.length + blocks.length === 0) return plan;
  const { scan } = scope;
  const read = readAfter(plan, scope.read);
  const { days } = await scan.daily();
  const created = plan.files.filter(({ isNew }) => isNew).map(({ path }) => path);
  const names = await FileNames.list(scan);
  const relocation = { moves, blocks, created };
  const relinker = new Relinker(names, relocation);
  const moved = new Map(moves.map(({ from, to }) => [from, to]));
  const links = planOf({ message: plan.message });
  const tasks = new Map(plan.tasks.map(({ after }) => [after.id, after]));

  const linking = await findLinkingFiles(relocation, names, scan, links.notices);
  for (const path of new Set([
    ...moved.keys(),
    ...plan.files.map((file) => file.path),
    ...linking,
  ])) {
    const text = await read(path);
    if (text === undefined) continue;
    const splices = relinker.inFile(text, path);
    if (splices.length > 0) links.files.push({ path, text, splices });
    if (isCanvas(path) || (splices.length === 0 && !moved.has(path))) continue;

    const note = { path: moved.get(path) ?? path, day: days.get(path) };
    const before = parseNote(text, kindOf({ ...note, path }, scan.syntax)).entries;
    const { entries, successorOf } = revise(path, text, before, splices, kindOf(note, scan.syntax));
    for (const [entry, successor] of successorOf) {
      // An entry remembers its id, which it may have been given for its former path.
      const after = { ...successor, id: undefined };
      if (computeId(path, entry) === computeId(note.path, after)) continue;
      links.history.renamed.push({ from: toVersion(path, entry), to: toVersion(note.path, after) });
      const id = qualifyId(computeId(path, entry), scan.label);
      if (tasks.has(id)) tasks.set(id, toTask({ ...note, entries }, after, scan));
    }
  }

  const total = links.files.reduce((sum, { splices }) => sum + splices.length, 0);
  if (total > 0)
    links.notices.push(`Updated ${count(total, 'link')} in ${count(links.files.length, 'note')}.`);
  links.notices.push(...relinker.notices);
  return {
    ...followedBy(plan, links),
    message: plan.message,
    tasks: plan.tasks.map(({ before, after }) => ({ before, after: tasks.get(after.id) ?? after })),
  };
}

/** The notes and canvases with a link to rewrite. Only these are then read through the writer, which holds on to each. */
async function findLinkingFiles(
  relocation: Relocation,
  names: FileNames,
  scan: VaultScan,
  notices: Notice[],
): Promise<string[]> {
  const relinker = new Relinker(names, relocation);
  const words = new Set([
    ...relocation.moves.flatMap(({ from, to }) => [from, to].map(plainestPart)),
    ...relocation.blocks.map(({ id }) => `#(?:\\^|%5E)${id}`),
  ]);
  const mention = new RegExp([...words].join('|'), 'i');
  const listed = new Set([
    ...(await scan.list('')).notes,
    ...(await scan.daily()).listing.notes,
    ...names.paths.filter((path) => isCanvas(path) && !scan.files.isExcluded(path)),
  ]);
  listed.delete(scan.layout.template?.path ?? '');
  const slicer = new TimeSlicer();
  const found: string[] = [];
  for (const path of listed) {
    if (slicer.shouldYield()) await slicer.yieldTurn();
    const stats = ignoreCodes(['ENOENT', 'EACCES', 'EPERM'], () =>
      statSync(scan.files.absolute(path)),
    );
    if (!stats?.isFile()) continue;
    try {
      const text = (await scan.text(path)) ?? '';
      const known = relinker.notices.length;
      if (!mention.test(text)) continue;
      if (relinker.inFile(text, path).length > 0 || relinker.notices.length > known)
        found.push(path);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notices.push(`${path} could not be read, so any links in it are as they were.`);
    }
  }
  return found;
}

/** The longest part of a note's name that every link spells alike, however it is encoded. It may be empty. */
const plainestPart = (path: string): string =>
  noteName(path)
    .normalize()
    .split(/[^a-z\d]+/i)
    .reduce((longest, part) => (part.length > longest.length ? part : longest));
