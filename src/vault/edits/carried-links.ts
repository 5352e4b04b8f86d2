// What becomes of links, and of the block ids that links name, when lines go to another note.

import type { Notice } from '../../core/notices';
import { findBlockIds, referenceExpander } from '../../markdown/notes/links';
import { applySplices, type Splice } from '../../markdown/text/splice';
import type { FileEdit } from '../../sources/contract/plan';
import { FileNames } from '../notes/file-names';
import type { VaultScan } from '../notes/scan';
import { Relinker, type BlockMove } from './relinker';

/** The lines that leave one note, in runs that each hold a task and what is nested in it. */
export interface Departure {
  /** Its splices cut the lines out. */
  file: FileEdit;
  runs: { lines: string[] }[];
}

const FOOTNOTE = /\[\^[^\]\s]{1,50}\]/;

/** Rewrites the runs, so that their links lead from the destination to where they did. Returns the blocks that go along. */
export async function carryLinks(
  departures: Departure[],
  destination: FileEdit,
  scan: VaultScan,
  notices: Notice[],
): Promise<BlockMove[]> {
  const to = destination.path;
  const blocks = carryBlockIds(departures, destination, notices);
  const relinker = new Relinker(await FileNames.list(scan), { moves: [], blocks, created: [to] });
  for (const { file, runs } of departures) {
    const expand = referenceExpander(file.text);
    for (const run of runs) {
      const text = expand(run.lines.join('\n'));
      run.lines = applySplices(text, relinker.inText(text, file.path, to)).split('\n');
    }
    if (runs.some(({ lines }) => lines.some((line) => FOOTNOTE.test(line))))
      notices.push({
        subject: file.path,
        isNamed: true,
        one: `The footnotes stay in ${file.path}.`,
        several: 'keep the footnotes of the tasks that left them.',
      });
  }
  notices.push(...relinker.notices);
  return blocks;
}

/** An id that the destination has already gets a number. One that its old note still has keeps the links to it. */
function carryBlockIds(
  departures: Departure[],
  destination: FileEdit,
  notices: Notice[],
): BlockMove[] {
  const to = destination.path;
  const taken = idsIn(destination.text);
  const lastNumbers = new Map<string, number>();
  const freeId = (id: string): string => {
    let free = id;
    while (taken.has(free.toLowerCase())) {
      lastNumbers.set(id, (lastNumbers.get(id) ?? 1) + 1);
      free = `${id}-${lastNumbers.get(id)}`;
    }
    taken.add(free.toLowerCase());
    return free;
  };

  const blocks: BlockMove[] = [];
  for (const { file, runs } of departures) {
    const answered = idsIn(applySplices(file.text, file.splices));
    for (const run of runs) {
      const text = run.lines.join('\n');
      const splices: Splice[] = [];
      for (const { id, start } of findBlockIds(text)) {
        const newId = freeId(id);
        if (!answered.has(id.toLowerCase())) blocks.push({ from: file.path, to, id, newId });
        answered.add(id.toLowerCase());
        if (newId === id) continue;
        splices.push({ start, end: start + id.length, text: newId });
        notices.push({
          subject: `^${newId}`,
          isNamed: true,
          one: `${to} has a block ^${id} already, so the moved one is now ^${newId}.`,
          several: `are the moved blocks' new ids, since ${to} has their old ones.`,
        });
      }
      run.lines = applySplices(text, splices).split('\n');
    }
  }
  return blocks;
}

const idsIn = (text: string): Set<string> =>
  new Set(findBlockIds(text).map(({ id }) => id.toLowerCase()));
