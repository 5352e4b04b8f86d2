import { Refusal } from '../core/refusal';
import { Cursor, lineEnd, lineEndFinder, nextLineStart } from './cursor';
import { findFrontMatter } from './front-matter';

/** A line's place in a note. `start`, `end` and `contentStart` are offsets into its text. */
interface LineSpan {
  line: number;
  start: number;
  end: number;
}

export interface ItemSpan extends LineSpan {
  /** Just after the marker and its spaces. */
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
  /** The list item that it is written in. */
  bullet: ListItem | undefined;
}

/** Fenced code. */
export interface CodeBlock {
  /** Of its opening fence. */
  line: number;
  /** What follows that fence, starting with the language. */
  info: string;
  /** Its lines, each from the column where its quote marks and indentation end. */
  rows: { text: string; column: number }[];
}

export interface Outline {
  items: ListItem[];
  headings: Heading[];
  codeBlocks: CodeBlock[];
  /** The lines that are code because of their indent. */
  indentedCode: number[];
  /** A code block or comment that is never closed, and so hides the rest of the note. */
  unclosed?: Unclosed;
}

interface Unclosed extends Omit<LineSpan, 'start'> {
  opener: string;
}

/** An open quote, or an open list item whose content is indented by `width`. */
type Container = 'quote' | { item: ListItem; width: number; isEmpty: boolean };

/** Every line is matched against every open container, so this is what keeps a scan linear. */
const DEEPEST = 100;
/** Far more than anybody writes. A note that a program filled would take seconds and gigabytes. */
const MOST_ITEMS = 100_000;
const CODE_INDENT = 4;
const COMMENT_CLOSERS: Record<string, string> = { '%%': '%%', '<!--': '-->', '<pre': '</pre>' };

/**
 * Finds a note's list items and headings by CommonMark's block rules, skipping front matter, code
 * and comments. It builds no syntax tree, which is what makes it fast enough for every read.
 */
export function scanOutline(text: string): Outline {
  const scanner = new Scanner(text);
  const frontMatter = findFrontMatter(text);
  let line = frontMatter?.lines ?? 0;
  const endOf = lineEndFinder(text);
  for (let start = frontMatter?.end ?? 0; start < text.length;) {
    const end = endOf(start);
    scanner.scanLine(++line, start, end);
    start = nextLineStart(text, end);
  }
  return scanner.outline;
}

/** The lines nested under an item: its continuation lines and its sub-items. */
export function linesUnder(text: string, item: ItemSpan): string {
  const depthAt = (start: number, end: number): number => text.slice(start, end).search(/[^\s>]/);
  const depth = depthAt(item.start, item.end);
  let last = item.blockEnd;
  for (let end = last; end < text.length;) {
    const start = nextLineStart(text, end);
    end = lineEnd(text, start);
    const found = depthAt(start, end);
    if (found > depth) last = end;
    else if (found >= 0) break;
  }
  return text.slice(item.end, last);
}

class Scanner {
  private readonly items: ListItem[] = [];
  private readonly headings: Heading[] = [];
  private readonly codeBlocks: CodeBlock[] = [];
  private readonly indentedCode: number[] = [];
  private readonly containers: Container[] = [];
  private readonly cursor: Cursor;
  private line = 0;
  /** How many of the containers the current line continues. */
  private continued = 0;
  private wasBlank = false;
  private paragraph: LineSpan | undefined;
  private fence: Unclosed | undefined;
  private comment: Unclosed | undefined;

  constructor(private readonly text: string) {
    this.cursor = new Cursor(text);
  }

  get outline(): Outline {
    const { items, headings, codeBlocks, indentedCode } = this;
    return { items, headings, codeBlocks, indentedCode, unclosed: this.fence ?? this.comment };
  }

  scanLine(line: number, start: number, end: number): void {
    this.line = line;
    this.cursor.moveToLine(start, end);
    const { isBlank } = this.cursor;
    if (isBlank && this.wasBlank && !this.fence) return;
    this.wasBlank = isBlank;
    if (this.comment) {
      if (closesComment(this.cursor.rest, this.comment.opener)) this.comment = undefined;
      return;
    }
    this.continueContainers();
    if (this.continueFence()) return;

    while (!this.cursor.isBlank && this.cursor.indent < CODE_INDENT) {
      if (this.openLeaf()) return;
      if (!this.openQuote() && !this.openItem()) break;
    }
    if (this.cursor.isBlank) this.closeRest();
    else this.addText();
  }

  private get span(): LineSpan {
    return { line: this.line, start: this.cursor.start, end: this.cursor.end };
  }

  /** False for a lazy line, which may continue a paragraph but never has to. */
  private get isInParagraph(): boolean {
    return this.paragraph !== undefined && this.continued === this.containers.length;
  }

  private get innermostItem(): ListItem | undefined {
    for (let index = this.containers.length - 1; index >= 0; index--) {
      const container = this.containers[index];
      if (container !== 'quote') return container?.item;
    }
    return undefined;
  }

  private continueContainers(): void {
    const { cursor } = this;
    this.continued = 0;
    for (const container of this.containers) {
      if (container === 'quote') {
        if (cursor.indent >= CODE_INDENT || cursor.character !== '>') return;
        this.passQuoteMark();
      } else if (cursor.isBlank) {
        if (container.isEmpty) return;
      } else {
        if (cursor.indent < container.width) return;
        cursor.useIndent(container.width);
        container.isEmpty = false;
      }
      this.continued++;
    }
  }

  private continueFence(): boolean {
    const { cursor, fence } = this;
    if (!fence) return false;
    const isInside = this.continued === this.containers.length;
    const isCloser =
      cursor.indent < CODE_INDENT &&
      cursor.rest.startsWith(fence.opener) &&
      /^(?:`+|~+)\s*$/.test(cursor.rest);
    if (!isInside || isCloser) this.fence = undefined;
    else this.codeBlocks.at(-1)?.rows.push({ text: cursor.rest, column: cursor.at - cursor.start });
    return isInside;
  }

  /** Ends the paragraph, and the containers that this line does not continue. */
  private closeRest(): void {
    if (this.continued < this.containers.length) this.containers.length = this.continued;
    this.paragraph = undefined;
  }

  private passQuoteMark(): void {
    this.cursor.pass(1);
    if (this.cursor.indent > 0) this.cursor.useIndent(1);
  }

  private openQuote(): boolean {
    if (this.cursor.character !== '>' || this.continued >= DEEPEST) return false;
    this.closeRest();
    this.passQuoteMark();
    this.continued = this.containers.push('quote');
    return true;
  }

  private openItem(): boolean {
    const { cursor } = this;
    const marker = cursor.character > '9' ? 0 : cursor.lengthOf(LIST_MARKER);
    if (marker === 0 || this.continued >= DEEPEST) return false;
    if (this.isInParagraph && !interruptsParagraph(marker, cursor.rest)) return false;

    this.closeRest();
    const before = cursor.indent;
    cursor.pass(marker);
    const gap = cursor.isBlank || cursor.indent > CODE_INDENT ? 1 : cursor.indent;
    cursor.useIndent(gap);
    const { start, end, at, isBlank, indent } = cursor;
    const item: ListItem = {
      line: this.line,
      start,
      end,
      // Five spaces after a marker open indented code, which leaves the item no text of its own.
      contentStart: indent >= CODE_INDENT ? end : at,
      blockEnd: end,
      parent: this.innermostItem,
      isHeading: false,
    };
    if (this.items.push(item) > MOST_ITEMS) throw new Refusal('it has over 100,000 list items');
    const width = before + marker + gap;
    this.continued = this.containers.push({ item, width, isEmpty: isBlank });
    return true;
  }

  /** Headings, rules, fences and comments: the blocks that take the whole rest of their line. */
  private openLeaf(): boolean {
    switch (this.cursor.character) {
      case '#':
        return this.openHeading();
      case '=':
        return this.underline();
      case '-':
        return this.underline() || this.openRule();
      case '*':
      case '_':
        return this.openRule();
      case '`':
      case '~':
        return this.openFence();
      case '%':
      case '<':
        return this.openComment();
      default:
        return false;
    }
  }

  /** The list item that starts on this line, if one does. */
  private get bullet(): ListItem | undefined {
    const item = this.items[this.items.length - 1];
    return item?.line === this.line ? item : undefined;
  }

  private openHeading(): boolean {
    const { cursor, bullet, line } = this;
    const level = cursor.lengthOf(HASHES);
    if (level === 0) return false;
    this.closeRest();
    if (this.containers.includes('quote')) return true;
    if (bullet) bullet.isHeading = true;
    const text = this.text.slice(cursor.at + level, cursor.end).trim();
    this.headings.push({
      line,
      start: cursor.start,
      end: cursor.end,
      level,
      text: text.endsWith('#') ? text.replace(/\s#+$/, '') : text,
      bullet,
    });
    return true;
  }

  private underline(): boolean {
    const { cursor, paragraph } = this;
    if (!paragraph || !this.isInParagraph || cursor.lengthOf(UNDERLINE) === 0) return false;
    this.closeRest();
    if (this.containers.length > 0) return true;
    const { line, start, end } = paragraph;
    const level = cursor.character === '=' ? 1 : 2;
    this.headings.push({
      line,
      start,
      end: cursor.end,
      level,
      text: this.text.slice(start, end).trim(),
      bullet: undefined,
    });
    return true;
  }

  private openRule(): boolean {
    const isOne = this.cursor.lengthOf(RULE_START) > 0 && isRule(this.cursor.rest);
    if (isOne) this.closeRest();
    return isOne;
  }

  private openFence(): boolean {
    const { cursor, bullet } = this;
    const length = cursor.lengthOf(FENCE);
    if (length === 0) return false;
    this.closeRest();
    if (bullet) bullet.contentStart = bullet.end;
    this.fence = { line: this.line, end: cursor.end, opener: cursor.rest.slice(0, length) };
    this.codeBlocks.push({ line: this.line, info: cursor.rest.slice(length), rows: [] });
    return true;
  }

  private openComment(): boolean {
    const { rest, end } = this.cursor;
    const opener = rest.slice(0, this.cursor.lengthOf(COMMENT));
    if (opener === '') return false;
    this.closeRest();
    if (!this.bullet && !closesComment(rest.slice(2), opener))
      this.comment = { line: this.line, end, opener };
    return true;
  }

  private addText(): void {
    if (!this.paragraph) {
      this.closeRest();
      if (this.cursor.indent >= CODE_INDENT) {
        this.indentedCode.push(this.line);
        return;
      }
      this.paragraph = this.span;
    }
    const item = this.items.at(-1);
    if (item && item === this.innermostItem) item.blockEnd = this.cursor.end;
  }
}

const HASHES = /#{1,6}(?=\s|$)/y;
const UNDERLINE = /(?:=+|-+)(?=[^\S\r\n]*(?:[\r\n]|$))/y;
const RULE_START = /[-*_][^\S\r\n]*[-*_]/y;
const FENCE = /`{3,}(?=[^`\r\n]*(?:[\r\n]|$))|~{3,}/y;
const COMMENT = /%%|<!--|<pre(?=[ >])/y;
const LIST_MARKER = /(?:[-*+]|\d{1,9}[.)])(?=[ \t\u00a0\r\n]|$)/y;

/** A sentence that wraps before "1986." does not become a list, and nor does a lone dash. */
const interruptsParagraph = (marker: number, rest: string): boolean =>
  (marker === 1 || parseInt(rest, 10) === 1) && /\S/.test(rest.slice(marker));

const closesComment = (text: string, opener: string): boolean =>
  text.includes(COMMENT_CLOSERS[opener] ?? opener);

export const isRule = (line: string): boolean =>
  /^[-*_\s]+$/.test(line) && /^(?:-{3,}|\*{3,}|_{3,})$/.test(line.replace(/\s/g, ''));
