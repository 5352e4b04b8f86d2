import { lineBreakOf } from './cursor';

/** What may be a checkbox, or may open a block that hides one. */
const MARK = /\s\[(?!\[)|```|~~~|%%|<!--|<pre/g;

/**
 * Finds the prose that a search for checkboxes can pass over. An unindented line after an empty one
 * ends every list and quote, so a scan can stop at one such line and go on at another.
 *
 * Asked in rising order about lines that follow a blank one, the result says where to go on.
 */
export function skimmer(text: string): (start: number) => number {
  const emptyLine = lineBreakOf(text).repeat(2);
  const isUnindented = (at: number): boolean => /\S/.test(text.charAt(at));
  let mark = -1;
  return (start) => {
    if (start <= mark || !isUnindented(start)) return start;
    MARK.lastIndex = start;
    mark = MARK.exec(text)?.index ?? Infinity;
    if (mark === Infinity) return text.length;
    for (let at = mark; (at = text.lastIndexOf(emptyLine, at - 1)) > start;) {
      const next = at + emptyLine.length;
      if (next <= mark && isUnindented(next)) return next;
    }
    return start;
  };
}
