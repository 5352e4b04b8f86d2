import type { Document, Pair, ParsedNode } from 'yaml';
import { refuseOnFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { lineEnd, nextLineStart } from './cursor';
import { yaml } from './libraries';

/** Front matter is limited, since the parser compares every key with every other and so takes quadratic time. */
const LONGEST_YAML = 64 * 1024;

/** A top-level key spans whole lines of the YAML text. */
export interface YamlKey {
  pair: Pair<ParsedNode, ParsedNode | null>;
  /** The key's first line starts at this offset. */
  start: number;
  /** The line after the key's value starts at this offset. */
  end: number;
}

export type Scalar = string | number | boolean;

export const isScalar = (value: unknown): value is Scalar =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';

export interface YamlMapping {
  values: Record<string, unknown>;
  keys: Map<string, YamlKey>;
}

/** Parses a YAML mapping. Refuses anything else, with the cause in one line. */
export function readMapping(text: string): YamlMapping {
  if (text.length > LONGEST_YAML) throw new Refusal('too-large', 'it is over 64 KiB');
  const document = parseDocument(text);
  const values = refuseOnFailure('malformed', withoutExcerpt, (): unknown => {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS() ?? {};
  });
  if (typeof values !== 'object' || Array.isArray(values)) {
    throw new Refusal('malformed', 'it is not a list of "key: value" lines');
  }
  return { values: values as Record<string, unknown>, keys: locateKeys(document, text) };
}

const withoutExcerpt = (cause: string): string =>
  cause.replace(/(?: at line \d+, column \d+)?:?\n.*/s, '');

export const parseMapping = (text: string): Record<string, unknown> => readMapping(text).values;

/** Finds a key in spite of most errors in other lines, such as a template's unfilled variables. */
export const findKey = (text: string, name: string): YamlKey | undefined =>
  text.length > LONGEST_YAML ? undefined : locateKeys(parseDocument(text), text).get(name);

export function lineStartAt(text: string, offset: number): number {
  while (offset > 0 && !/[\r\n]/.test(text.charAt(offset - 1))) offset--;
  return offset;
}

/**
 * Finds where a node's own text ends, since the parser's range of a block also takes in the line
 * break after it.
 */
export function nodeEnd(text: string, node: ParsedNode): number {
  const [start, end] = findLastValue(node).range;
  return start + text.slice(start, end).trimEnd().length;
}

/** Finds the last value in a block, however deep. Any other node is its own last value. */
export function findLastValue(node: ParsedNode): ParsedNode {
  const last = yaml().isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? findLastValue(yaml().isPair(last) ? (last.value ?? last.key) : last) : node;
}

export const lineAfter = (text: string, offset: number): number =>
  Math.min(text.length, nextLineStart(text, lineEnd(text, offset)));

/** Each replacement keeps the length, so that the parser's ranges are offsets in `text`. */
const parseDocument = (text: string): Document.Parsed =>
  yaml().parseDocument(text.replace(/\r(?!\n)/g, '\n').replaceAll('\u00a0', ' '), {
    logLevel: 'error',
  });

function locateKeys({ contents }: Document.Parsed, text: string): Map<string, YamlKey> {
  const keys = new Map<string, YamlKey>();
  for (const pair of yaml().isMap(contents) ? contents.items : []) {
    if (!yaml().isScalar(pair.key)) continue;
    keys.set(String(pair.key.value), {
      pair,
      start: lineStartAt(text, pair.key.range[0]),
      end: lineAfter(text, nodeEnd(text, pair.value ?? pair.key)),
    });
  }
  return keys;
}
