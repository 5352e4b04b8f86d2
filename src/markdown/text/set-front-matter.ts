import type { Scalar as YamlScalar } from 'yaml';
import { ignoreFailure, refuseOnFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { findLineBreak, lineEnd } from './cursor';
import { findFrontMatter } from './front-matter';
import { yaml } from './libraries';
import { applySplices, composeSplices, inOrder, shiftSplices, type Splice } from './splice';
import {
  isScalar,
  lineAfter,
  nodeEnd,
  parseMapping,
  readMapping,
  type Scalar,
  type YamlKey,
  type YamlMapping,
} from './yaml';
import { appendEntries, removeEntries } from './yaml-lists';

/**
 * A list change adds some entries to a list, and removes others. A single value counts as a list of
 * one, and a text such as `home, garden` as a list of its words, which stays a text.
 */
export interface ListChange {
  add?: (string | Record<string, string>)[];
  remove?: (entry: string) => boolean;
}

/** Each key has its new value. Undefined removes the key with its lines. */
export type FrontMatterChanges = Record<string, Scalar | ListChange | undefined>;

export interface YamlStyle {
  /** The note's tool reads YAML 1.1, where a plain `no` is a boolean and a plain date a timestamp. */
  isYaml11?: boolean | undefined;
}

/**
 * Returns the splices that make these changes to a note's front matter, and change nothing else.
 * Missing keys go last, in new front matter if the note has none.
 */
export function setFrontMatter(
  text: string,
  changes: FrontMatterChanges,
  style: YamlStyle = {},
): Splice[] {
  const frontMatter = findFrontMatter(text);
  const source = frontMatter?.yaml ?? '';
  const lineBreak = findLineBreak(text);
  const { values, keys } = readOrRefuse(source);
  const [first] = keys.values();
  const indent = first ? source.slice(first.start, first.pair.key.range[0]) : '';

  const expected = { ...values };
  const inPlace: Splice[] = [];
  let newLines = '';
  for (const [name, change] of Object.entries(changes)) {
    const key = keys.get(name);
    const value = typeof change === 'object' ? changeList(name, values[name], change) : change;
    if (isSame(values[name], value) && (value !== undefined || !key)) continue;
    expected[name] = value;
    if (!key) newLines += `${indent}${inline(name)}: ${inline(value, style)}${lineBreak}`;
    else if (change === undefined) inPlace.push({ start: key.start, end: key.end, text: '' });
    else if (typeof change === 'object')
      inPlace.push(...editList(source, name, key, change, style));
    else inPlace.push(...replaceValue(source, key, inline(value, style)));
  }
  const splices = inOrder(inPlace);
  if (newLines) splices.push({ start: source.length, end: source.length, text: newLines });
  if (splices.length === 0) return [];

  const edited = applySplices(source, splices);
  const readBack = ignoreFailure(() => parseMapping(edited));
  if (!isSame(readBack, expected)) throw cannotChange(Object.keys(changes));
  if (!frontMatter) return [{ start: 0, end: 0, text: `---${lineBreak}${edited}---${lineBreak}` }];
  return shiftSplices(splices, lineAfter(text, 0));
}

const cannotChange = (names: string[]): Refusal =>
  new Refusal(
    'unsafe',
    `The front matter cannot take this change to ${names.join(', ')}: it would be over 64 KiB, or its anchors, tags or braces would change the meaning. Edit it by hand.`,
  );

const readOrRefuse = (source: string): YamlMapping =>
  refuseOnFailure(
    'malformed',
    (cause) => `The front matter does not parse: ${cause}`,
    () => readMapping(source),
  );

/** Compares two values, taking a no-break space for a space as the parser does. */
function isSame(a: unknown, b: unknown): boolean {
  const [first, second] = [a, b].map((each) => JSON.stringify([each]).replaceAll('\u00a0', ' '));
  return first === second;
}

const isRemoved = (value: unknown, { remove }: ListChange): boolean =>
  isScalar(value) && (remove?.(String(value)) ?? false);

/** Returns the value that a key has after a change to its list. */
function changeList(name: string, old: unknown, change: ListChange): unknown {
  if (typeof old === 'object' && old !== null && !Array.isArray(old))
    throw new Refusal('malformed', `In the front matter, ${name} is not a list. Edit it by hand.`);
  if (isWords(old)) return changeWords(old, change);
  const entries: unknown[] = Array.isArray(old) ? old : (old ?? '') === '' ? [] : [old];
  const kept = entries.filter((entry) => !isRemoved(entry, change));
  return kept.length === entries.length && !change.add?.length
    ? old
    : [...kept, ...(change.add ?? [])];
}

export const isWords = (value: unknown): value is string =>
  typeof value === 'string' && /[\s,]/.test(value.trim());

function changeWords(text: string, change: ListChange): string {
  const words = text.match(/[^\s,]+/g) ?? [];
  const kept = words.filter((word) => !isRemoved(word, change));
  if (kept.length === words.length && !change.add?.length) return text;
  const added = (change.add ?? []).filter((entry) => typeof entry === 'string');
  return [...kept, ...added].join(/[\s,]+/.exec(text.trim())?.[0]);
}

function editList(
  source: string,
  name: string,
  key: YamlKey,
  change: ListChange,
  style: YamlStyle,
): Splice[] {
  const list = key.pair.value;
  const added = change.add ?? [];
  if (!yaml().isSeq(list)) {
    if (!yaml().isScalar(list) && list) throw cannotChange([name]);
    if (list && isWords(list.value))
      return replaceValue(source, key, inline(changeWords(list.value, change), style, list.type));
    const isKept = (list?.value ?? '') !== '' && !isRemoved(list?.value, change);
    const kept = list && isKept ? [asFlowEntry(source, list)] : [];
    const entries = [...kept, ...added.map((entry) => inFlow(entry, style))];
    return replaceValue(source, key, `[${entries.join(', ')}]`);
  }

  const entries = added.map((entry) => (list.flow ? inFlow : inline)(entry, style));
  const additions = entries.length > 0 ? appendEntries(source, list, entries) : [];
  if (!change.remove) return additions;
  // Adding comes first, so that new entries follow the style of old ones even if those all go.
  const between = applySplices(source, additions);
  const longer = readOrRefuse(between).keys.get(name)?.pair.value;
  if (!yaml().isSeq(longer)) throw cannotChange([name]);
  const removals = removeEntries(between, longer, (value) => isRemoved(value, change));
  // A block list with no entry would be read as null.
  const isEmptied = !list.flow && removals.length === longer.items.length;
  return composeSplices(additions, between, [
    ...(isEmptied ? [afterColon(source, key, '[]')] : []),
    ...removals,
  ]);
}

function afterColon(source: string, { pair }: YamlKey, value: string): Splice {
  const start = source.indexOf(':', pair.key.range[1]) + 1;
  return { start, end: start, text: ` ${value}` };
}

function replaceValue(source: string, key: YamlKey, value: string): Splice[] {
  const old = key.pair.value;
  const insertion = afterColon(source, key, value);
  if (!old || old.range[0] === old.range[1]) return [insertion];

  // The lines below the key are replaced apart from the key's own, which may end in a comment.
  const below = { start: lineAfter(source, insertion.start), end: key.end, text: '' };
  if (yaml().isCollection(old) && !old.flow) return [insertion, below];

  const [start] = old.range;
  const blockHeader = /^[|>][-+\d]*/.exec(source.slice(start, lineEnd(source, start)))?.[0];
  return blockHeader && start < below.start
    ? [{ start, end: start + blockHeader.length, text: value }, below]
    : [{ start, end: nodeEnd(source, old), text: value }];
}

/** Writes an entry of a flow list, where a comma or a bracket needs quotes. */
const inFlow = (value: unknown, style?: YamlStyle): string => inline([value], style).slice(1, -1);

/** Keeps a single value as it was typed, unless a flow list would read that differently. */
function asFlowEntry(source: string, node: YamlScalar.Parsed): string {
  const typed = source.slice(node.range[0], nodeEnd(source, node));
  return /^["']|^[^|>[\]{}]*$/.test(typed) ? typed : inFlow(node.value);
}

/** Writes a value on one line, so that no text can end the front matter or pass for another key. */
function inline(value: unknown, { isYaml11 }: YamlStyle = {}, type?: YamlScalar.Type): string {
  const needsEscapes = /[\p{Cc}\u00a0\u2028\u2029\ufeff]/u.test(String(value));
  const quotes = type === 'QUOTE_SINGLE' || type === 'QUOTE_DOUBLE' ? type : 'PLAIN';
  return yaml()
    .stringify(value, {
      collectionStyle: 'flow',
      flowCollectionPadding: false,
      lineWidth: 0,
      blockQuote: false,
      doubleQuotedAsJSON: true,
      defaultStringType: needsEscapes ? 'QUOTE_DOUBLE' : quotes,
      ...(isYaml11 && { compat: 'yaml-1.1' }),
    })
    .trimEnd();
}
