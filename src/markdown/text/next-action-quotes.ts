// People type a next action as prose, which YAML cuts off at a `#` or rejects for a `: `.

import { ignoreFailure } from '../../core/failures';
import { lineEnd } from './cursor';
import { findFrontMatter } from './front-matter';

import { shiftSplices, type Splice } from './splice';
import { findLastValue, lineAfter, nodeEnd, readMapping, type YamlKey } from './yaml';

/** This captures the key, and a value that is no block scalar with the indented lines that continue it. */
const ENTRY = /^(next-action:[ \t]+)([^\s|>][^\r\n]*(?:(?:\r\n?|\n)[ \t]+[^\s#][^\r\n]*)*)/m;

/** A cut-off is the part of a next action that YAML takes for a comment. */
interface CutOff {
  text: string;
  /** The value that was cut off begins at this offset. */
  start: number;
  end: number;
}

/** A real comment has a space after its `#`, so "#12" and "#home" were meant as text. */
export function findCutOff(source: string, key: YamlKey | undefined): CutOff | undefined {
  if (!key?.pair.value) return undefined;
  const value = findLastValue(key.pair.value);
  const [start] = value.range;
  if (/["'|>]/.test(source.charAt(start))) return undefined;
  const valueEnd = nodeEnd(source, value);
  const rest = source.slice(valueEnd, lineEnd(source, valueEnd)).trimEnd();
  const text = rest.trimStart();
  return /^#\S/.test(text) ? { text, start, end: valueEnd + rest.length } : undefined;
}

/** Returns the splice that quotes a `next-action` which YAML cuts off or rejects. */
export function quoteNextAction(note: string): Splice | undefined {
  const source = findFrontMatter(note)?.yaml ?? '';
  const mapping = ignoreFailure(() => readMapping(source));
  const place = mapping
    ? findCutOff(source, mapping.keys.get('next-action'))
    : findUnparsed(source);
  if (!place) return undefined;
  const lines = source.slice(place.start, place.end).split(/\r\n?|\n/);
  const words = lines.map((line) => line.trim()).filter(Boolean);
  return shiftSplices([{ ...place, text: JSON.stringify(words.join(' ')) }], lineAfter(note, 0))[0];
}

/**
 * In front matter that does not parse, the parser cannot say where the next action is, so its lines
 * are parsed alone.
 */
function findUnparsed(source: string): Pick<Splice, 'start' | 'end'> | undefined {
  const match = ENTRY.exec(source);
  if (!match) return undefined;
  const [entry, key = '', value = ''] = match;
  const alone = ignoreFailure(() => readMapping(entry));
  if (alone && !findCutOff(entry, alone.keys.get('next-action'))) return undefined;
  const start = match.index + key.length;
  return { start, end: start + value.trimEnd().length };
}
