/** A splice replaces the characters from `start` to `end`. A list of splices is in order, and none overlap. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export const inOrder = <T extends Splice>(splices: T[]): T[] =>
  splices.toSorted((a, b) => a.start - b.start || a.end - b.end);

export function applySplices(text: string, splices: Splice[]): string {
  let result = '';
  let copied = 0;
  for (const splice of splices) {
    result += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return result + text.slice(copied);
}

export const shiftSplices = (splices: Splice[], by: number): Splice[] =>
  splices.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));

export const replaceAll = (before: string, after: string): Splice[] =>
  before === after ? [] : [{ start: 0, end: before.length, text: after }];

/**
 * Builds the function that says where a line's start is after the splices, or undefined if the
 * line is gone. It must be asked about offsets in rising order.
 */
export function offsetMapper(splices: Splice[]): (offset: number) => number | undefined {
  let index = 0;
  let shift = 0;
  return (offset) => {
    for (let splice; (splice = splices[index]); index++) {
      if (offset < splice.start) break;
      if (offset < splice.end)
        return offset === splice.start && splice.text !== '' ? offset + shift : undefined;
      shift += splice.text.length - (splice.end - splice.start);
    }
    return offset + shift;
  };
}

/** Returns the splices that do what `first` and then `second` do. `between` is the text after `first`. */
export function composeSplices(first: Splice[], between: string, second: Splice[]): Splice[] {
  let shift = 0;
  // Both lists become stretches of `between`, each with how much longer it is there than in the
  // original text.
  const made = first.map(({ start, end, text }) => {
    const growth = text.length - (end - start);
    shift += growth;
    return { start: start + shift - growth, end: end + shift, growth, later: [] as Splice[] };
  });
  const toMake = second.map((splice) => ({ ...splice, growth: 0, later: [splice] }));

  const runs: typeof made = [];
  for (const { start, end, growth, later } of [...made, ...toMake].sort(
    (a, b) => a.start - b.start,
  )) {
    const run = runs.at(-1);
    if (run && start <= run.end) {
      run.end = Math.max(run.end, end);
      run.growth += growth;
      run.later.push(...later);
    } else runs.push({ start, end, growth, later });
  }

  shift = 0;
  return runs.map(({ start, end, growth, later }) => {
    shift += growth;
    return {
      start: start - shift + growth,
      end: end - shift,
      text: applySplices(between.slice(start, end), shiftSplices(later, -start)),
    };
  });
}
