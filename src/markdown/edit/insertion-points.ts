// The points of a note at which a list item can go, and how it is indented and marked there.
import { withoutBoardFooter } from './board-footer';
import { lineEnd, nextLineStart } from '../text/cursor';
import { isRule, type ItemSpan, type Outline } from '../outline/outline';
import { subtreeEnd } from '../outline/subtree';

/** Insert `lead`, then the indented item, at `at`: always the end of an existing line. */
export interface Insertion {
  at: number;
  lead: string;
  indent: string;
  /** The bullet or the number that its neighbours call for. Without any, an item keeps its own. */
  marker?: string | undefined;
}

/** The indent, which keeps an item in its callout, and the marker of an existing item. */
export function readLead(
  note: string,
  { start, contentStart }: ItemSpan,
): { indent: string; marker: string } {
  const [, indent = '', marker = '-'] =
    /^([ \t>]*)([-*+]|\d+[.)])?/.exec(note.slice(start, contentStart)) ?? [];
  return { indent, marker };
}

/** A bullet stays as it is, and a number goes up. */
export const nextMarker = (marker: string): string =>
  marker.replace(/^\d{1,8}(?!\d)/, (number) => String(Number(number) + 1));

/** After an item and all that is nested in it, as the next of its list. */
export function insertionAfter(note: string, outline: Outline, item: ItemSpan): Insertion {
  const { indent, marker } = readLead(note, item);
  return { at: subtreeEnd(note, outline, item), lead: '\n', indent, marker: nextMarker(marker) };
}

/** Above an item that is not the note's first line. */
export function insertionBefore(note: string, item: ItemSpan): Insertion {
  const at = item.start - (note.startsWith('\r\n', item.start - 2) ? 2 : 1);
  return { at, lead: '\n', ...readLead(note, item) };
}

export function insertionAtEnd(note: string): Insertion {
  const at = note.length - (/(?:\r\n?|\n)$/.exec(note.slice(-2))?.[0].length ?? 0);
  const gap = at === 0 ? '' : /[\r\n]/.test(note.charAt(at - 1)) ? '\n' : '\n\n';
  return { at, lead: gap, indent: '' };
}

export function insertionForNewSection(note: string, name: string): Insertion {
  const end = insertionAtEnd(withoutBoardFooter(note));
  return { ...end, lead: `${end.lead}## ${name}\n` };
}

/** The end of a section's last line, not counting the blank lines and rules that set it off. */
export function contentEnd(note: string, stretch: { start: number; end: number }): number {
  let found = stretch.start;
  for (let end = stretch.start; nextLineStart(note, end) < stretch.end;) {
    const start = nextLineStart(note, end);
    end = lineEnd(note, start);
    const line = note.slice(start, end);
    if (/\S/.test(line) && !isRule(line)) found = end;
  }
  return found;
}
