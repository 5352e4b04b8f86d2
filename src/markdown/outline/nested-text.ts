// This file turns typed or pasted text of several lines into the inside of one list item.

import { escapeBlockStart, escapeCommentMarks } from '../text/escape';
import { countIndentColumns } from './subtree';

/** This matches the list markers and quote marks that lead a line. A marker counts only with text after it. */
const CONTAINERS = /^(?:(?:[-*+]|\d{1,9}[.)])\s+(?=\S)|>\s*)*/;
const LIST_MARKER = /^(?:[-*+]|(\d{1,9})[.)]) /;
/** One more column of indent would open a code block, unless the line continues a paragraph. */
const MOST_INDENT = 3;

/** A level is a list item that later lines may still be nested in. */
interface Level {
  /** The item's marker and its text were typed at these columns. */
  typedMarker: number;
  typedText: number;
  /** The item's text is written to the note at this column. */
  column: number;
}

/** Splits a text into lines, without control characters, trailing spaces, or blank lines at either end. */
export function typedLines(text: string): string[] {
  const lines = text
    .split(/\r\n|[\n\v\f\r\u0085\u2028\u2029]/)
    .map((line) => line.replace(/(?!\t)\p{Cc}/gu, ' ').trimEnd());
  return lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1);
}

/**
 * Indents the lines after the first to go under its bullet. Lists and quotes in them keep their
 * nesting, and whatever else would open a block is escaped.
 */
export function nestUnderFirst([first = '', ...others]: string[]): string[] {
  const bullet = first.trimStart().startsWith('- ') ? 2 : 0;
  const top: Level = { typedMarker: -1, typedText: countIndentColumns(first) + bullet, column: 2 };
  const open: Level[] = [];
  let isInParagraph = true;
  return others.map((line) => {
    const indent = countIndentColumns(line.replace(/[^\S\t]/g, ' '));
    const depth = open.length;
    if (line !== '') while ((open.at(-1) ?? top).typedMarker >= indent) open.pop();
    const { typedText, column } = open.at(-1) ?? top;

    const typed = line.trimStart();
    const containers = CONTAINERS.exec(typed)?.[0] ?? '';
    const words = typed.slice(containers.length);
    // A wide gap after a marker would open a code block too.
    const lead = containers.replace(/\s+/g, (gap, at: number) =>
      ' '.repeat(containers[at - 1] === '>' ? Math.min(gap.length, MOST_INDENT) : 1),
    );
    const [marker, number = '1'] = LIST_MARKER.exec(lead) ?? [];
    // Straight after a line of text, only the number 1 starts a list.
    if (marker && (Number(number) === 1 || !isInParagraph || open.length < depth))
      open.push({
        typedMarker: indent,
        typedText: indent + marker.length,
        column: column + marker.length,
      });
    const extra = lead ? 0 : Math.min(indent - typedText, isInParagraph ? Infinity : MOST_INDENT);
    isInParagraph = words !== '';
    return (
      line &&
      ' '.repeat(column + Math.max(0, extra)) + lead + escapeBlockStart(escapeCommentMarks(words))
    );
  });
}
