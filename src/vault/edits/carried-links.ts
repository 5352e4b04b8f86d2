// When lines go to another note, their links and the block ids that links name must keep working.

import { findBlockIds, referenceExpander } from '../../markdown/notes/links';
import type { Entry } from '../../markdown/tasks/entry';
import { applySplices, type Splice } from '../../markdown/text/splice';
import { FileNames } from '../notes/file-names';

import type { Destination, Draft, DraftNote } from './draft';
import { Relinker } from './relinker';

/** A cutting is a task with all that is nested in it, cut out of its note. */
export interface Cutting {
  entries: Entry[];
  firstLine: number;
  lines: string[];
}

export interface Departure {
  note: DraftNote;
  /** The note has this text once the cuttings have left it. */
  rest: string;
  cuttings: Cutting[];
}

const FOOTNOTE = /\[\^[^\]\s]{1,50}\]/;

/** Rewrites the cuttings, so that their links lead from the destination to where they did. */
export async function carryLinks(
  departures: Departure[],
  destination: Destination,
  draft: Draft,
): Promise<void> {
  const { scan, blocks, notices } = draft;
  const to = destination.path;
  carryBlockIds(departures, destination, draft);
  const relinker = new Relinker(await FileNames.list(scan), [], blocks, [to]);
  for (const { note, cuttings } of departures) {
    const expand = referenceExpander(note.text);
    for (const cutting of cuttings) {
      const text = expand(cutting.lines.join('\n'));
      cutting.lines = applySplices(text, relinker.inText(text, note.path, to)).split('\n');
    }
    if (cuttings.some(({ lines }) => lines.some((line) => FOOTNOTE.test(line))))
      notices.push({
        subject: note.path,
        isNamed: true,
        one: `The footnotes stay in ${note.path}.`,
        several: 'keep the footnotes of the tasks that left them.',
      });
  }
  notices.push(...relinker.notices);
}

/**
 * Numbers a moved block's id if the destination has that id already. Links follow the block, unless
 * its old note still has the id.
 */
function carryBlockIds(
  departures: Departure[],
  { path: to, text }: Destination,
  { blocks, notices }: Draft,
): void {
  const taken = collectBlockIds(text);
  const lastNumbers = new Map<string, number>();
  const freeId = (id: string): string => {
    let [free, number] = [id, lastNumbers.get(id) ?? 1];
    while (taken.has(free.toLowerCase())) free = `${id}-${++number}`;
    lastNumbers.set(id, number);
    taken.add(free.toLowerCase());
    return free;
  };

  for (const { note, rest, cuttings } of departures) {
    const answered = collectBlockIds(rest);
    for (const cutting of cuttings) {
      const text = cutting.lines.join('\n');
      const splices: Splice[] = [];
      for (const { id, start } of findBlockIds(text)) {
        const newId = freeId(id);
        if (!answered.has(id.toLowerCase())) blocks.push({ from: note.path, to, id, newId });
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
      cutting.lines = applySplices(text, splices).split('\n');
    }
  }
}

const collectBlockIds = (text: string): Set<string> =>
  new Set(findBlockIds(text).map(({ id }) => id.toLowerCase()));
