import { Refusal } from '../../core/refusal';
import { CODE_INDENT, Containers } from './containers';
import { Cursor } from '../text/cursor';
import type { CodeBlock, Heading, LineSpan, ListItem, Outline, Unclosed } from './spans';

/** Nobody writes so many items, and a note that a program has filled would take seconds and gigabytes. */
const MOST_ITEMS = 100_000;
const COMMENT_CLOSERS: Record<string, string> = { '%%': '%%', '<!--': '-->', '<pre': '</pre>' };

/** Builds an outline from a note's lines, which it is given in order. */
export class Scanner {
  private readonly items: ListItem[] = [];
  private readonly headings: Heading[] = [];
  private readonly codeBlocks: CodeBlock[] = [];
  private readonly indentedCode: number[] = [];
  private readonly indentedLists: number[] = [];
  private readonly containers: Containers;
  private readonly cursor: Cursor;
  private line = 0;
  private wasBlank = false;
  /** The last gap is the latest line that was indented code, or blank but for any quote marks. */
  private lastGap = -1;
  private paragraph: LineSpan | undefined;
  private fence: Unclosed | undefined;
  private comment: Unclosed | undefined;

  constructor(private readonly text: string) {
    this.cursor = new Cursor(text);
    this.containers = new Containers(this.cursor);
  }

  get outline(): Outline {
    const { items, headings, codeBlocks, indentedCode, indentedLists } = this;
    const unclosed = this.fence ?? this.comment;
    return { items, headings, codeBlocks, indentedCode, indentedLists, unclosed };
  }

  scanLine(line: number, start: number, end: number): void {
    this.line = line;
    this.cursor.moveToLine(start, end);
    const { isBlank } = this.cursor;
    if (isBlank) this.lastGap = line;
    if (isBlank && this.wasBlank && !this.fence) return;
    this.wasBlank = isBlank;
    if (this.comment) {
      if (closesComment(this.cursor.rest, this.comment.opener)) this.comment = undefined;
      return;
    }
    this.containers.continueOnLine();
    if (this.continueFence()) return;

    while (!this.cursor.isBlank && (this.cursor.indent < CODE_INDENT || this.openMargin())) {
      if (this.openLeaf()) return;
      if (!this.openQuote() && !this.openItem()) break;
    }
    if (this.cursor.isBlank) {
      this.closeRest();
      if (!this.bullet) this.lastGap = line;
    } else this.addText();
  }

  private get span(): LineSpan {
    return { line: this.line, start: this.cursor.start, end: this.cursor.end };
  }

  /** This is false on what CommonMark calls a lazy line, which lacks the paragraph's indent or quote marks. */
  private get isInParagraph(): boolean {
    return this.paragraph !== undefined && this.containers.areContinued;
  }

  private continueFence(): boolean {
    const { cursor, fence } = this;
    if (!fence) return false;
    const isInside = this.containers.areContinued;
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
    this.containers.closeRest();
    this.paragraph = undefined;
  }

  /**
   * CommonMark reads an indented list straight under a heading or text as code or more text. People
   * mean a list, so this departs from it. An indented fence there opens a margin too, so that its
   * lines stay code.
   */
  private openMargin(): boolean {
    const { cursor, line } = this;
    if (this.lastGap === line - 1 || this.bullet || this.containers.isFull) return false;
    const marker = cursor.measure(LIST_MARKER);
    const isList =
      marker > 0 &&
      !isRule(cursor.rest) &&
      (!this.paragraph || interruptsParagraph(marker, cursor.rest) || cursor.measure(BOXED) > 0);
    if (!isList && !(this.paragraph && cursor.measure(FENCE) > 0)) return false;
    this.closeRest();
    this.containers.openMargin();
    if (isList) this.indentedLists.push(line);
    return true;
  }

  private openQuote(): boolean {
    if (this.cursor.character !== '>' || this.containers.isFull) return false;
    this.closeRest();
    this.containers.openQuote();
    return true;
  }

  private openItem(): boolean {
    const { cursor } = this;
    const marker = cursor.character > '9' ? 0 : cursor.measure(LIST_MARKER);
    if (marker === 0 || this.containers.isFull) return false;
    if (this.isInParagraph && !interruptsParagraph(marker, cursor.rest)) return false;

    this.closeRest();
    const before = cursor.indent;
    cursor.pass(marker);
    const gap = cursor.isBlank || cursor.indent > CODE_INDENT ? 1 : cursor.indent;
    cursor.useIndent(gap);
    const { start, end, at, indent } = cursor;
    const item: ListItem = {
      line: this.line,
      start,
      end,
      // Five spaces after a marker open indented code, which leaves the item no text of its own.
      contentStart: indent >= CODE_INDENT ? end : at,
      blockEnd: end,
      parent: this.containers.innermostItem,
      isHeading: false,
    };
    if (this.items.push(item) > MOST_ITEMS)
      throw new Refusal('too-large', 'it has over 100,000 list items');
    this.containers.openItem(item, before + marker + gap);
    return true;
  }

  /** Opens a heading, rule, fence or comment. These blocks take the whole rest of their line. */
  private openLeaf(): boolean {
    // Every line comes here, so its first character picks the one or two patterns that are tried.
    const { character } = this.cursor;
    if (character === '#') return this.openHeading();
    if (character === '`' || character === '~') return this.openFence();
    if (character === '%' || character === '<') return this.openComment();
    return '=-*_'.includes(character) && (this.underline() || this.openRule());
  }

  /** The bullet is the list item that starts on this line, if one does. */
  private get bullet(): ListItem | undefined {
    const item = this.items[this.items.length - 1];
    return item?.line === this.line ? item : undefined;
  }

  private openHeading(): boolean {
    const { cursor, bullet } = this;
    const level = cursor.measure(HASHES);
    if (level === 0) return false;
    this.closeRest();
    if (this.containers.hasQuote) return true;
    if (bullet) bullet.isHeading = true;
    const text = cursor.rest.slice(level).trim().replace(/\s#+$/, '');
    this.headings.push({
      line: this.line,
      start: cursor.start,
      end: cursor.end,
      level,
      text,
      bullet,
    });
    return true;
  }

  private underline(): boolean {
    const { cursor, paragraph } = this;
    if (!paragraph || !this.isInParagraph || cursor.measure(UNDERLINE) === 0) return false;
    this.closeRest();
    if (!this.containers.isEmpty) return true;
    const level = cursor.character === '=' ? 1 : 2;
    const text = this.text.slice(paragraph.start, paragraph.end).trim();
    this.headings.push({ ...paragraph, end: cursor.end, level, text, bullet: undefined });
    return true;
  }

  private openRule(): boolean {
    const isOne = this.cursor.measure(RULE_START) > 0 && isRule(this.cursor.rest);
    if (isOne) this.closeRest();
    return isOne;
  }

  private openFence(): boolean {
    const { cursor, bullet } = this;
    const length = cursor.measure(FENCE);
    if (length === 0) return false;
    this.closeRest();
    if (bullet) bullet.contentStart = bullet.end;
    this.fence = { line: this.line, end: cursor.end, opener: cursor.rest.slice(0, length) };
    this.codeBlocks.push({ line: this.line, info: cursor.rest.slice(length), rows: [] });
    return true;
  }

  private openComment(): boolean {
    const { rest, end } = this.cursor;
    const opener = rest.slice(0, this.cursor.measure(COMMENT));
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
        this.lastGap = this.line;
        return;
      }
      this.paragraph = this.span;
    }
    const item = this.items.at(-1);
    if (item && item === this.containers.innermostItem) item.blockEnd = this.cursor.end;
  }
}

const HASHES = /#{1,6}(?=\s|$)/y;
const UNDERLINE = /(?:=+|-+)(?=[^\S\r\n]*(?:[\r\n]|$))/y;
const RULE_START = /[-*_][^\S\r\n]*[-*_]/y;
const FENCE = /`{3,}(?=[^`\r\n]*(?:[\r\n]|$))|~{3,}/y;
const COMMENT = /%%|<!--|<pre(?=[ >])/y;
const LIST_MARKER = /(?:[-*+]|\d{1,9}[.)])(?=[ \t\u00a0\r\n]|$)/y;
const BOXED = /\S+[ \t]+\[.?\]/uy;

/** A sentence that wraps before "1986." does not become a list, and nor does a lone dash. */
const interruptsParagraph = (marker: number, rest: string): boolean =>
  (marker === 1 || parseInt(rest, 10) === 1) && /\S/.test(rest.slice(marker));

const closesComment = (text: string, opener: string): boolean =>
  text.includes(COMMENT_CLOSERS[opener] ?? opener);

export const isRule = (line: string): boolean =>
  /^[-*_\s]+$/.test(line) && /^(?:-{3,}|\*{3,}|_{3,})$/.test(line.replace(/\s/g, ''));
