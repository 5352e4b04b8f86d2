// This file pairs the lines of two texts as the patience diff does: first the lines that each text has
// once, and then their neighbours.

/** The limit keeps the time near linear, whatever the texts. Lines that it leaves unpaired count as changed. */
const MOST_LEVELS = 16;

/** The ranges run from `a` up to `aEnd` in the first list, and from `b` up to `bEnd` in the second. */
export interface RangePair {
  a: number;
  aEnd: number;
  b: number;
  bEnd: number;
}

type Pair = [a: number, b: number];

/** Gives each line of the second list its index in the first, or -1. The indices rise. */
export function align(first: readonly string[], second: readonly string[]): number[] {
  const partners = second.map(() => -1);
  const extendDown = (part: RangePair): void => {
    while (part.a < part.aEnd && part.b < part.bEnd && first[part.a] === second[part.b])
      partners[part.b++] = part.a++;
  };
  const extendUp = (part: RangePair): void => {
    while (part.a < part.aEnd && part.b < part.bEnd) {
      if (first[part.aEnd - 1] !== second[part.bEnd - 1]) return;
      partners[--part.bEnd] = --part.aEnd;
    }
  };
  const pairUp = (part: RangePair, level: number): void => {
    if (part.a === part.aEnd || part.b === part.bEnd || level > MOST_LEVELS) return;
    let pairs = listPairs(first, second, part, true);
    if (pairs.length === 0) {
      extendDown(part);
      extendUp(part);
      pairs = listPairs(first, second, part, false);
    }
    if (pairs.length === 0) return;
    const anchors = keepRising(pairs);
    let { a, b } = part;
    for (const [index, [aEnd, bEnd]] of [...anchors, [part.aEnd, part.bEnd] as Pair].entries()) {
      const gap = { a, aEnd, b, bEnd };
      // A gap grows from its anchors only, since the second list may be an excerpt of the first.
      if (index > 0) extendDown(gap);
      if (index < anchors.length) {
        extendUp(gap);
        partners[bEnd] = aEnd;
      }
      pairUp(gap, level + 1);
      [a, b] = [aEnd + 1, bEnd + 1];
    }
  };
  pairUp({ a: 0, aEnd: first.length, b: 0, bEnd: second.length }, 0);
  return partners;
}

/** Lists the ranges in which two lists differ, in order. */
export function listDifferences(first: readonly string[], second: readonly string[]): RangePair[] {
  const differences: RangePair[] = [];
  let [a, b] = [0, 0];
  for (const [bEnd, aEnd] of [...align(first, second), first.length].entries()) {
    if (aEnd < 0) continue;
    if (a < aEnd || b < bEnd) differences.push({ a, aEnd, b, bEnd });
    [a, b] = [aEnd + 1, bEnd + 1];
  }
  return differences;
}

/** Pairs a line's first occurrence in one list with its first in the other, and so on. */
function listPairs(
  first: readonly string[],
  second: readonly string[],
  { a, aEnd, b, bEnd }: RangePair,
  isUniqueOnly: boolean,
): Pair[] {
  const lines = new Map<string | undefined, { indices: number[]; uses: number }>();
  for (let index = a; index < aEnd; index++) {
    const line = lines.get(first[index]);
    if (line) line.indices.push(index);
    else lines.set(first[index], { indices: [index], uses: 0 });
  }
  const pairs: Pair[] = [];
  for (let index = b; index < bEnd; index++) {
    const line = lines.get(second[index]);
    const partner = line?.indices[line.uses++];
    if (partner !== undefined) pairs.push([partner, index]);
  }
  return pairs.filter(([partner]) => {
    const line = lines.get(first[partner]);
    return !isUniqueOnly || (line?.indices.length === 1 && line.uses === 1);
  });
}

/** Keeps the longest run of pairs that are in the same order in both lists. */
function keepRising(pairs: Pair[]): Pair[] {
  interface Link {
    pair: Pair;
    previous: Link | undefined;
  }
  const tails: Link[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle]?.pair[0] ?? 0) < pair[0]) low = middle + 1;
      else high = middle;
    }
    tails[low] = { pair, previous: tails[low - 1] };
  }
  const run: Pair[] = [];
  for (let link = tails.at(-1); link; link = link.previous) run.push(link.pair);
  return run.reverse();
}
