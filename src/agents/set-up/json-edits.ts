// This file edits a user's JSON, comments and all, so that taking an edit back gives the same bytes.
// The edits of jsonc-parser itself reformat the lines around them, and so cannot be taken back.
import type { Node, ParseError, ParseOptions } from 'jsonc-parser';
import type { JsonPath } from '../../disk/json';
import { findLineBreak } from '../../markdown/text/cursor';
import { jsonc } from '../../markdown/text/libraries';

/**
 * A blank is an empty list or object that the user had, and that an install has filled. This maps the path
 * of each, as `nameBlank` gives it, to its text, so that an uninstall can put it back.
 */
export type Blanks = Record<string, string>;

const LINE_END_COMMENT = /^[ \t]*(?:\/\/[^\r\n]*|\/\*(?:(?!\*\/)[^\r\n])*\*\/(?=\r?\n))/;

const nameBlank = (path: JsonPath): string => JSON.stringify(path);
const isBare = (text: string): boolean => /^\s*[{[]\s*[}\]]\s*$/.test(text);
const endOffset = ({ offset, length }: Node): number => offset + length;
const splice = (text: string, start: number, end: number, put = ''): string =>
  text.slice(0, start) + put + text.slice(end);

/** Throws if the text does not parse. The error gives a line and no text, since settings hold secrets. */
export function parseJson(text: string, dialect: ParseOptions): unknown {
  const errors: ParseError[] = [];
  const value: unknown = jsonc().parse(text, errors, dialect);
  if (!errors[0]) return value;
  const line = text.slice(0, errors[0].offset).split('\n').length;
  throw new Error(`they do not parse as JSON, at line ${line}`);
}

/** Lists the nodes along a path, from the root, as far as they exist. Of two keys the later counts, as in the clients. */
function listNodes(text: string, path: JsonPath): Node[] {
  const nodes: Node[] = [];
  let node = jsonc().parseTree(text);
  for (let depth = 0; node; depth++) {
    nodes.push(node);
    const key = path[depth];
    if (key === undefined) break;
    node =
      typeof key === 'number'
        ? node.children?.[key]
        : node.children?.findLast((each) => each.children?.[0]?.value === key)?.children?.[1];
  }
  return nodes;
}

const findNode = (text: string, path: JsonPath): Node | undefined =>
  listNodes(text, path)[path.length];

/** Finds the blank, if any, that setting a value at this path would fill. */
export function findBlanks(text: string, path: JsonPath): Blanks {
  const nodes = listNodes(text, path);
  const last = nodes.at(-1);
  if (last?.children?.length !== 0) return {};
  return { [nameBlank(path.slice(0, nodes.length - 1))]: text.slice(last.offset, endOffset(last)) };
}

/** Sets one value. An index past the end of a list appends, and missing parents are made. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  const nodes = listNodes(text, path);
  const parent = nodes.at(-1);
  const [key, ...missing] = path.slice(nodes.length - 1);
  if (!parent) throw new Error('it is empty');
  if (key === undefined)
    return splice(text, parent.offset, endOffset(parent), JSON.stringify(value));
  const nested = missing.reduceRight(
    (inner, name) => (typeof name === 'number' ? [inner] : { [name]: inner }),
    value,
  );
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newLine = (depth: number): string => findLineBreak(text) + indent.repeat(depth);
  const label = typeof key === 'number' ? '' : `${JSON.stringify(key)}: `;
  const entry = `\n${label}${JSON.stringify(nested, null, indent)}`.replaceAll(
    '\n',
    newLine(nodes.length),
  );
  return isBare(text.slice(parent.offset, endOffset(parent)))
    ? splice(text, parent.offset + 1, endOffset(parent) - 1, entry + newLine(nodes.length - 1))
    : appendEntry(text, parent, entry);
}

/** Adds an entry at the end of a list or an object, with a trailing comma if the last one has that. */
function appendEntry(text: string, parent: Node, entry: string): string {
  const last = parent.children?.at(-1);
  const trailingComma = last && findCommaAfter(text, last);
  const start = trailingComma ? trailingComma + 1 : last ? endOffset(last) : parent.offset + 1;
  // A comment at the end of a line stays beside the setting that it explains.
  const [comment = ''] = LINE_END_COMMENT.exec(text.slice(start)) ?? [];
  const added = trailingComma ? `${comment}${entry},` : `${last ? ',' : ''}${comment}${entry}`;
  return splice(text, start, start + comment.length, added);
}

/** Removes one value, and then each parent that it leaves empty, unless that was one of the user's blanks. */
export function removeValue(text: string, path: JsonPath, blanks: Blanks): string {
  const node = findNode(text, path);
  if (!node?.parent) return text;
  const edited = cutEntry(text, node.parent.type === 'property' ? node.parent : node);
  const above = path.slice(0, -1);
  const parent = findNode(edited, above);
  if (!parent || !isBare(edited.slice(parent.offset, endOffset(parent)))) return edited;
  const blank = blanks[nameBlank(above)];
  return blank === undefined
    ? removeValue(edited, above, blanks)
    : splice(edited, parent.offset, endOffset(parent), blank);
}

/** Says whether nothing is left of a file, not even an empty object that the user wrote. */
export const isSpent = (text: string, blanks: Blanks): boolean =>
  isBare(text) && !(nameBlank([]) in blanks);

/** Finds the offset of the comma that follows an entry, past any comments. */
function findCommaAfter(text: string, entry: Node): number | undefined {
  const scanner = jsonc().createScanner(text, true);
  scanner.setPosition(endOffset(entry));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Cuts an entry with the space before it and one comma. Comments around it stay. */
function cutEntry(text: string, entry: Node): string {
  const siblings = entry.parent?.children ?? [];
  const before = siblings[siblings.indexOf(entry) - 1];
  const start = findStartOfCut(text, entry, before);
  const ownComma = findCommaAfter(text, entry);
  if (ownComma) return splice(splice(text, ownComma, ownComma + 1), start, endOffset(entry));
  const cut = splice(text, start, endOffset(entry));
  const comma = before && findCommaAfter(text, before);
  return comma ? splice(cut, comma, comma + 1) : cut;
}

/**
 * Finds where the space before an entry starts. A `//` comment before the entry would swallow whatever came
 * next, so it keeps its line break unless the entry is followed by one.
 */
function findStartOfCut(text: string, entry: Node, before: Node | undefined): number {
  const lead = text.slice(0, entry.offset).trimEnd();
  const gap = lead.slice(before ? endOffset(before) : entry.parent?.offset);
  const lastToken = gap.match(/\/\*[^]*?\*\/|\/\/.*|\S/g)?.at(-1);
  if (!lastToken?.startsWith('//')) return lead.length;
  const endsLine = /^,?\r?\n/.test(text.slice(endOffset(entry)));
  return endsLine ? lead.length + text.slice(lead.length).search(/[^ \t]/) : entry.offset;
}
