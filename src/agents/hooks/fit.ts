// This file shares a client's room for context among the sections of a briefing.
import type { BriefingLine, BriefingPart, BriefingSection } from './sections';

/** Each section keeps room for the line that says how much of it was cut. */
const REST_ROOM = 80;

const withoutRoom = (cut: number): string | undefined =>
  cut > 0 ? `and ${cut} more, which there is no room for: this list is not whole` : undefined;

/** Each section that fits its share is shown whole, and what it leaves goes to the longer ones. */
export function fit(
  parts: BriefingPart[],
  room: number,
  measure: (text: string) => number,
): BriefingLine[] {
  const measureAll = (lines: BriefingLine[]): number =>
    lines.reduce((sum, { text }) => sum + measure(text) + '- \n'.length, 0);
  const measureTitles = (some: BriefingSection[]): number =>
    some.reduce((sum, { title }) => sum + measure(title) + 1 + REST_ROOM, 0);
  const sections = parts.flatMap((part) =>
    typeof part === 'string' || part.lines.length === 0 ? [] : part,
  );
  for (const part of parts) if (typeof part === 'string') room -= measure(part) + 1;
  for (const section of sections.toReversed())
    if (section.isOptional && measureTitles(sections) > room / 3)
      sections.splice(sections.indexOf(section), 1);
  room -= measureTitles(sections);
  let weights = sections.reduce((sum, { weight }) => sum + weight, 0);
  const shown = new Map<BriefingSection, BriefingLine[]>();
  const neediestLast = sections
    .map((section) => ({ section, need: measureAll(section.lines) / section.weight }))
    .sort((a, b) => a.need - b.need);
  for (const { section } of neediestLast) {
    let share = (room * section.weight) / weights;
    const cutAt = section.lines.findIndex((line) => (share -= measureAll([line])) < 0);
    const lines = cutAt < 0 ? section.lines : section.lines.slice(0, cutAt);
    const rest = (section.rest ?? withoutRoom)(section.lines.length - lines.length);
    const items = rest === undefined ? lines : [...lines, { text: rest }];
    shown.set(section, [
      { text: section.title },
      ...items.map((line) => ({ ...line, text: `- ${line.text}` })),
    ]);
    room -= measureAll(lines);
    weights -= section.weight;
  }
  return parts.flatMap((part) =>
    typeof part === 'string' ? { text: part } : (shown.get(part) ?? []),
  );
}
