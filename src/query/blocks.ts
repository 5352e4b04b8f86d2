import { ignoreFailure } from '../core/failures';
import { findFrontMatter } from '../markdown/text/front-matter';
import { parseMapping } from '../markdown/text/yaml';
import { scanOutline } from '../markdown/outline/outline';
import { findLanguage, mayHoldBlock, type LanguageName } from './fences';
import type { Span } from './records/error';

export interface QueryBlock {
  language: LanguageName;
  /** The block's opening fence is on this line, counted from 1. */
  line: number;
  /** This is the nearest heading above the block. */
  heading: string | undefined;
  /** The text has the block's lines, without the quote marks and indentation before them. */
  text: string;
  /** Each of those lines begins at its column of the note. */
  columns: number[];
}

/** Finds a note's query blocks, in quotes, callouts and lists too, but not in comments or other code. */
export function findBlocks(note: string): QueryBlock[] {
  if (!mayHoldBlock(note)) return [];
  const { codeBlocks, headings } = scanOutline(note.replace(/^\ufeff/, ''));
  let next = 0;
  return codeBlocks.flatMap(({ line, info, rows }) => {
    const language = findLanguage(info);
    if (!language) return [];
    while ((headings[next]?.line ?? Infinity) < line) next++;
    return {
      language,
      line,
      heading: headings[next - 1]?.text,
      text: rows.map(({ text }) => text).join('\n'),
      columns: rows.map(({ column }) => column),
    };
  });
}

/** Places a block's error in its note. An error that is not in the block's own text goes on its fence. */
export function spanInNote(block: QueryBlock, { line, start, end }: Span): Span {
  const column = block.columns[line - 1] ?? 0;
  return { line: block.line + line, start: column + start, end: column + end };
}

/** Reads a note's properties. Front matter that does not parse counts as none, as it does in Obsidian. */
export function propertiesIn(note: string): Record<string, unknown> {
  const frontMatter = findFrontMatter(note.replace(/^\ufeff/, ''));
  return ignoreFailure(() => frontMatter && parseMapping(frontMatter.yaml)) ?? {};
}
