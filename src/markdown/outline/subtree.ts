// A list item with all that is nested in it, as something to cut out of one note and put in another.

import { CODE_INDENT } from './containers';
import { lineEnd, nextLineStart } from '../text/cursor';
import type { ItemSpan, Outline } from './outline';

const FENCE = /^\s*(?:`{3,}[^`]*$|~{3})/;

/** The end of the last line that is nested in an item, or else of its own text. */
export function subtreeEnd(note: string, { items, headings }: Outline, item: ItemSpan): number {
  let index = firstFrom(items, item.start);
  const family = new Set([items[index]]);
  let last = item.blockEnd;
  for (let next; (next = items[++index])?.parent && family.has(next.parent);) {
    family.add(next);
    last = Math.max(last, next.blockEnd);
  }
  const { quote, indent } = leadOf(note, item);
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
    const isNested = widthOf(text) >= widthOf(indent) + 2;
    if (!isNested && (isFence || !isInFence)) break;
    // Pasted code often loses its indent. It is still the item's if the closing fence is.
    hasStrayed = !isFence && (hasStrayed || !isNested);
    if (isFence) isInFence = !isInFence;
    if (!hasStrayed) last = end;
  }
  return last;
}

/**
 * Where the next item of an indented list starts, if only blank lines lie between `from` and it.
 * They must go with the list's first item, or the rest would be code.
 */
export function findIndentedSibling(
  note: string,
  { items }: Outline,
  from: number,
): number | undefined {
  const next = items[firstFrom(items, from)];
  return next &&
    widthOf(leadOf(note, next).indent) >= CODE_INDENT &&
    !/[^\s>]/.test(note.slice(from, next.start))
    ? next.start
    : undefined;
}

/** The item's lines up to `end`, as they would read at the left margin, with `block` for its own text. */
export function subtreeLines(note: string, item: ItemSpan, end: number, block: string): string[] {
  const { quote, indent } = leadOf(note, item);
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
      text.trim() && ' '.repeat(Math.max(2, widthOf(text) - widthOf(indent))) + text.trimStart()
    );
  };
  // A number would be wrong in its new list, and only "1." can start one under a line of text.
  return [(/^[-*+]\s(?:#+ )?$/.test(marker) ? marker : '- ') + first, ...others.map(outdent)];
}

/** What stands before an item's marker. */
function leadOf(
  note: string,
  { start, contentStart }: ItemSpan,
): { quote: string; indent: string } {
  const [, quote = '', indent = ''] =
    /^((?:[ \t]*> ?)*)([ \t]*)/.exec(note.slice(start, contentStart)) ?? [];
  return { quote, indent };
}

/** The width of a line's indent, in Markdown's columns. */
export const widthOf = (line: string): number =>
  (/^[ \t]*/.exec(line)?.[0] ?? '')
    .split('')
    .reduce((width, space) => (space === '\t' ? width + 4 - (width % 4) : width + 1), 0);

/** The index of the first span that starts at or after an offset. A move of many tasks must stay linear. */
function firstFrom(spans: { start: number }[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
