// These functions keep right-to-left text from reordering what is shown beside it. They are for
// people's eyes only: JSON, notes and whatever else a program reads stay exact.

/** This matches the blocks that Unicode keeps for right-to-left scripts, and the right-to-left mark. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** This matches embeddings and overrides, and then isolates. Each of them lasts until it is closed. */
const CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const OPEN_ISOLATE = '\u2068';
const CLOSE_ISOLATE = '\u2069';
/** This matches a text that is isolated already, or else one in quotes. Hebrew also has `"` inside words. */
const QUOTED = /\u2068[^\u2068\u2069]*\u2069|(?<=“)[^“”]+(?=”)|(?<=(?<!\S)")[^"]+(?=")/g;

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** Drops the controls that could reach past a text's end: all but isolates that it opens and closes. */
export function contain(text: string): string {
  const opened: number[] = [];
  const paired = new Set<number | undefined>();
  for (const { 0: control, index } of text.matchAll(CONTROLS)) {
    if (control === CLOSE_ISOLATE) {
      if (opened.length > 0) paired.add(opened.pop()).add(index);
    } else if (control >= '\u2066') opened.push(index);
  }
  return text.replace(CONTROLS, (control, index: number) => (paired.has(index) ? control : ''));
}

/**
 * Makes a title or a name keep its own direction beside other text. Shorten the text first, or the
 * closing mark is lost.
 */
export function isolate(text: string): string {
  const contained = contain(text);
  // A paragraph's end would close the isolate early.
  return hasRightToLeft(contained)
    ? OPEN_ISOLATE + contained.replace(/[\r\n\x85\u2029]+/g, ' ') + CLOSE_ISOLATE
    : contained;
}

/** Isolates the titles that a sentence quotes. Sentences are made without that, since programs read them too. */
export const isolateQuoted = (sentence: string): string =>
  contain(sentence).replace(QUOTED, (part) =>
    part.startsWith(OPEN_ISOLATE) && part.endsWith(CLOSE_ISOLATE) ? part : isolate(part),
  );
