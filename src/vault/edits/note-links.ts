import { statSync } from 'node:fs';
import { Refusal } from '../../core/refusal';
import { count, noteName } from '../../core/words';
import { ignoreCodes } from '../../disk/errors';
import { isCanvas } from '../../markdown/text/canvas';
import { TimeSlicer } from '../files/time-slicer';
import { FileNames } from '../notes/file-names';
import type { Draft } from './draft';
import { Relinker } from './relinker';

/** Keeps links working after a draft has moved notes or blocks: the moved notes' own links, and those that lead to them. */
export async function rewriteLinks(draft: Draft): Promise<void> {
  const { scan, moves, blocks } = draft;
  if (moves.length + blocks.length === 0) return;
  const { days, listing } = await scan.daily();
  const names = await FileNames.list(scan);
  const created = draft.editedPaths.filter((path) => !scan.files.has(path));
  const relinker = new Relinker(names, moves, blocks, created);
  const moved = new Map(moves.map(({ from, to }) => [from, to]));
  const own = new Set([...moved.keys(), ...draft.editedPaths]);
  const others = [
    ...(await scan.list('')).notes,
    ...listing.notes,
    ...names.paths.filter((path) => isCanvas(path) && !scan.files.isExcluded(path)),
  ].filter((path) => path !== scan.layout.template?.path);
  const words = new Set([
    ...moves.flatMap(({ from, to }) => [from, to].map(findPlainestPart)),
    ...blocks.map(({ id }) => `#(?:\\^|%5E)${id}`),
  ]);
  const mention = new RegExp([...words].join('|'), 'i');

  const slicer = new TimeSlicer();
  let [links, notes] = [0, 0];
  for (const path of new Set([...own, ...others])) {
    if (slicer.shouldYield()) await slicer.yieldTurn();
    // The writer keeps every text that is read through the draft, so other notes are read outside
    // the draft until one proves to have a link to rewrite.
    const seen = (await (own.has(path) ? draft.read(path) : peek(path, draft))) ?? '';
    const planned = own.has(path) || mention.test(seen) ? relinker.inFile(seen, path) : [];
    if (planned.length === 0 && !moved.has(path)) continue;
    const note = await draft.open({ path, day: days.get(path) });
    const splices = note.text === seen ? planned : relinker.inFile(note.text, path);
    draft.revise(note, splices, { to: moved.get(path) });
    links += splices.length;
    if (splices.length > 0) notes++;
  }
  if (links > 0) draft.notices.push(`Updated ${count(links, 'link')} in ${count(notes, 'note')}.`);
  draft.notices.push(...relinker.notices);
}

async function peek(path: string, { scan, notices }: Draft): Promise<string | undefined> {
  const stats = ignoreCodes(['ENOENT', 'EACCES', 'EPERM'], () =>
    statSync(scan.files.absolute(path)),
  );
  try {
    return stats?.isFile() ? await scan.text(path) : undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notices.push(`${path} could not be read, so any links in it are as they were.`);
    return undefined;
  }
}

/** Finds the longest part of a note's name, perhaps empty, that every link spells alike however it is encoded. */
const findPlainestPart = (path: string): string =>
  noteName(path)
    .normalize()
    .split(/[^a-z\d]+/i)
    .reduce((longest, part) => (part.length > longest.length ? part : longest));
