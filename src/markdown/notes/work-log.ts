import { buildSpanFinder } from '../outline/spans';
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
  const stretchAt = buildSpanFinder(findStretches(headings, text, buildHeadingReader(syntax)));
  return items.flatMap(({ start, contentStart, blockEnd, isHeading }) => {
    if (isHeading || stretchAt(start)?.section !== 'workLog') return [];
    const block = text.slice(contentStart, blockEnd).trim();
    if (block === '' || startsWithCheckbox(block)) return [];
    const lines = splitLines(block).map((line) => unescapeText(line.trim()));
    return lines.join(' ').replace(/\s+/g, ' ');
  });
}
