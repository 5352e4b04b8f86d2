// This file finds a list item with all that is nested in it, so that it can be cut out of one note
// and put in another.

import { CODE_INDENT } from './containers';
import { lineEnd, nextLineStart } from '../text/cursor';
import type { ItemSpan, Outline } from './outline';

const FENCE = /^\s*(?:`{3,}[^`]*$|~{3})/;

/** Finds the end of the last line that is nested in an item, or else of the item's own text. */
export function subtreeEnd(note: string, { items, headings }: Outline, item: ItemSpan): number {
  let index = firstFrom(items, item.start);
  const family = new Set([items[index]]);
  let last = item.blockEnd;
  for (let next; (next = items[++index])?.parent && family.has(next.parent);) {
    family.add(next);
    last = Math.max(last, next.blockEnd);
  }
  const { quote, indent } = readQuoteAndIndent(note, item);
  const limit = items[index]?.start ?? note.length;
  const heading = headings[firstFrom(headings, last)];
  let isInFence = false;
  let hasStrayed = false;
  for (let end = last; nextLineStart(note, end) < Math.min(limit, heading?.start ?? limit);) {
    const start = nextLineStart(note, end);
    end = lineEnd(note, start);
    const line = note.slice(start, end);
    if (line.trimEnd() === quote.trimEnd()) continue;
    if (!line.startsWith(quote)) break;
    const text = line.slice(quote.length);
    const isFence = FENCE.test(text);
    const isNested = countIndentColumns(text) >= countIndentColumns(indent) + 2;
    if (!isNested && (isFence || !isInFence)) break;
    // Pasted code often loses its indent. Such code still belongs to the item if its closing fence
    // is indented.
    hasStrayed = !isFence && (hasStrayed || !isNested);
    if (isFence) isInFence = !isInFence;
    if (!hasStrayed) last = end;
  }
  return last;
}

/**
 * Finds where the next item of an indented list starts, if only blank lines lie between `from` and
 * it. Those lines must be removed with the list's first item, or the rest of the list would be
 * code.
 */
export function findIndentedSibling(
  note: string,
  { items }: Outline,
  from: number,
): number | undefined {
  const next = items[firstFrom(items, from)];
  return next &&
    countIndentColumns(readQuoteAndIndent(note, next).indent) >= CODE_INDENT &&
    !/[^\s>]/.test(note.slice(from, next.start))
    ? next.start
    : undefined;
}

/** Returns an item's lines and those nested in it, moved to the left margin, with `block` as its own text. */
export function subtreeLines(
  note: string,
  outline: Outline,
  item: ItemSpan,
  block = note.slice(item.contentStart, item.blockEnd),
): string[] {
  const end = subtreeEnd(note, outline, item);
  const { quote, indent } = readQuoteAndIndent(note, item);
  const marker = note.slice(item.start + quote.length + indent.length, item.contentStart);
  const [first = '', ...others] = (block + note.slice(item.blockEnd, end)).split(/\r\n?|\n/);
  const outdent = (line: string): string => {
    const text = line.startsWith(quote)
      ? line.slice(quote.length)
      : line.trimEnd() === quote.trimEnd()
        ? ''
        : line;
    if (text.startsWith(indent)) return text.slice(indent.length);
    return (
      text.trim() &&
      ' '.repeat(Math.max(2, countIndentColumns(text) - countIndentColumns(indent))) +
        text.trimStart()
    );
  };
  // A numbered item gets a dash, since its number would be wrong in its new list, and only "1." can
  // start a list under text.
  return [(/^[-*+]\s(?:#+ )?$/.test(marker) ? marker : '- ') + first, ...others.map(outdent)];
}

/** Reads the quote marks and the indent that stand before an item's marker. */
export function readQuoteAndIndent(
  note: string,
  { start, contentStart }: ItemSpan,
): { quote: string; indent: string } {
  const [, quote = '', indent = ''] =
    /^((?:[ \t]*> ?)*)([ \t]*)/.exec(note.slice(start, contentStart)) ?? [];
  return { quote, indent };
}

/** Measures a line's indent in Markdown's columns, where a tab runs to the next multiple of four. */
export const countIndentColumns = (line: string): number =>
  (/^[ \t]*/.exec(line)?.[0] ?? '')
    .split('')
    .reduce((width, space) => (space === '\t' ? width + 4 - (width % 4) : width + 1), 0);

/**
 * Finds the index of the first span that starts at or after an offset. It bisects, so that a move
 * of many tasks stays linear.
 */
function firstFrom(spans: { start: number }[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
