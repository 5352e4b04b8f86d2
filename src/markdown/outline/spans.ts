// These are the parts of a note's outline.

/** `line` counts from 1, and `start` and `end` are offsets into the note's text. */
export interface LineSpan {
  line: number;
  start: number;
  end: number;
}

export interface ItemSpan extends LineSpan {
  /** The content starts just after the marker and its spaces. */
  contentStart: number;
  /** The block is the item's own text, which may run on for more lines before any sub-item. */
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
  /** The heading is written in this list item, if in any. */
  bullet: ListItem | undefined;
}

export interface CodeBlock {
  /** The opening fence is on this line. */
  line: number;
  /** The info follows the opening fence, and starts with the language. */
  info: string;
  /** Each row is a line of the block, from the column where its quote marks and indentation end. */
  rows: { text: string; column: number }[];
}

export interface Outline {
  items: ListItem[];
  headings: Heading[];
  codeBlocks: CodeBlock[];
  /** These lines are code because of their indent. */
  indentedCode: number[];
  /** Each of these lines starts a list that is indented as far as code, and would be code after a blank line. */
  indentedLists: number[];
  /** This code block or comment is never closed, and so hides the rest of the note. */
  unclosed?: Unclosed;
}

export interface Unclosed extends Omit<LineSpan, 'start'> {
  opener: string;
}

/** Lists the numbers of the lines that are code, between fences or by their indent. */
export const listCodeLines = ({ codeBlocks, indentedCode }: Outline): Set<number> =>
  new Set([
    ...codeBlocks.flatMap(({ line, rows }) => rows.map((_, row) => line + 1 + row)),
    ...indentedCode,
  ]);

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
