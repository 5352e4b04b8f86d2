import { Refusal } from '../../core/refusal';
import type { Predicate } from '../records/search';

const DEEPEST_NESTING = 50;

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '"': '"' };
/** The operators run from the loosest to the tightest. */
const OPERATORS = ['OR', 'AND', 'XOR'] as const;
type Operator = (typeof OPERATORS)[number];
type Token = Operator | 'NOT' | 'open' | 'close' | { filter: string };

const JOIN: Record<Operator, (parts: Predicate[]) => Predicate> = {
  OR: (parts) => (record, search) => parts.some((part) => part(record, search)),
  AND: (parts) => (record, search) => parts.every((part) => part(record, search)),
  XOR: (parts) => (record, search) => parts.filter((part) => part(record, search)).length % 2 === 1,
};

export const not =
  (predicate: Predicate): Predicate =>
  (record, search) =>
    !predicate(record, search);

const malformed = (): Refusal =>
  new Refusal(
    'invalid',
    'Put each filter in (), [], {} or "", one kind to a line, and join them with AND, OR, XOR and NOT in capitals.',
  );

export const isCombination = (line: string): boolean =>
  /^[([{"]|(?:AND|OR|NOT)\s*[([{"]/.test(line);

/** Parses `(a) AND NOT ((b) OR (c))`. `parseFilter` is given each filter, and how deep it is. */
export function parseCombination(
  line: string,
  outerDepth: number,
  parseFilter: (filter: string, depth: number) => Predicate,
): Predicate {
  const tokens = splitIntoTokens(line);
  let next = 0;
  const take = (token: Token): boolean => tokens[next] === token && ++next > 0;

  function chain(level: number, depth: number): Predicate {
    const operator = OPERATORS[level];
    if (!operator) return operand(depth);
    const first = chain(level + 1, depth);
    const parts = [first];
    while (take(operator)) parts.push(chain(level + 1, depth));
    return parts.length === 1 ? first : JOIN[operator](parts);
  }

  function operand(depth: number): Predicate {
    if (depth > DEEPEST_NESTING)
      throw new Refusal('too-large', `Filters can be nested at most ${DEEPEST_NESTING} deep.`);
    const token = tokens[next++];
    if (typeof token === 'object') return parseFilter(token.filter, depth);
    if (token === 'NOT') return not(operand(depth));
    if (token !== 'open') throw malformed();
    const inner = chain(0, depth + 1);
    if (!take('close')) throw malformed();
    return inner;
  }

  const whole = chain(0, outerDepth);
  if (next < tokens.length) throw malformed();
  return whole;
}

/** A filter may hold brackets of its own, so it ends only at an operator between two delimiters. */
function splitIntoTokens(line: string): Token[] {
  const open = /^(?:NOT\s*)?(.)/.exec(line)?.[1] ?? '';
  const close = CLOSERS[open];
  if (!close || !line.endsWith(close)) throw malformed();
  const [opener, closer] = [`[${open}]`, `[\\${close}]`];
  const joint = new RegExp(`(?<=${closer})\\s*(AND|OR|XOR)\\s*(?=(?:NOT\\s*)?${opener})`);
  const prefix = new RegExp(`\\s*(NOT\\s*)?${opener}`, 'gy');

  return line.split(joint).flatMap((piece, index): Token[] => {
    if (index % 2 === 1) return [piece as Operator];
    const openings = [...piece.matchAll(prefix)];
    const start = openings.reduce((length, [text]) => length + text.length, 0);
    const closings: Token[] = [];
    let end = piece.length;
    for (; end > start && (piece[end - 1] === close || piece[end - 1] === ' '); end--)
      if (piece[end - 1] === close) closings.push('close');
    return [
      ...openings.flatMap(([, negation]): Token[] => (negation ? ['NOT', 'open'] : ['open'])),
      { filter: piece.slice(start, end).trim() },
      ...closings,
    ];
  });
}
