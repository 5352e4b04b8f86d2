// This file replaces the one passage of a note that has certain words.
import { measureSharedEnds } from '../../core/collections';
import { refuseWrite } from '../../core/failures';
import type { Refusal } from '../../core/refusal';
import { listInWords } from '../../core/words';
import type { NotePart } from '../notes/parts';
import { findLineBreak, findLineNumber } from '../text/cursor';
import type { ProseEdit } from './append';

const MOST_NAMED = 10;

/** An agent cannot see how a note ends its lines, so every line break is compared as `\n`. */
const unifyBreaks = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Replaces `oldText`, which must be in these parts exactly once. `where` names them in a refusal. */
export function replaceOnce(
  note: string,
  parts: NotePart[],
  { oldText, newText }: { oldText: string; newText: string },
  where: string,
): ProseEdit {
  const [was, is] = [unifyBreaks(oldText), unifyBreaks(newText)];
  const matches = findMatches(note, parts, was);
  const [match, rival] = matches;
  if (match === undefined) throw refuseMiss(note, parts, was, is, where);
  if (rival !== undefined) {
    const times = matches.length > MOST_NAMED ? `over ${MOST_NAMED}` : matches.length;
    throw refuseWrite(
      'ambiguous',
      `old_text matches ${times} times in ${where}, ${nameLines(note, matches)}. Give more of the text around it, so that it matches once.`,
    );
  }
  // What both texts share is left as it is, so that a note with mixed line breaks keeps them.
  const [head, tail] = measureSharedEnds(was, is);
  const start = advance(note, match, head);
  const end = advance(note, start, was.length - head - tail);
  const text = is.slice(head, is.length - tail).replaceAll('\n', findLineBreak(note));
  return { splice: { start, end, text }, at: start, notices: [] };
}

/** Finds the offsets of the first few matches. Matches that overlap count apart. */
function findMatches(note: string, parts: NotePart[], wanted: string): number[] {
  const matches: number[] = [];
  for (const { start, end } of parts) {
    const text = unifyBreaks(note.slice(start, end));
    for (let at = -1; matches.length <= MOST_NAMED && (at = text.indexOf(wanted, at + 1)) >= 0;)
      matches.push(advance(note, start, at));
  }
  return matches;
}

/** Moves on by so many characters, of which `\r\n` is one. */
function advance(note: string, from: number, characters: number): number {
  let at = from;
  for (let left = characters; left > 0; left--) at += note.startsWith('\r\n', at) ? 2 : 1;
  return at;
}

function nameLines(note: string, offsets: number[]): string {
  const lines = offsets.slice(0, MOST_NAMED).map((at) => String(findLineNumber(note, at)));
  const distinct = [...new Set(lines)];
  return `on line${distinct.length > 1 ? 's' : ''} ${listInWords(distinct, 'and')}`;
}

/** Models often get spacing, case and the shape of quotation marks wrong. */
const loosen = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[\s'"‘’“”]+/g, '');

/** Gives the likeliest cause of a miss. It quotes nothing of the note, which the agent should read afresh. */
function refuseMiss(
  note: string,
  parts: NotePart[],
  was: string,
  is: string,
  where: string,
): Refusal {
  const find = (text: string): number[] => (/\S/.test(text) ? findMatches(note, parts, text) : []);
  const [replaced, begun] = [find(is), find(was.trim().split('\n', 1).join(''))];
  const isClose =
    loosen(was) !== '' &&
    parts.some(({ start, end }) => loosen(note.slice(start, end)).includes(loosen(was)));
  const hints = [
    isClose &&
      'A passage differs from it only in spacing, case, quotation marks or the form of its accents.',
    begun.length > 0 && `Its first line is ${nameLines(note, begun)}, and the rest differs.`,
    replaced.length === 1 && `new_text is there already, ${nameLines(note, replaced)}.`,
  ];
  const hint = hints.find((each) => each !== false) ?? 'The note may have changed.';
  return refuseWrite(
    'not-found',
    `old_text is not in ${where}. ${hint} Call read_note, and copy the text exactly.`,
  );
}
