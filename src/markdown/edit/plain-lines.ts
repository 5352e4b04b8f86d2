import { oneLine } from '../../core/text';
import type { Syntax } from '../fields/syntax';
import { nestUnderFirst, typedLines } from '../outline/nested-text';
import { escapeCommentMarks } from '../text/escape';
import { asPlainBullet } from './additions';

const BULLET = /^[-*+] +(?=\S)/;
const NESTED_ITEM = /^([ >]*(?:(?:[-*+]|\d{1,9}[.)]) [ >]*)+)(.*)/;

/**
 * Turns typed notes into lines of which none is a task, a heading or the start of a comment. Each
 * typed bullet stays one. The text before the first is a bullet too, unless it is to be a paragraph.
 */
export function toPlainLines(text: string, syntax: Syntax, isAllBullets: boolean): string[] {
  const parts: string[][] = [];
  for (const line of typedLines(text))
    if (parts.length === 0 || BULLET.test(line)) parts.push([line.trimStart()]);
    else parts.at(-1)?.push(line);

  const escapeItem = (line: string): string =>
    line.replace(
      NESTED_ITEM,
      (_, lead: string, words: string) => lead + asPlainBullet(words, syntax),
    );
  return parts.flatMap(([typed = '', ...others]) => {
    const first = asPlainBullet(escapeCommentMarks(oneLine(typed.replace(BULLET, ''))), syntax);
    const nested = nestUnderFirst([typed.replace(BULLET, '- '), ...others]).map(escapeItem);
    return isAllBullets || BULLET.test(typed)
      ? [`- ${first}`, ...nested]
      : [first, ...nested.map((line) => line.slice(2))];
  });
}
