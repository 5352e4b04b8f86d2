import { unescapeText } from '../text/escape';
import { splitLines } from '../tasks/lines';
import { scanOutline } from '../outline/outline';
import { findStretches, buildHeadingReader } from '../tasks/sections';
import { startsWithCheckbox } from '../styles/checkbox';
import type { Syntax } from '../fields/syntax';

/**
 * Returns the bullets under a daily note's Work Log, each on one line. A checkbox there is a task,
 * and is left out.
 */
export function workLogIn(text: string, syntax: Syntax): string[] {
  const { headings, items } = scanOutline(text);
  const stretches = findStretches(headings, text, buildHeadingReader(syntax)).filter(
    ({ section }) => section === 'workLog',
  );
  let next = 0;
  return items.flatMap(({ start, contentStart, blockEnd, isHeading }) => {
    while ((stretches[next]?.end ?? Infinity) <= start) next++;
    if (isHeading || (stretches[next]?.start ?? Infinity) > start) return [];
    const block = text.slice(contentStart, blockEnd).trim();
    if (block === '' || startsWithCheckbox(block)) return [];
    const lines = splitLines(block).map((line) => unescapeText(line.trim()));
    return lines.join(' ').replace(/\s+/g, ' ');
  });
}
