// This file shares a client's room for context among the sections of a briefing.
import type { BriefingLine, BriefingPart, BriefingSection } from './sections';

/** Each section keeps room for the line that says how much of it was cut. */
const REST_ROOM = 80;

/** Gives the size of a text in the unit of the client's limit. */
type Measure = (text: string) => number;

const describeCut = (cut: number): string | undefined =>
  cut > 0 ? `and ${cut} more, which there is no room for: this list is not whole` : undefined;

const measureLines = (lines: BriefingLine[], measure: Measure): number =>
  lines.reduce((sum, { text }) => sum + measure(text) + '- \n'.length, 0);

const measureTitles = (sections: BriefingSection[], measure: Measure): number =>
  sections.reduce((sum, { title }) => sum + measure(title) + 1 + REST_ROOM, 0);

/** Returns the lines to print. A plain text is always printed, and the sections share the room that is left. */
export function fit(parts: BriefingPart[], limit: number, measure: Measure): BriefingLine[] {
  const texts = parts.filter((part) => typeof part === 'string');
  const room = texts.reduce((left, text) => left - measure(text) - 1, limit);
  const sections = chooseSections(parts, room, measure);
  const fitting = shareRoom(sections, room - measureTitles(sections, measure), measure);
  return parts.flatMap((part) => {
    if (typeof part === 'string') return { text: part };
    const lines = fitting.get(part);
    return lines ? printSection(part, lines) : [];
  });
}

/** Leaves out empty sections, and optional ones from the last on while the titles would take over a third of the room. */
function chooseSections(parts: BriefingPart[], room: number, measure: Measure): BriefingSection[] {
  const sections = parts
    .filter((part) => typeof part !== 'string')
    .filter(({ lines }) => lines.length > 0);
  for (const section of sections.toReversed())
    if (section.isOptional && measureTitles(sections, measure) > room / 3)
      sections.splice(sections.indexOf(section), 1);
  return sections;
}

/** Finds the lines of each section that fit. A section that needs less than its share leaves the rest to the longer ones. */
function shareRoom(
  sections: BriefingSection[],
  room: number,
  measure: Measure,
): Map<BriefingSection, BriefingLine[]> {
  const neediestLast = sections
    .map((section) => ({ section, need: measureLines(section.lines, measure) / section.weight }))
    .sort((a, b) => a.need - b.need);
  const fitting = new Map<BriefingSection, BriefingLine[]>();
  let roomLeft = room;
  let weightLeft = sections.reduce((sum, { weight }) => sum + weight, 0);
  for (const { section } of neediestLast) {
    let share = (roomLeft * section.weight) / weightLeft;
    const cutAt = section.lines.findIndex((line) => (share -= measureLines([line], measure)) < 0);
    const lines = cutAt < 0 ? section.lines : section.lines.slice(0, cutAt);
    fitting.set(section, lines);
    roomLeft -= measureLines(lines, measure);
    weightLeft -= section.weight;
  }
  return fitting;
}

function printSection(section: BriefingSection, fitting: BriefingLine[]): BriefingLine[] {
  const rest = (section.rest ?? describeCut)(section.lines.length - fitting.length);
  const items = rest === undefined ? fitting : [...fitting, { text: rest }];
  return [{ text: section.title }, ...items.map((line) => ({ ...line, text: `- ${line.text}` }))];
}
