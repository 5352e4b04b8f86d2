import { Refusal } from '../../core/refusal';
import { findLineBreak, lineEnd } from '../text/cursor';
import { nextMarker, type Insertion } from './insertion-points';
import { scanOutline } from '../outline/outline';
import { applySplices, type Splice } from '../text/splice';

/** Returns the splice that puts these lines at an insertion, and the offset at which the first then starts. */
export function insertLines(
  note: string,
  insertion: Insertion,
  lines: string[],
): { splice: Splice; start: number } {
  const { lead, indent, marker } = insertion;
  const at = pastConflict(note, insertion.at);
  const lineBreak = findLineBreak(note);
  const gap = lead.replaceAll('\n', lineBreak);
  const text = (marker ? withMarker(lines, marker) : lines)
    .map((line) => (line ? indent + line : indent.trimEnd()))
    .join(lineBreak);
  const start = at + gap.length;
  const splice = {
    start: at,
    end: at,
    text: gap + text + (at === 0 && !/^[\r\n]/.test(note) ? lineBreak : ''),
  };
  const { items, unclosed } = scanOutline(applySplices(note, [splice]));
  if (items.some((item) => item.start === start)) return { splice, start };
  const cause = unclosed
    ? `the ${unclosed.opener} on line ${unclosed.line} is never closed`
    : 'of what comes before it';
  throw new Refusal(
    'unsafe',
    `The new line would be hidden, because ${cause}. Nothing was written.`,
  );
}

/**
 * Gives the items at the margin this marker, counting up if it is a number. Nested lines are
 * indented to match.
 */
function withMarker(lines: string[], first: string): string[] {
  let marker: string | undefined;
  return lines.map((line) => {
    if (/^[-*+]\s/.test(line))
      return (marker = marker ? nextMarker(marker) : first) + line.slice(1);
    return line.startsWith(' ') ? ' '.repeat((marker ?? first).length - 1) + line : line;
  });
}

/** Moves an offset out of a Git conflict, where a new line would be deleted with the side that it is on. */
function pastConflict(note: string, at: number): number {
  const opener = note.lastIndexOf('\n<<<<<<< ', at - 1);
  const closer =
    opener < 0 && !note.startsWith('<<<<<<< ') ? -1 : note.indexOf('\n>>>>>>> ', opener);
  return closer >= at ? lineEnd(note, closer + 1) : at;
}
