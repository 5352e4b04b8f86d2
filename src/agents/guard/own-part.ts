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

/** A judge is given the lines of one stretch, and says which of the removed and of the added are the agent's doing. */
type Judge = (removed: string[], added: string[]) => [removed: boolean[], added: boolean[]];

const toKeys = (text = ''): string[] => splitLines(text).map((line) => line.trim());
const sortKeys = (text?: string): string => toKeys(text).filter(Boolean).sort().join('\n');
const listWords = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];
/** A formatter may renumber a list, so numbers count only where they do not start a line. */
const keepLetters = (text = ''): string =>
  text.replace(/^[ \t]*\d+[.)]/gm, '').replace(/\[([^\s\]])\]|[^\p{L}\p{N}]/gu, '$1');

/** `said` is the call's own input. `isAsInGit` says whether the note is as its repository has it. */
export function findOwnPart(
  { before, expected, makers }: Forecast,
  after: string | undefined,
  said: string,
  isAsInGit: () => boolean,
): OwnPart {
  const [all, none] = [
    { base: before, doubted: [] },
    { base: after, doubted: [] },
  ];
  if (after === before) return none;
  if (after === expected) return all;
  if (makers.includes('git') && (makers.includes('program') || isAsInGit()))
    return { ...all, isByGit: true };
  if (makers.includes('replacer')) return all;
  if (before === undefined || after === undefined) {
    const isMeant = after !== undefined && expected !== undefined;
    return isMeant || makers.includes('program') ? all : none;
  }
  if (expected !== before && sortKeys(after) === sortKeys(expected)) return all;
  if (makers.includes('formatter') && keepLetters(after) === keepLetters(expected)) return all;

  const judges = [judgeByExpectation(before, expected ?? before)];
  if (makers.includes('formatter')) judges.push(judgeByLetters);
  if (makers.includes('editor') || makers.includes('program'))
    judges.push(judgeByWords(`${before}\n${said}\n${said.replace(/\\+[nt]|\\+/g, ' ')}`));
  const { base, foreign } = takeOwnOut(before, after, judges);
  return makers.includes('program') ? { base: before, doubted: foreign } : { base, doubted: [] };
}

/** Lists those of a text's lines whose words a new text does not keep, however it is formatted. */
export function listUnkept(lines: string[], before = '', after = ''): string[] {
  if (keepLetters(before) === keepLetters(after)) return [];
  const tally = (text: string): Tally => new Tally(listLines(text).map(keepLetters));
  const [had, has] = [tally(before), tally(after)];
  return lines.filter((line) => {
    const letters = keepLetters(line);
    return has.count(letters) < had.count(letters);
  });
}

function judgeByExpectation(before: string, expected: string): Judge {
  const [old, next] = [toKeys(before), toKeys(expected)];
  const stretches = listDifferences(old, next);
  const removals = new Tally(stretches.flatMap(({ a, aEnd }) => old.slice(a, aEnd)));
  const additions = new Tally(stretches.flatMap(({ b, bEnd }) => next.slice(b, bEnd)));
  return (removed, added) => [
    removed.map((line) => removals.take(line.trim())),
    added.map((line) => additions.take(line.trim())),
  ];
}

const judgeByLetters: Judge = (removed, added) => {
  const isWholly = keepLetters(removed.join('')) === keepLetters(added.join(''));
  const findAmong = (lines: string[], others: string[]): boolean[] => {
    const tally = new Tally(others.map(keepLetters));
    return lines.map(keepLetters).map((letters) => isWholly || !letters || tally.take(letters));
  };
  return [findAmong(removed, added), findAmong(added, removed)];
};

/** A further line is the user's if it has a word from neither the note nor the command. */
function judgeByWords(sources: string): Judge {
  const known = new Set(listWords(sources));
  return (removed, added) => {
    let surplus = added.length - removed.length;
    const isOwn = (line: string): boolean =>
      listWords(line).every((word) => known.has(word)) || surplus-- <= 0;
    return [removed.map(() => true), added.toReversed().map(isOwn).reverse()];
  };
}

function takeOwnOut(
  before: string,
  after: string,
  judges: Judge[],
): { base: string; foreign: string[] } {
  const [old, next] = [splitLines(before), splitLines(after)];
  const trim = (lines: string[]): string[] => lines.map((line) => line.trimEnd());
  const pieces: string[][] = [];
  const [foreign, lost]: [string[], string[]] = [[], []];
  let done = 0;
  for (const { a, aEnd, b, bEnd } of listDifferences(trim(old), trim(next))) {
    const [removed, added] = [old.slice(a, aEnd), next.slice(b, bEnd)];
    const verdicts = judges.map((judge) => judge(removed, added));
    const isOwn = (side: 0 | 1, index: number): boolean => verdicts.some((by) => by[side][index]);
    const others = added.filter((_, index) => !isOwn(1, index));
    pieces.push(
      next.slice(done, b),
      removed.filter((_, index) => isOwn(0, index)),
      others,
    );
    for (const line of others) foreign.push(line);
    for (const [index, line] of removed.entries()) if (!isOwn(0, index)) lost.push(line);
    done = bEnd;
  }
  if (judges.length > 1 && foreign.length + lost.length === 0) return { base: before, foreign };
  const lines = [...pieces.flat(), ...next.slice(done)];
  const lineBreak = findLineBreak(after);
  const ended = lines.map((line, index) =>
    index === lines.length - 1 || /[\r\n]/.test(line.slice(-1)) ? line : line + lineBreak,
  );
  return { base: ended.join(''), foreign };
}
