// The parts of a note's outline.

/** A line's place in a note. `start`, `end` and `contentStart` are offsets into its text. */
export interface LineSpan {
  line: number;
  start: number;
  end: number;
}

export interface ItemSpan extends LineSpan {
  /** The offset just after the marker and its spaces. */
  contentStart: number;
  /** The end of the item's own text, which may run on for more lines before any sub-item. */
  blockEnd: number;
}

export interface ListItem extends ItemSpan {
  parent: ListItem | undefined;
  /** Outliners write headings as bullets: `- ## Tasks`. */
  isHeading: boolean;
}

export interface Heading extends LineSpan {
  level: number;
  text: string;
  /** The list item that the heading is written in, if any. */
  bullet: ListItem | undefined;
}

export interface CodeBlock {
  /** The line number of the opening fence. */
  line: number;
  /** What follows the opening fence, starting with the language. */
  info: string;
  /** The block's lines, each from the column where its quote marks and indentation end. */
  rows: { text: string; column: number }[];
}

export interface Outline {
  items: ListItem[];
  headings: Heading[];
  codeBlocks: CodeBlock[];
  /** The lines that are code because of their indent. */
  indentedCode: number[];
  /** The first lines of the lists that are indented as far as code, and would be code after a blank line. */
  indentedLists: number[];
  /** A code block or comment that is never closed, and so hides the rest of the note. */
  unclosed?: Unclosed;
}

export interface Unclosed extends Omit<LineSpan, 'start'> {
  opener: string;
}

/** Builds the function that finds the span at an offset. It must be asked about offsets in rising order. */
export function buildSpanFinder<Span extends { start: number; end: number }>(
  spans: Span[],
): (offset: number) => Span | undefined {
  let index = 0;
  return (offset) => {
    while ((spans[index]?.end ?? Infinity) <= offset) index++;
    const span = spans[index];
    return span && span.start <= offset ? span : undefined;
  };
}
