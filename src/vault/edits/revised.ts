import type { Entry } from '../../markdown/tasks/entry';
import { parseNote, type NoteKind } from '../../markdown/notes/note';
import { applySplices, offsetMapper, type Splice } from '../../markdown/text/splice';
import type { Rename, Version } from '../../sources/contract/plan';
import { computeId, MOST_EQUALS, computeRevision } from '../tasks/ids';

/** A note as it will be after some splices. */
export interface Revised {
  entries: Entry[];
  /** What each of its former entries has become. One that has gone is missing. */
  successorOf: Map<Entry, Entry>;
  renamed: Rename[];
}

export const toVersion = (path: string, entry: Entry): Version => ({
  id: computeId(path, entry),
  revision: computeRevision(path, entry),
});

export function revise(
  path: string,
  text: string,
  before: Entry[],
  splices: Splice[],
  kind: NoteKind,
): Revised {
  const { entries } = parseNote(applySplices(text, splices), kind);
  const byStart = new Map(entries.map((entry) => [entry.item.start, entry]));
  const moved = offsetMapper(splices);
  const revised: Revised = { entries, successorOf: new Map(), renamed: [] };
  for (const entry of before) {
    const after =
      entry.kind === 'file'
        ? sameInstance(entry, before, entries)
        : byStart.get(moved(entry.item.start) ?? -1);
    if (!after) continue;
    revised.successorOf.set(entry, after);
    const mayDiffer = entry.block !== after.block || entry.distinction !== after.distinction;
    // One more of very many equal lines would rename them all, at every write.
    if (
      mayDiffer &&
      (after.distinction?.among ?? 1) <= MOST_EQUALS &&
      computeId(path, entry) !== computeId(path, after)
    )
      revised.renamed.push({ from: toVersion(path, entry), to: toVersion(path, after) });
  }
  return revised;
}

/** A task file that repeats has an entry for its last completed instance too, which finishing it has just made. */
function sameInstance(entry: Entry, before: Entry[], after: Entry[]): Entry | undefined {
  const [task, instance] = after.filter(({ kind }) => kind === 'file');
  if (entry !== before[0])
    return instance?.name === entry.name ? instance : task?.name === entry.name ? task : undefined;
  return instance && !before.some(({ name, status }) => name === instance.name && status === 'done')
    ? instance
    : task;
}
