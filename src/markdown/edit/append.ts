// This file appends Markdown, as it was given, to a note or to a part of one.
import { refuseWrite } from '../../core/failures';
import { findParts, parseHeading, type NotePart, type NoteScope } from '../notes/parts';
import { scanOutline } from '../outline/outline';
import { withoutBoardFooter } from '../tasks/board';
import { splitLines, withoutBreak } from '../tasks/lines';
import { findLineBreak, lineEnd, lineStart, nextLineStart } from '../text/cursor';
import { findFrontMatter } from '../text/front-matter';
import { applySplices, type Splice } from '../text/splice';
import { contentEnd, insertionAtEnd, readLead } from './insertion-points';

const IN_LIST = /^(?:(?:[-*+]|\d{1,9}[.)])(?:\s|$)|[ \t]+\S)/;
const HEADING = /^#{1,6}(?:\s|$)/;
const TABLE_ROW = /^\|/;

/** A prose edit is a splice that an agent's own words make. Those words start at `at` in the edited note. */
export interface ProseEdit {
  splice: Splice;
  at: number;
  notices: string[];
}

/** Appends at the end of the scope, after making any of its headings that the note lacks. */
export function appendMarkdown(note: string, markdown: string, scope: NoteScope): ProseEdit {
  const body = withoutBoardFooter(note);
  const { parts, missing, notices } = findParts(body, scope);
  const [part] = parts;
  if (!part) {
    checkIsOutsideCode(body);
    throw refuseWrite('not-found', `The journal has no heading for ${scope.journalDay ?? ''}.`);
  }
  const own = splitLines(markdown.replace(/^\s*[\r\n]/, '').trimEnd()).map(withoutBreak);
  const lines = layOut(body, part, missing, own);
  const [first = ''] = lines;

  const end = findEnd(body, part);
  const above = note.slice(lineStart(note, end), end);
  const lineBreak = findLineBreak(note);
  const gap = end === 0 ? '' : lineBreak.repeat(runsOn(above, first) ? 1 : 2);
  // A dash stands in for the text, whose own fences must not count.
  checkIsOutsideCode(note.slice(0, end) + gap + (/^\s*/.exec(first)?.[0] ?? '') + '-');

  const start = nextLineStart(note, end);
  const below = note.slice(start, lineEnd(note, start));
  // A rule or an underlined heading straight below would take the last new line for a heading's text.
  const needsGap = /\S/.test(below) && !HEADING.test(below) && !IN_LIST.test(below);
  const text = gap + lines.join(lineBreak) + (note === '' || needsGap ? lineBreak : '');
  const splice = { start: end, end, text };
  const edited = applySplices(note, [splice]);
  if (end > 0 && (findFrontMatter(edited)?.end ?? 0) > end + gap.length)
    throw refuseWrite(
      'unsafe',
      "The note's front matter is never closed, and would take the text.",
    );

  if (missing.length > 0) notices.push('The note had no such heading, so it was made.');
  if (scope.journalDay && leavesDay(edited, scope, end + text.trimEnd().length))
    notices.push(
      "The text has a heading that ends the day's section. Give it more # to keep it in that day.",
    );
  const ownLength = lines.slice(-own.length).join(lineBreak).length;
  return { splice, at: end + gap.length + lines.join(lineBreak).length - ownLength, notices };
}

/** Puts the part's missing headings before the given lines, and indents them all as the part needs. */
function layOut(note: string, part: NotePart, missing: string[], own: string[]): string[] {
  const headings = writeHeadings(missing, part.heading?.level ?? 1);
  const gap = headings.length > 0 && HEADING.test(own[0] ?? '') ? [''] : [];
  const indent = findIndent(note, part);
  return [...headings, ...gap, ...own].map((line) => line && indent + line);
}

/** Each new heading is a level below the one before it, so that it stays inside that one's part. */
function writeHeadings(names: string[], outerLevel: number): string[] {
  let last = outerLevel;
  return names.map(parseHeading).map(({ level, words }) => {
    last = Math.min(6, Math.max(level, last + 1));
    return `${'#'.repeat(last)} ${words}`;
  });
}

/** Finds the end of the line after which the text goes. */
function findEnd(note: string, { heading, end }: NotePart): number {
  if (!heading) return insertionAtEnd(note).at;
  // The search starts after the last sub-heading, since its underline would be taken for a rule that ends the part.
  const last = scanOutline(note).headings.findLast(({ start }) => start < end) ?? heading;
  return contentEnd(note, { start: last.end, end });
}

/** A heading that is an outliner's bullet holds only the lines that are nested in it. */
function findIndent(note: string, { heading, end }: NotePart): string {
  if (!heading?.bullet) return '';
  const nested = splitLines(note.slice(heading.end, end)).find((line) => /\S/.test(line));
  return /^[ \t]*/.exec(nested ?? `${readLead(note, heading.bullet).indent}\t`)?.[0] ?? '';
}

/** Says whether a line can follow another with no blank line between, and still be a block or an item of its own. */
const runsOn = (above: string, line: string): boolean =>
  !/\S/.test(above) ||
  (HEADING.test(above) && !HEADING.test(line)) ||
  [IN_LIST, TABLE_ROW].some((kind) => kind.test(above) && kind.test(line));

function checkIsOutsideCode(textSoFar: string): void {
  const { unclosed } = scanOutline(textSoFar);
  if (unclosed)
    throw refuseWrite(
      'unsafe',
      `The text would be hidden, because the ${unclosed.opener.slice(0, 4)} on line ${unclosed.line} is never closed. Close it first.`,
    );
}

const leavesDay = (note: string, { journalDay }: NoteScope, textEnd: number): boolean =>
  !findParts(note, { journalDay, headings: [] }).parts.some(
    ({ start, end }) => start < textEnd && textEnd <= end,
  );
