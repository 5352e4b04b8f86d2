import { linesUnder, type Heading, type ListItem } from '../outline/outline';
import type { Section, Syntax } from '../fields/syntax';

/** A stretch is a part of a daily note that belongs to one of its sections, under the heading that names it. */
export interface Stretch {
  section: Section;
  heading: Heading;
  start: number;
  end: number;
}

/**
 * A section runs to the next heading of its own level or above. A section that is nested in
 * another, as Captures would be under a `# Tasks` title, interrupts the outer one.
 */
export function findStretches(
  headings: Heading[],
  text: string,
  readSection: HeadingReader,
): Stretch[] {
  const stretches: Stretch[] = [];
  const open: { section: Section; heading: Heading; end: number }[] = [];
  for (const heading of headings) {
    const before = open.at(-1);
    while ((open.at(-1)?.heading.level ?? 0) >= heading.level) open.pop();
    const section = readSection(heading.text);
    if (section) open.push({ section, heading, end: endOfBullet(text, heading) });
    const now = open.at(-1);
    if (now === before) continue;
    const last = stretches.at(-1);
    if (before && last) last.end = Math.min(last.end, heading.start);
    if (now) stretches.push({ ...now, start: heading.end });
  }
  return stretches;
}

/** A heading that is an outliner's bullet holds only the bullets nested in it, if it has any. */
export function endOfBullet(text: string, { bullet }: Heading): number {
  const own = bullet ? linesUnder(text, bullet).length : 0;
  return bullet && own > 0 ? bullet.end + own : text.length;
}

/** Says whether an item is directly under its heading, be that a line of its own or an outliner's bullet. */
export const isTopLevel = (item: ListItem): boolean =>
  !item.isHeading && (!item.parent || item.parent.isHeading);

export type HeadingReader = (heading: string) => Section | undefined;

/** Builds the function that says which section a heading opens. */
export function buildHeadingReader({ sections }: Syntax): HeadingReader {
  const names = Object.entries(sections).flatMap(([section, each]) =>
    each.map((name) => [name, section as Section] as const),
  );
  const asWritten = new Map(names);
  const bare = new Map(names.map(([name, section]) => [bareName(name), section]));
  return (heading) => asWritten.get(heading) ?? bare.get(bareName(heading));
}

/** Headings are compared without case, HTML, emoji and punctuation, unless that is all there is to them. */
export const bareName = (heading: string): string =>
  heading
    .normalize()
    .toLowerCase()
    .replace(/<[^<>]*>/g, '')
    .replace(/[^\p{L}\p{N}]/gu, '') || heading;
