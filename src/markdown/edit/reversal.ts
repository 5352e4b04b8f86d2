// This file takes an edit back, line by line, in a note that may have been edited elsewhere since.
import { measureSharedEnds } from '../../core/collections';
import { once } from '../../core/once';
import { findLineBreak } from '../text/cursor';
import { Gaps, type Gap } from './gaps';
import { Lines, measureIndent, splitLines, withoutBreak, type Landmark } from '../tasks/lines';
import { scanOutline } from '../outline/outline';
import { applySplices, inOrder, shiftSplices, type Splice } from '../text/splice';

/** A hunk is a run of lines that an edit replaced. */
export interface Hunk {
  /** The former lines keep their line breaks. */
  was: string;
  /** These lines took the place of the former ones. */
  lines: Landmark[];
  /** The first new line's own line break shows whether the note's breaks have been converted since. */
  lineBreak: string;
  /** The gap says where the former lines were, if none took their place. */
  gap?: Gap;
  /** A hunk with a gap says which of its former lines was the first list item, or -1 if none was. */
  firstItem?: number;
  /** The edit left the note with no final line break, which it had before. */
  tookEnding?: true;
}

/** An obstacle says why hunks cannot be taken back. */
export type Obstacle = 'edited' | 'no place';

export function describeHunks(before: string, splices: Splice[]): Hunk[] {
  const after = applySplices(before, splices);
  // A last line with no break is given one, so that adding a line after it does not change it.
  const ending = isUnended(before) && isUnended(after) ? findLineBreak(after) : '';
  const oldLines = splitLines(before + ending);
  const marks = new Lines(after);
  const starts = listStarts(oldLines);
  if (isUnended(before + ending)) starts.pop();

  const gaps = new Gaps(marks);
  const itemLines = once(() => new Set(scanOutline(before).items.map(({ line }) => line - 1)));

  let growth = 0;
  return groupIntoRuns(splices, starts).flatMap((run): Hunk[] => {
    const offset = starts[run.from] ?? 0;
    const was = oldLines.slice(run.from, run.to);
    const is = splitLines(applySplices(was.join(''), shiftSplices(run.splices, -offset)));
    const first = run.from + growth;
    growth += is.length - was.length;

    const [head, tail] = measureSharedEnds(was, is);
    const index = first + head;
    const added = is.slice(head, is.length - tail);
    const removed = was.slice(head, was.length - tail);
    const hunk = {
      was: removed.join(''),
      lines: added.flatMap((_, line) => marks.landmarkAt(index + line) ?? []),
      lineBreak: findLineBreak(added[0] ?? after),
      ...(!ending && isUnended(added.at(-1) ?? '') && { tookEnding: true as const }),
    };
    if (added.length > 0) return [hunk];
    if (removed.length === 0) return [];
    const firstItem = removed.findIndex((_, line) => itemLines().has(run.from + head + line));
    return [{ ...hunk, gap: gaps.describe(index), firstItem }];
  });
}

/** A splice may bring back a list item, which starts `itemAt` characters into its text. */
type Return = Splice & { itemAt?: number };

export function reverse(note: string, hunks: Hunk[]): Splice[] | Obstacle {
  const ending = isUnended(note) ? findLineBreak(note) : '';
  const lines = splitLines(note + ending);
  const marks = new Lines(note);
  const gaps = new Gaps(marks);
  const starts = listStarts(lines);
  const replace = (index: number, count: number, text: string): Splice => ({
    start: starts[index] ?? 0,
    end: starts[index + count] ?? 0,
    text,
  });
  const splices: Return[] = [];
  for (const hunk of hunks) {
    const found = findLines(hunk, marks);
    if (!found || leavesOrphans(hunk, found, marks)) return 'edited';
    const [first = 0, ...others] = found;
    const lineBreak = findLineBreak(hunk.gap ? note : (lines[first] ?? ''));
    const was = lineBreak === hunk.lineBreak ? hunk.was : hunk.was.replace(/\r\n?|\n/g, lineBreak);
    if (hunk.gap)
      splices.push({ ...replace(gaps.find(hunk.gap, was), 0, was), itemAt: findItem(hunk, was) });
    else splices.push(replace(first, 1, was));
    for (const index of others) splices.push(replace(index, 1, ''));
  }
  const ordered = inOrder(splices);
  if (ordered.some(({ start }, index) => start < (ordered[index - 1]?.end ?? 0))) return 'edited';
  if (!areItemsRead(note + ending, ordered)) return 'no place';
  if (!ending) return ordered;
  const regainsEnding = hunks.at(-1)?.tookEnding && (ordered.at(-1)?.end ?? 0) > note.length;
  return regainsEnding
    ? ordered.map((splice) => ({ ...splice, end: Math.min(splice.end, note.length) }))
    : withoutEnding(note, ending, ordered);
}

const WITH_BOX = /^\s*(?:[-*+]|\d+[.)])\s+\[.\]/;

/**
 * Finds the hunk's first list item in its former text. A receipt of release 0.2.0 does not say, so
 * a box shows it.
 */
function findItem({ firstItem }: Hunk, was: string): number | undefined {
  const lines = splitLines(was);
  return listStarts(lines)[firstItem ?? lines.findIndex((line) => WITH_BOX.test(line))];
}

/** Says whether every returning item is read as one. In front matter, code or a comment it would be in no list. */
function areItemsRead(note: string, splices: Return[]): boolean {
  const items = once(
    () => new Set(scanOutline(applySplices(note, splices)).items.map(({ start }) => start)),
  );
  let shift = 0;
  return splices.every(({ start, end, text, itemAt }) => {
    const isRead = itemAt === undefined || items().has(start + shift + itemAt);
    shift += text.length - (end - start);
    return isRead;
  });
}

/** Blank lines and headings that were added with an item are removed with it, unless lines were put between. */
function findLines({ lines }: Hunk, marks: Lines): number[] | undefined {
  const isFrame = ({ text }: Landmark): boolean => /^\s*$|^#{1,6}\s/.test(text);
  const content = lines.every(isFrame) ? lines : lines.filter((line) => !isFrame(line));
  const found = content.flatMap((line) => marks.find(line) ?? []);
  if (found.length < content.length) return undefined;

  const top = (found[0] ?? 0) - lines.findIndex((line) => line === content[0]);
  const isWhole = lines.every(({ text }, line) => marks.textAt(top + line) === text);
  const hasGrown =
    lines.some(isFrame) && isItemAdded(lines.at(-1), marks.textAt(top + lines.length));
  return isWhole && !hasGrown ? lines.map((_, line) => top + line) : found;
}

/** Lines that were put under an added item would fall to the item above it, if it were taken away. */
function leavesOrphans({ was, lines }: Hunk, found: number[], marks: Lines): boolean {
  const item = lines.find(({ namesakes }) => namesakes > 0);
  if (!item || was.trim() !== '') return false;
  const isUnder = (text?: string): boolean => measureIndent(text) > measureIndent(item.text);
  if (isUnder(lines.at(-1)?.below)) return false;
  const own = new Set(found);
  return found.some((index) => !own.has(index + 1) && isUnder(marks.textAt(index + 1)));
}

const isItemAdded = (last: Landmark | undefined, below = ''): boolean =>
  /^\s*[-*+]\s/.test(below) && !last?.below;

/** Removes the final line break again, in a note that had none, whichever line is now the last. */
function withoutEnding(note: string, ending: string, splices: Splice[]): Splice[] {
  const kept = [...splices];
  let start = note.length + ending.length;
  let text = '';
  for (let last; (last = kept.at(-1)) && last.end === start; kept.pop()) {
    [start, text] = [last.start, last.text + text];
  }
  if (start > note.length) [start, text] = [note.length, ending + text];
  else if (text === '') start = withoutBreak(note.slice(0, start)).length;
  return [...kept, { start, end: note.length, text: withoutBreak(text) }];
}

/** A run is the splices that touch the lines `from` one up `to` another. */
interface Run {
  from: number;
  to: number;
  splices: Splice[];
}

function groupIntoRuns(splices: Splice[], starts: number[]): Run[] {
  const runs: Run[] = [];
  let line = 0;
  const lineAt = (offset: number): number => {
    while ((starts[line + 1] ?? Infinity) <= offset) line++;
    return line;
  };
  for (const splice of splices) {
    const from = lineAt(splice.start);
    const last = lineAt(splice.end);
    const isWholeLines =
      starts[from] === splice.start && starts[last] === splice.end && !isUnended(splice.text);
    const to = isWholeLines ? last : last + 1;
    const run = runs.at(-1);
    if (run && from < run.to) {
      run.to = to;
      run.splices.push(splice);
    } else runs.push({ from, to, splices: [splice] });
  }
  return runs;
}

/** Lists where each line starts, and then where the text ends. */
function listStarts(lines: string[]): number[] {
  let offset = 0;
  return [0, ...lines.map((line) => (offset += line.length))];
}

const isUnended = (text: string): boolean => text !== '' && !/[\r\n]/.test(text.slice(-1));
