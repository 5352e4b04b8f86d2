// This file tells the agent's change to a note from a save that the user made during the same call.
import { listDifferences } from '../../core/align';
import { Tally } from '../../core/tally';
import { findLineBreak } from '../../markdown/text/cursor';
import { splitLines } from '../../markdown/tasks/lines';
import { listLines } from '../memory/note-lines';
import type { Forecast } from './effects';

export interface OwnPart {
  /** The note would hold this text without the agent's change, and with the user's. */
  base: string | undefined;
  /** These lines count as the agent's, though the user may have written them. */
  doubted: string[];
  /** Git made the change, so its lines may be anybody's. */
  isByGit?: boolean;
}

/** A verdict says, for each removed and each added line of one difference, whether that is the agent's doing. */
type Verdict = Record<'removed' | 'added', boolean[]>;

/** Each judge knows one sign of the agent's work. A line is the agent's if any judge says so. */
type Judge = (removed: string[], added: string[]) => Verdict;

const listTrimmed = (text = ''): string[] => splitLines(text).map((line) => line.trim());
const sortLines = (text?: string): string => listTrimmed(text).filter(Boolean).sort().join('\n');
const listWords = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/**
 * Reduces a text to what no formatter changes: its letters, its digits and the marks in its checkboxes.
 * A formatter may renumber a list, so a number that starts a line is left out.
 */
const keepLetters = (text = ''): string =>
  text.replace(/^[ \t]*\d+[.)]/gm, '').replace(/\[([^\s\]])\]|[^\p{L}\p{N}]/gu, '$1');

/** `input` is the call's input as JSON. `isAsInGit` says whether the note is as its repository has it. */
export function findOwnPart(
  { before, expected, makers }: Forecast,
  after: string | undefined,
  input: string,
  isAsInGit: () => boolean,
): OwnPart {
  const allOwn: OwnPart = { base: before, doubted: [] };
  const noneOwn: OwnPart = { base: after, doubted: [] };
  if (after === before) return noneOwn;
  if (after === expected) return allOwn;
  if (makers.includes('git') && (makers.includes('program') || isAsInGit()))
    return { ...allOwn, isByGit: true };
  if (makers.includes('replacer')) return allOwn;
  // A note that was created or removed cannot be shared out by lines.
  if (before === undefined || after === undefined) {
    const wasToBeCreated = after !== undefined && expected !== undefined;
    return wasToBeCreated || makers.includes('program') ? allOwn : noneOwn;
  }
  // The forecast of a patch or of a loosely matched edit has the right lines, but not their order.
  if (expected !== before && sortLines(after) === sortLines(expected)) return allOwn;
  if (makers.includes('formatter') && keepLetters(after) === keepLetters(expected)) return allOwn;

  const judges = [judgeByExpectation(before, expected ?? before)];
  if (makers.includes('formatter')) judges.push(judgeByLetters);
  if (makers.includes('editor') || makers.includes('program'))
    judges.push(judgeByWords(before, input));
  const { base, foreign } = takeOwnOut(before, after, judges);
  // A program may write anything, so all of the change is logged as its own, and odd lines are only doubted.
  return makers.includes('program') ? { base: before, doubted: foreign } : { base, doubted: [] };
}

/** Selects those of `lines` that `before` has and `after` has lost. A line that was only reformatted is not lost. */
export function listUnkept(lines: string[], before = '', after = ''): string[] {
  if (keepLetters(before) === keepLetters(after)) return [];
  const tally = (text: string): Tally => new Tally(listLines(text).map(keepLetters));
  const [had, has] = [tally(before), tally(after)];
  return lines.filter((line) => {
    const letters = keepLetters(line);
    return has.count(letters) < had.count(letters);
  });
}

/** A line is the agent's if the call was foreseen to remove or add it. */
function judgeByExpectation(before: string, expected: string): Judge {
  const [old, next] = [listTrimmed(before), listTrimmed(expected)];
  const differences = listDifferences(old, next);
  const removals = new Tally(differences.flatMap(({ a, aEnd }) => old.slice(a, aEnd)));
  const additions = new Tally(differences.flatMap(({ b, bEnd }) => next.slice(b, bEnd)));
  return (removed, added) => ({
    removed: removed.map((line) => removals.take(line.trim())),
    added: added.map((line) => additions.take(line.trim())),
  });
}

/** A line is a formatter's if it has no letters, or if the other side of the difference has the same letters. */
const judgeByLetters: Judge = (removed, added) => {
  const isRewrapped = keepLetters(removed.join('')) === keepLetters(added.join(''));
  const findAmong = (lines: string[], others: string[]): boolean[] => {
    const tally = new Tally(others.map(keepLetters));
    return lines.map(keepLetters).map((letters) => isRewrapped || !letters || tally.take(letters));
  };
  return { removed: findAmong(removed, added), added: findAmong(added, removed) };
};

/**
 * A tool such as `sed` may reword or remove any line, but takes new words only from its command. So where more
 * lines were added than removed, the last ones with a word from neither the note nor the command are the user's.
 */
function judgeByWords(note: string, input: string): Judge {
  // An escape such as `\n` would otherwise join its letter to the word after it.
  const unescaped = input.replace(/\\+[nt]|\\+/g, ' ');
  const known = new Set(listWords(`${note}\n${input}\n${unescaped}`));
  return (removed, added) => {
    let surplus = added.length - removed.length;
    const isOwn = (line: string): boolean =>
      listWords(line).every((word) => known.has(word)) || surplus-- <= 0;
    return { removed: removed.map(() => true), added: added.toReversed().map(isOwn).reverse() };
  };
}

/** Takes the agent's doing back out of `after`, which gives `base`. `foreign` has the lines that somebody else added. */
function takeOwnOut(
  before: string,
  after: string,
  judges: Judge[],
): { base: string; foreign: string[] } {
  const [old, next] = [splitLines(before), splitLines(after)];
  const trim = (lines: string[]): string[] => lines.map((line) => line.trimEnd());
  const pieces: string[][] = [];
  const foreign: string[] = [];
  let isAllOwn = true;
  let done = 0;
  for (const { a, aEnd, b, bEnd } of listDifferences(trim(old), trim(next))) {
    const [removed, added] = [old.slice(a, aEnd), next.slice(b, bEnd)];
    const verdicts = judges.map((judge) => judge(removed, added));
    const restored = removed.filter((_, index) => verdicts.some((each) => each.removed[index]));
    const others = added.filter((_, index) => !verdicts.some((each) => each.added[index]));
    pieces.push(next.slice(done, b), restored, others);
    for (const line of others) foreign.push(line);
    isAllOwn &&= others.length === 0 && restored.length === removed.length;
    done = bEnd;
  }
  // The comparison ignores the ends of lines, which a maker may have changed too. Only a maker has further judges.
  if (isAllOwn && judges.length > 1) return { base: before, foreign };
  return {
    base: joinLines([...pieces.flat(), ...next.slice(done)], findLineBreak(after)),
    foreign,
  };
}

/** A line that ended its text may have no break, and needs one if another line now follows it. */
const joinLines = (lines: string[], lineBreak: string): string =>
  lines
    .map((line, index) =>
      index === lines.length - 1 || /[\r\n]/.test(line.slice(-1)) ? line : line + lineBreak,
    )
    .join('');
