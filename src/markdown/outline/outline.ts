import { buildLineEndFinder, lineEnd, nextLineStart } from '../text/cursor';
import { findFrontMatter } from '../text/front-matter';
import { Scanner } from './scanner';
import type { ItemSpan, Outline } from './spans';

export { isRule } from './scanner';
export type { CodeBlock, Heading, ItemSpan, ListItem, Outline } from './spans';

/**
 * Finds a note's list items and headings by CommonMark's block rules, skipping front matter, code
 * and comments. It builds no syntax tree, which is what makes it fast enough for every read.
 */
export function scanOutline(text: string): Outline {
  const scanner = new Scanner(text);
  const frontMatter = findFrontMatter(text);
  let line = frontMatter?.lines ?? 0;

  const findEnd = buildLineEndFinder(text);
  for (let start = frontMatter?.end ?? 0; start < text.length;) {
    const end = findEnd(start);
    scanner.scanLine(++line, start, end);
    start = nextLineStart(text, end);
  }
  return scanner.outline;
}

/** Returns the lines nested under an item: its continuation lines and its sub-items. */
export function linesUnder(text: string, item: ItemSpan): string {
  const depthAt = (start: number, end: number): number => text.slice(start, end).search(/[^\s>]/);
  const depth = depthAt(item.start, item.end);
  let last = item.blockEnd;
  for (let end = last; end < text.length;) {
    const start = nextLineStart(text, end);
    end = lineEnd(text, start);
    const found = depthAt(start, end);
    if (found > depth) last = end;
    else if (found >= 0) break;
  }
  return text.slice(item.end, last);
}
