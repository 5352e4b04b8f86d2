// This file finds where removed lines go back, in a note that may have been edited since.
import { findFrontMatter } from '../text/front-matter';
import { measureIndent, splitLines, type Landmark, type Lines } from '../tasks/lines';
import { headingName } from '../tasks/place';

/** A gap is the place that removed lines had. A receipt of release 0.2.0 has no `blanks` or `section`. */
export interface Gap {
  /**
   * The neighbours are the nearest lines that have text, and `blanks` counts the lines between each
   * and the gap.
   */
  above?: Landmark;
  below?: Landmark;
  blanks?: { above: number; below: number };
  /**
   * The heading above the gap, with the number of lines down from it, serves if both neighbours
   * have been edited.
   */
  section?: { name: string; depth: number };
  index: number;
}

const LIST_ITEM = /^[ \t]*(?:[-*+]|\d+[.)])\s/;

interface HeadedLines {
  /** The name is empty for what comes before the first heading. */
  name: string;
  /** A section runs from the line at `start` up to the one at `end`. */
  start: number;
  end: number;
}

/**
 * This class describes and finds the gaps between one note's lines. A gap's index is that of the
 * line after it.
 */
export class Gaps {
  private readonly sections: HeadedLines[];

  constructor(private readonly lines: Lines) {
    const starts = [
      { name: '', start: findFrontMatter(lines.note)?.lines ?? 0 },
      ...lines.outline.headings.map((each) => ({ name: headingName(each), start: each.line })),
    ];
    this.sections = starts.map((section, at) => {
      const next = starts[at + 1];
      return { ...section, end: next ? next.start - 1 : lines.length };
    });
  }

  describe(index: number): Gap {
    const blanks = { above: this.countBlanks(index - 1, -1), below: this.countBlanks(index, 1) };
    const section = this.sectionAt(index);
    return {
      above: this.lines.landmarkAt(index - 1 - blanks.above),
      below: this.lines.landmarkAt(index + blanks.below),
      blanks,
      section: section && { name: section.name, depth: index - section.start },
      index,
    };
  }

  /** Finds where the `removed` text goes: beside a neighbour, and under its own heading if that is still there. */
  find(gap: Gap, removed: string): number {
    const beside = this.listBesideNeighbours(gap, removed);
    const { section } = gap;
    const isAtHome = (index: number): boolean => this.sectionAt(index)?.name === section?.name;
    const home = this.sections.find(({ name }) => name === section?.name);
    const index =
      beside.find(isAtHome) ??
      // Lines that were under no heading follow their neighbours, even under one that has been added.
      (section?.name ? undefined : beside[0]) ??
      (home && section && Math.min(home.start + section.depth, home.end)) ??
      beside[0] ??
      Math.min(gap.index, this.lines.length);
    const place = beside.includes(index) ? index : this.skipSubItems(index, removed);
    const isAsItWas = !gap.blanks?.below && this.lines.textAt(place) === gap.below?.text;
    return isAsItWas || !LIST_ITEM.test(removed) ? place : this.skipProse(place);
  }

  /** The line above comes first, since it may be the parent of what was removed. */
  private listBesideNeighbours(gap: Gap, removed: string): number[] {
    const { blanks = { above: 0, below: 0 } } = gap;
    const [above, below] = [gap.above, gap.below].map((mark) => mark && this.lines.find(mark));
    const found: number[] = [];
    if (above !== undefined) {
      const index = this.skipSubItems(above + 1, removed, below);
      found.push(index + Math.min(blanks.above, this.countBlanks(index, 1)));
    }
    if (below !== undefined)
      found.push(below - Math.min(blanks.below, this.countBlanks(below - 1, -1)));
    // A blank line is a poor landmark, since any other looks the same.
    return gap.above?.text.trim() ? found : found.toReversed();
  }

  /** Skips another item's sub-items, up to `limit`, since they must not become those of the line that returns. */
  private skipSubItems(from: number, removed: string, limit = Infinity): number {
    const indent = measureIndent(splitLines(removed).find((line) => line.trim()));
    if (indent < 0) return from;
    for (let index = from; ;) {
      const next = index + this.countBlanks(index, 1);
      if (next === limit || measureIndent(this.lines.textAt(next)) <= indent) return index;
      index = next + 1;
    }
  }

  /** An item would split a paragraph or a table, and the lines just below it would be read as its own. */
  private skipProse(from: number): number {
    const isProse = (text = ''): boolean => /^[\p{L}\p{N}|]/u.test(text) && !LIST_ITEM.test(text);
    let index = from;
    while (isProse(this.lines.textAt(index))) index++;
    return index;
  }

  private sectionAt(index: number): HeadedLines | undefined {
    return this.sections.findLast(({ start }) => start <= index);
  }

  private countBlanks(from: number, direction: 1 | -1): number {
    let count = 0;
    while (this.lines.textAt(from + count * direction)?.trim() === '') count++;
    return count;
  }
}
