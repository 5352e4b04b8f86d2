// This file works out what an arbitrary edit of a note does to its tasks, so that their ids and
// claims can follow them.
import { groupBy, measureSharedEnds } from '../../core/collections';
import type { Task } from '../../core/task';
import type { Entry } from '../../markdown/tasks/entry';
import { splitLines } from '../../markdown/tasks/lines';
import { lineEnd, lineStart, nextLineStart } from '../../markdown/text/cursor';
import type { Splice } from '../../markdown/text/splice';
import type { TaskChange } from '../../sources/contract/plan';
import { toTask } from '../tasks/tasks';
import type { Draft, DraftNote } from './draft';

/** An answer names only so many new tasks, since a pasted list may have thousands. */
const MOST_NEW = 100;

interface Revision {
  revised: DraftNote;
  /** These tasks were changed or added. */
  tasks: TaskChange[];
  removed: Task[];
}

export function reviseFreely(draft: Draft, note: DraftNote, given: Splice): Revision {
  const splice = toWholeLines(note.text, given);
  const { start, end, text } = splice;
  if (start === end && text === '') return { revised: note, tasks: [], removed: [] };
  const listBetween = ({ entries }: DraftNote, last: number): Entry[] =>
    entries.filter(({ kind, item }) => kind !== 'file' && item.start >= start && item.start < last);
  const replaced = new Set(listBetween(note, end));
  // The replaced lines are declared new and then paired here, since the draft would pair them by position alone.
  const revised = draft.revise(note, [splice], { isNewTask: (entry) => replaced.has(entry) });
  const pairs = pairEntries([...replaced], listBetween(revised, start + text.length));
  for (const [before, after] of pairs)
    draft.follow({ note, entry: before }, { note: revised, entry: after });

  const tasks: TaskChange[] = [];
  const removed: Task[] = [];
  const added = new Set(revised.entries);
  for (const entry of note.entries) {
    const before = toTask(note, entry, draft.scan);
    const isGone = replaced.has(entry) && !pairs.has(entry);
    const latest = isGone ? undefined : draft.findLatest({ note, entry });
    const after = latest && toTask(revised, latest.entry, draft.scan);
    if (latest) added.delete(latest.entry);
    if (!after) removed.push(before);
    else if (after.revision !== before.revision) tasks.push({ before, after });
  }
  for (const entry of [...added].slice(0, MOST_NEW))
    tasks.push({ after: toTask(revised, entry, draft.scan) });
  if (added.size > MOST_NEW)
    draft.notices.push(`Only the first ${MOST_NEW} of ${added.size} new tasks are listed.`);
  return { revised, tasks, removed };
}

/** Widens a splice to the lines that it changes, so that every other line is known to have stayed. */
function toWholeLines(note: string, splice: Splice): Splice {
  const start = lineStart(note, splice.start);
  const end = Math.min(note.length, nextLineStart(note, lineEnd(note, splice.end)));
  const was = splitLines(note.slice(start, end));
  const is = splitLines(
    note.slice(start, splice.start) + splice.text + note.slice(splice.end, end),
  );
  const [head, tail] = measureSharedEnds(was, is);
  return {
    start: start + was.slice(0, head).join('').length,
    end: end - was.slice(was.length - tail).join('').length,
    text: is.slice(head, is.length - tail).join(''),
  };
}

/**
 * Pairs old lines with new ones: first those that keep their title, and then those at the same
 * depth. Lines are paired only where there are as many of each, since an id must not reach another task.
 */
function pairEntries(before: Entry[], after: Entry[]): Map<Entry, Entry> {
  const pairs = new Map<Entry, Entry>();
  const byTitle = ({ title }: Entry): unknown => title;
  const byDepth = ({ item }: Entry): unknown => item.contentStart - item.start;
  for (const toKey of [byTitle, byDepth]) {
    const taken = new Set(pairs.values());
    const unpairedAfter = after.filter((entry) => !taken.has(entry));
    const unpairedBefore = before.filter((entry) => !pairs.has(entry));
    const candidates = groupBy(unpairedAfter, toKey);
    for (const [key, olds] of groupBy(unpairedBefore, toKey)) {
      const alike = candidates.get(key);
      if (alike?.length !== olds.length) continue;
      for (const [index, entry] of olds.entries()) pairs.set(entry, alike[index] ?? entry);
    }
  }
  return pairs;
}
