// This file finds the points of a note at which a list item can go, and how the item is indented and marked there.
import { withoutBoardFooter } from '../tasks/board';
import { lineEnd, nextLineStart } from '../text/cursor';
import { isRule, type ItemSpan, type Outline } from '../outline/outline';
import { subtreeEnd } from '../outline/subtree';

/** `lead` and then the indented item are inserted at `at`, which is always the end of an existing line. */
export interface Insertion {
  at: number;
  lead: string;
  indent: string;
  /** The marker is the bullet or number that the item's neighbours call for. Without one, the item keeps its own. */
  marker?: string | undefined;
}

/** Reads an existing item's marker and its indent, which includes the `>` that keeps it in a callout. */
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

/** Inserts after an item and all that is nested in it, as the next item of its list. */
export function insertionAfter(note: string, outline: Outline, item: ItemSpan): Insertion {
  const { indent, marker } = readLead(note, item);
  return { at: subtreeEnd(note, outline, item), lead: '\n', indent, marker: nextMarker(marker) };
}

/** Inserts above an item, which must not be the note's first line. */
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

/** Finds the end of a section's last line, not counting the blank lines and rules that set the section off. */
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
