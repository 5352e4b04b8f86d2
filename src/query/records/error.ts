import { Refusal, type Code } from '../../core/refusal';
import { shorten } from '../../core/words';

/** A span is a stretch of one line of a filter or query. Columns count from 0, and `end` is past the last. */
export interface Span {
  /** Lines count from 1. Line 0 is for what the text does not hold itself, such as the global query. */
  line: number;
  start: number;
  end: number;
}

/** This refuses a filter or query that cannot be run. The message quotes the word or line. */
export class QueryError extends Refusal {
  constructor(
    code: Code,
    message: string,
    readonly span: Span,
  ) {
    super(code, message);
  }
}

/** An origin says where a word or an instruction was written. A refusal's message starts with its `lead`. */
export interface Origin {
  lead: string;
  span: Span;
}

/** Adds the origin to a refusal that comes from code which sees only one word or instruction. */
export function withSpan<T>({ lead, span }: Origin, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new QueryError(error.code, `${lead}: ${error.message}`, span);
  }
}

const LONGEST_QUOTE = 200;

export const quote = (text: string): string => `"${shorten(text, LONGEST_QUOTE)}"`;
