// This file keeps the end of what a command prints, in memory that does not grow with the output.
import { stripVTControlCharacters } from 'node:util';
import { oneLine } from '../core/text';
import { shorten } from '../core/words';

const LONGEST_LINE = 1000;
/** This much of a line is kept before it is cleaned, since colours take room too. */
const LONGEST_RAW_LINE = 8 * LONGEST_LINE;
const MOST_LINES = 10;

export type StreamName = 'stdout' | 'stderr';

/** Holds the last lines of a command's two streams. Blank lines do not count. */
export class Output {
  private readonly streams = { stdout: new Lines(), stderr: new Lines() };
  private latest: StreamName = 'stdout';

  add(name: StreamName, text: string): void {
    if (this.streams[name].add(text)) this.latest = name;
  }

  /** A result belongs on standard output, so chatter on standard error does not replace it. */
  findResult(): string | undefined {
    return this.streams.stdout.list().at(-1) ?? this.streams.stderr.list().at(-1);
  }

  /** Lists the last lines of the stream that spoke last, since a failure may be explained on either. */
  listLastLines(): string[] {
    return this.streams[this.latest].list();
  }
}

class Lines {
  private ended: string[] = [];
  /** This is the start of a line that has not ended yet. */
  private open = '';

  /** Returns false if the text added nothing that can be read. */
  add(text: string): boolean {
    // A carriage return ends a line too, so a progress bar leaves its last state.
    const parts = text.split(/[\r\n]+/);
    const before = this.open;
    parts[0] = before + (parts[0] ?? '');
    this.open = (parts.pop() ?? '').slice(0, LONGEST_RAW_LINE);
    const added: string[] = [];
    for (let index = parts.length - 1; index >= 0 && added.length < MOST_LINES; index--) {
      const line = cleanLine(parts[index] ?? '');
      if (line) added.unshift(line);
    }
    this.ended = [...this.ended, ...added].slice(-MOST_LINES);
    return added.length > 0 || cleanLine(this.open) !== '';
  }

  list(): string[] {
    return [...this.ended, cleanLine(this.open)].filter(Boolean).slice(-MOST_LINES);
  }
}

/** Bytes that are not text arrive as replacement characters, and are dropped with the colours. */
const cleanLine = (line: string): string =>
  shorten(
    oneLine(stripVTControlCharacters(line.slice(0, LONGEST_RAW_LINE)).replaceAll('\ufffd', '')),
    LONGEST_LINE,
  );
