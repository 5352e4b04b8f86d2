// This file finds the parts of a note that are code, since those hold no links.

import { findFrontMatter } from '../text/front-matter';
import { splitLines } from '../tasks/lines';
import { scanOutline } from '../outline/outline';
import { applySplices, type Splice } from '../text/splice';

const HTML_CODE = /<(pre|code)[\s>](?:(?!<\1[\s>])[^])*?<\/\1>/gi;
/** A code span can run on to the next line, but not into or out of a blank line, a table row or a heading. */
const STANDS_ALONE = /^[\s>]*(?:$|\||#{1,6}\s)/;

const blanked = (code: string): string => code.replace(/[^\r\n]/g, ' ');

/** Replaces code blocks and code spans with spaces, so that every offset and line number still holds. */
export function withCodeBlanked(text: string): string {
  const { items, codeBlocks, indentedCode } = scanOutline(text);
  const code = new Set(indentedCode);
  for (const { line, rows } of codeBlocks)
    for (let row = 0; row <= rows.length; row++) code.add(line + row);
  const itemLines = new Set(items.map(({ line }) => line));
  const frontMatterLines = findFrontMatter(text)?.lines ?? 0;

  let [result, paragraph] = ['', ''];
  for (const [index, line] of splitLines(text).entries()) {
    const isCode = code.has(index + 1);
    const isAlone =
      isCode ||
      (code.has(index) && isFence(line)) ||
      index < frontMatterLines ||
      STANDS_ALONE.test(line);
    if (isAlone || itemLines.has(index + 1)) {
      result += withSpansBlanked(paragraph);
      paragraph = '';
    }
    if (isAlone) result += isCode ? blanked(line) : withSpansBlanked(line);
    else paragraph += line;
  }
  return (result + withSpansBlanked(paragraph)).replace(HTML_CODE, blanked);
}

const isFence = (line: string): boolean => /^[\s>]*(?:```|~~~)/.test(line);

/** A code span ends at the next run of as many backticks. Backticks with no such run are only text. */
function withSpansBlanked(paragraph: string): string {
  if (!paragraph.includes('`')) return paragraph;
  const runs = [...paragraph.matchAll(/(?<!\\)(\\*)(`+)/g)].map(
    ({ index, 1: slashes = '', 2: ticks = '' }) => ({
      start: index + slashes.length,
      length: ticks.length,
      escaped: slashes.length % 2,
    }),
  );
  const nextStarts = new Map<number, number>();
  const spans: Splice[] = [];
  for (const { start, length, escaped } of runs.toReversed()) {
    const closer = nextStarts.get(length - escaped);
    if (closer !== undefined) spans.push({ start, end: closer + length - escaped, text: '' });
    nextStarts.set(length, start);
  }
  const outermost: Splice[] = [];
  for (const { start, end } of spans.toReversed())
    if (start >= (outermost.at(-1)?.end ?? 0))
      outermost.push({ start, end, text: blanked(paragraph.slice(start, end)) });
  return applySplices(paragraph, outermost);
}
