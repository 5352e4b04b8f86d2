// This file adds entries to a YAML list, or removes them, and leaves every other character as it was typed.
import type { ParsedNode, YAMLSeq } from 'yaml';
import { findLineBreak, lineEnd, skip } from './cursor';
import { yaml } from './libraries';
import { inOrder, type Splice } from './splice';
import { lineAfter, lineStartAt, nodeEnd } from './yaml';

/** An item says where an entry of a list is. */
interface Item {
  node: ParsedNode;
  /** The entry starts at this offset, which in a block list is its dash's. */
  start: number;
  end: number;
  /** An entry of a flow list has the offset of the comma after it. */
  comma: number | undefined;
}

const BLANKS = /(?:\s|#[^\r\n]*)*/y;

const SPACES = / */y;

function locateItems(source: string, list: YAMLSeq.Parsed): Item[] {
  let next = list.flow ? list.range[0] + 1 : list.range[0];
  return list.items.map((node) => {
    const start = skip(BLANKS, source, next);
    // A mapping in a flow list needs no braces, and its range then runs on over comments.
    const last =
      yaml().isMap(node) && source[node.range[0]] !== '{' ? node.items.at(-1) : undefined;
    const end = nodeEnd(source, last ? (last.value ?? last.key) : node);
    const after = skip(BLANKS, source, end);
    const comma = list.flow && source[after] === ',' ? after : undefined;
    next = comma === undefined ? end : comma + 1;
    return { node, start, end, comma };
  });
}

/** Each of `entries` must be YAML text of one line. */
export function appendEntries(source: string, list: YAMLSeq.Parsed, entries: string[]): Splice[] {
  const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });
  const last = locateItems(source, list).at(-1);
  if (!last) return [insert(list.range[0] + 1, entries.join(', '))];

  const below = lineAfter(source, last.comma ?? last.end);
  const lead = source.slice(lineStartAt(source, last.start), last.start);
  const asLines = (lines: string[]): Splice =>
    insert(below, lines.map((line) => lead + line + findLineBreak(source)).join(''));
  if (!list.flow) return [asLines(entries.map((entry) => `- ${entry}`))];

  const hasOwnLine = lead.trim() === '' && below < list.range[1];
  if (!hasOwnLine) return [insert(last.end, entries.map((entry) => `, ${entry}`).join(''))];
  if (last.comma !== undefined) return [asLines(entries.map((entry) => `${entry},`))];
  return [
    insert(last.end, ','),
    asLines(entries.map((entry, index) => (index < entries.length - 1 ? `${entry},` : entry))),
  ];
}

/** An entry that has a line to itself takes that line with it. Other lines' comments stay. */
export function removeEntries(
  source: string,
  list: YAMLSeq.Parsed,
  isUnwanted: (value: unknown) => boolean,
): Splice[] {
  const cut = (start: number, end: number): Splice => ({ start, end, text: '' });
  const items = locateItems(source, list);
  const goes = ({ node }: Item): boolean => yaml().isScalar(node) && isUnwanted(node.value);
  const splices = items.filter(goes).flatMap(({ start, end, comma }): Splice[] => {
    const lineStart = lineStartAt(source, start);
    const commaCuts = comma === undefined ? [] : [cut(comma, skip(SPACES, source, comma + 1))];
    const isAlone =
      !list.flow ||
      (source.slice(lineStart, start).trim() === '' &&
        /^\s*(?:,\s*)?(?:#|$)/.test(source.slice(end, lineEnd(source, end))));
    if (!isAlone) return [cut(start, end), ...commaCuts];
    const below = lineAfter(source, end);
    return [cut(lineStart, below), ...commaCuts.filter((each) => each.start >= below)];
  });

  // A list that had no comma at its end gets none.
  const [last, lastKept] = [items.at(-1), items.findLast((item) => !goes(item))];
  if (lastKept?.comma !== undefined && last?.comma === undefined) {
    const after = skip(SPACES, source, lastKept.comma + 1);
    splices.push(cut(lastKept.comma, source[after] === '#' ? lastKept.comma + 1 : after));
  }
  return inOrder(splices);
}
