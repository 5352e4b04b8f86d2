// This file finds the links in a note that may lead to a file.

import { matchAt } from '../text/cursor';
import { withCodeBlanked } from './code';
import { findFrontMatter } from '../text/front-matter';
import { yaml } from '../text/libraries';
import { decodePath, type Link } from '../text/link-paths';
import { applySplices, type Splice } from '../text/splice';

const WIKILINK = /\[\[[ \t]*(?![ \t])([^[\]|#\r\n]*)(?=(?:[#|](?:(?!\[\[)[^\r\n])*?)?\]\])/dg;

const NESTED = String.raw`\((?:[^\s()]|\([^\s()]*\))*\)`;
const DESTINATION = String.raw`(?:<(?<angle>[^<>\r\n]*)>|(?!<)(?<bare>(?:\\\S|[^\s()\\]|${NESTED}){1,2000}))`;
const TITLE = String.raw`(?:"(?:\\.|[^"\\]){0,2000}"|'[^']{0,2000}'|\([^()]*\))`;
/** This matches what follows the `]` of `[text](destination "title")`. */
const INLINE = new RegExp(String.raw`\(\s*${DESTINATION}(?:\s+${TITLE})?\s*\)`, 'dy');
const DEFINITION = new RegExp(
  String.raw`^[ \t>]*(?:[-*+] +)?\[(?!\^)(?<label>[^[\]\r\n]+)\]:\s*(?<whole>${DESTINATION}(?:[ \t]+${TITLE})?)[ \t]*$`,
  'dgm',
);
/** This matches the label of `[text][label]`, which is empty in `[label][]`. */
const LABEL = /\[([^[\]\r\n]*)\]/y;
const HTML =
  /<(?:a|img|audio|video|source|embed|iframe)\b[^<>]*?\s(?:src|href)=(["'])([^<>\r\n]*?)\1/dgi;
const BLOCK = /[ \t]*#(?:\^|%5E)([\w-]+)/iy;
const BLOCK_ID = /(?<=\s\^)[\w-]+(?=[ \t]*$)/gm;
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:(?! )|\/\/)/i;

/** Finds wikilinks, Markdown links, embeds, reference definitions and HTML's links, outside code and in order. */
export function findLinks(text: string): Link[] {
  const prose = withCodeBlanked(text);
  const links: Link[] = [];
  const add = (form: Link['form'], span: [number, number] | undefined): void => {
    if (!span || ELSEWHERE.test(text.slice(...span))) return;
    const [start] = span;
    const whole = text.slice(...span);
    // In a table, the bar before a wikilink's alias has a backslash.
    const written =
      form === 'wiki'
        ? whole.replace(/\\$/, '').trimEnd()
        : whole.split(/#|\?(?=\w+=)/, 1).join('');
    if (written === '' && text[start] !== '#') return;
    links.push({ form, start, end: start + written.length, written, path: '' });
  };
  const addDestination = (match: RegExpExecArray | null): void => {
    add('angle', match?.indices?.groups?.angle);
    add('bare', match?.indices?.groups?.bare);
  };
  for (const { indices } of prose.matchAll(WIKILINK)) add('wiki', indices?.[1]);
  for (const { end } of bracketsIn(prose)) addDestination(matchAt(INLINE, prose, end));
  for (const match of prose.matchAll(DEFINITION)) addDestination(match);
  for (const { indices } of prose.matchAll(HTML)) add('html', indices?.[2]);

  const found: Link[] = [];
  const quoteAt = buildQuoteFinder(text);
  for (const link of links.sort((a, b) => a.start - b.start)) {
    if (link.start < (found.at(-1)?.end ?? 0)) continue;
    link.quote = quoteAt(link.start);
    const [fragment = '', id] = matchAt(BLOCK, text, link.end) ?? [];
    if (id) link.block = { id, start: link.end + fragment.length - id.length };
    found.push({ ...link, path: decodePath(link) });
  }
  return found;
}

/** Finds the ids that end lines, as in `text ^id`, by which links name a block. */
export function findBlockIds(text: string): { id: string; start: number }[] {
  const prose = text.includes('^') ? withCodeBlanked(text) : '';
  return [...prose.matchAll(BLOCK_ID)].map(({ 0: id, index }) => ({ id, start: index }));
}

/** Builds the function that writes out `[text][label]` in full, for lines that leave this note's definitions behind. */
export function referenceExpander(note: string): (lines: string) => string {
  const definitions = definitionsIn(note.includes(']:') ? withCodeBlanked(note) : '');
  return (lines) => {
    if (definitions.size === 0) return lines;
    const prose = withCodeBlanked(lines);
    const own = definitionsIn(prose);
    const splices: Splice[] = [];
    let passed = 0;
    for (const { start, end } of bracketsIn(prose)) {
      if (end <= passed) continue;
      const [suffix = '', label] = matchAt(LABEL, prose, end) ?? [];
      const key = labelKey(label || lines.slice(start + 1, Math.min(end - 1, start + 1000)));
      const isOther =
        suffix === '' &&
        (/[(\]]/.test(prose.charAt(end)) ||
          /(?:[-*+.)]\s)\[.\]$/.test(prose.slice(Math.max(0, end - 5), end)));
      const destination = isOther || own.has(key) ? undefined : definitions.get(key);
      if (destination === undefined) continue;
      passed = end + suffix.length;
      splices.push({ start: end, end: passed, text: `(${destination})` });
    }
    return applySplices(lines, splices);
  };
}

const labelKey = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();

/** The first definition of a label counts. */
const definitionsIn = (prose: string): Map<string, string> =>
  new Map(
    [...prose.matchAll(DEFINITION)]
      .map(({ groups: { label = '', whole = '' } = {} }) => [labelKey(label), whole] as const)
      .reverse(),
  );

/** Yields each pair of square brackets within a paragraph, in the order in which they close. */
function* bracketsIn(prose: string): Generator<{ start: number; end: number }> {
  const open: number[] = [];
  for (const { 0: token, index } of prose.matchAll(/\\.|[[\]]|\n[ \t]*\r?\n/g)) {
    const start = token === ']' ? open.pop() : undefined;
    if (start !== undefined) yield { start, end: index + 1 };
    else if (token === '[') open.push(index);
    else if (token.startsWith('\n')) open.length = 0;
  }
}

/** Builds the function that says how a string of the front matter is quoted. It must be asked in rising order. */
function buildQuoteFinder(text: string): (offset: number) => Link['quote'] {
  const { end = 0 } = findFrontMatter(text) ?? {};
  let tokens: Iterator<string, void> | undefined;
  let [token, tokenEnd] = ['', 0];
  return (offset) => {
    if (offset >= end) return undefined;
    tokens ??= new (yaml().Lexer)().lex(text.slice(0, end));
    for (let next; tokenEnd <= offset && !(next = tokens.next()).done;) {
      token = next.value;
      // The lexer also yields control characters as signals. The text does not have those, so they
      // take up no offsets.
      if (text.startsWith(token, tokenEnd)) tokenEnd += token.length;
    }
    return (["'", '"'] as const).find((quote) => token.startsWith(quote));
  };
}
