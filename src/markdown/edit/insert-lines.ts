import { refuseWrite } from '../../core/failures';
import { findLineBreak, lineEnd } from '../text/cursor';
import { nextMarker, type Insertion } from './insertion-points';
import { scanOutline } from '../outline/outline';
import { applySplices, type Splice } from '../text/splice';

/** Returns the splice that puts these lines at an insertion, and the number that the first then has. */
export function insertLines(
  note: string,
  insertion: Insertion,
  lines: string[],
): { splice: Splice; line: number } {
  const { lead, indent, marker } = insertion;
  const at = pastConflict(note, insertion.at);
  const lineBreak = findLineBreak(note);
  const gap = lead.replaceAll('\n', lineBreak);
  const text = (marker ? withMarker(lines, marker) : lines)
    .map((line) => (line ? indent + line : indent.trimEnd()))
    .join(lineBreak);
  const ending = at === 0 && !/^[\r\n]/.test(note) ? lineBreak : '';
  const splice = { start: at, end: at, text: gap + text + ending };
  const { items, unclosed } = scanOutline(applySplices(note, [splice]));
  const added = items.find(({ start }) => start === at + gap.length);
  if (added) return { splice, line: added.line };
  const cause = unclosed
    ? `the ${unclosed.opener} on line ${unclosed.line} is never closed`
    : 'of what comes before it';
  throw refuseWrite('unsafe', `The new line would be hidden, because ${cause}.`);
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
