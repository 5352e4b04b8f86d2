const TAB_STOP = 4;

/** Finds where the line that holds `from` ends, before its `\n`, `\r\n` or `\r`. */
export function lineEnd(text: string, from: number): number {
  LINE_BREAK.lastIndex = from;
  return LINE_BREAK.test(text) ? LINE_BREAK.lastIndex - 1 : text.length;
}

/** Finds where the line that holds `from` starts. */
export function lineStart(text: string, from: number): number {
  let start = from;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return start;
}

/** Finds the number of the line that holds an offset, counting from 1. */
export const findLineNumber = (text: string, at: number): number =>
  1 + (text.slice(0, at).match(/\r\n?|\n/g)?.length ?? 0);

/** Builds a `lineEnd` for one text, which is much faster for the usual text that has no `\r`. */
export function buildLineEndFinder(text: string): (from: number) => number {
  if (text.includes('\r')) return (from) => lineEnd(text, from);
  return (from) => {
    const end = text.indexOf('\n', from);
    return end < 0 ? text.length : end;
  };
}

const LINE_BREAK = /[\r\n]/g;

export const firstLine = (text: string): string => text.slice(0, lineEnd(text, 0));

export function splitFirstLine(text: string): [line: string, below: string] {
  const end = lineEnd(text, 0);
  return [text.slice(0, end), text.slice(end)];
}

/** Runs a sticky pattern at one offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Returns the offset after whatever a sticky pattern matches at `at`. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

export const nextLineStart = (text: string, end: number): number =>
  end + (text.startsWith('\r\n', end) ? 2 : 1);

/** Finds the line break that a note already uses. */
export const findLineBreak = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

/** A cursor is a place in one line. It counts columns as CommonMark does, where a tab can be half used up. */
export class Cursor {
  /** The cursor is at the offset of the next character that is not a space. */
  at = 0;
  start = 0;
  end = 0;
  private atColumn = 0;
  private usedColumns = 0;

  constructor(private readonly text: string) {}

  moveToLine(start: number, end: number): void {
    this.start = this.at = start;
    this.end = end;
    this.atColumn = 0;
    this.pass(0);
  }

  /** The indent counts the columns of space before `at` that no quote or list item has used up. */
  get indent(): number {
    return this.atColumn - this.usedColumns;
  }

  get isBlank(): boolean {
    return this.at >= this.end;
  }

  get character(): string {
    return this.text.charAt(this.at);
  }

  get rest(): string {
    return this.text.slice(this.at, this.end);
  }

  /** Measures how much of the text a sticky pattern matches at the cursor. */
  measure(pattern: RegExp): number {
    return skip(pattern, this.text, this.at) - this.at;
  }

  useIndent(columns: number): void {
    this.usedColumns += columns;
  }

  /** Moves past a marker of this length, and on to whatever follows it. */
  pass(length: number): void {
    this.at += length;
    this.usedColumns = this.atColumn += length;
    for (; this.at < this.end; this.at++) {
      const character = this.character;
      if (character === '\t') this.atColumn += TAB_STOP - (this.atColumn % TAB_STOP);
      else if (character === ' ' || character === '\u00a0') this.atColumn++;
      else break;
    }
  }
}
