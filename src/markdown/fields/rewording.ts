// This file changes the words of a task's text, and leaves its fields, comments and block id as they are.

import { TAG_NAME, tagsIn } from '../../core/tags';
import type { Field } from './dialects/dialect';
import { readFields, withoutBlockId } from './fields';
import { findTimeMarks } from './time-marks';

/**
 * Rewording keeps comments, and inline fields that Freshlist does not know, since neither is a part
 * of the title.
 */
const COMMENT = /%%.*?%%|<!--.*?-->/g;
const INLINE_FIELD = /[[(] ?([\p{L}\d_-]{1,40})::[^[\]()]{0,200}[\])]/gu;
const CODE_LINK_OR_TAG = new RegExp(
  String.raw`\`[^\`]*\`|\[\[[^[\]]*\]\]|(?:^|\s)#(${TAG_NAME})`,
  'g',
);

type Offsets = Pick<Field, 'start' | 'end'>;

/** `marks` are further stretches of the text that are no part of its title. */
export function withTitle(text: string, title: string, marks: Offsets[] = []): string {
  const body = withoutBlockId(text);
  const { fields } = readFields(text);
  const toOffsets = (matches: Iterable<RegExpExecArray>): Offsets[] =>
    [...matches].map(({ index, 0: whole }) => ({ start: index, end: index + whole.length }));
  const others = [...body.matchAll(INLINE_FIELD)].filter(
    ([, key = '']) => !title.includes(`${key}::`),
  );
  let copied = 0;
  const kept = [...fields, ...marks, ...toOffsets(body.matchAll(COMMENT)), ...toOffsets(others)]
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      if (start < copied) return [];
      const between = body.slice(copied, start);
      copied = end;
      const piece = body.slice(start, end);
      // A time mark includes the gap before it.
      return /^\s/.test(piece) ? piece : (between.slice(between.trimEnd().length) || ' ') + piece;
    });
  return title + kept.join('') + text.slice(body.length);
}

export function withTag(text: string, tag: string): string {
  const isThere = tagsIn(readFields(text).title).some(
    (each) => each.toLowerCase() === tag.toLowerCase(),
  );
  return isThere ? text : withWords(text, `#${tag}`);
}

/** Adds words after the last one, since the Tasks plugin reads fields only at the end of a line. */
export function withWords(text: string, words: string): string {
  const marks = findTimeMarks(text).filter(({ of }) => of !== 'title');
  let at = withoutBlockId(text).length;
  for (const { start, end } of [...readFields(text).fields, ...marks].sort(
    (a, b) => b.end - a.end,
  )) {
    if (end < at) break;
    at = Math.min(at, text.slice(0, start).trimEnd().length);
  }
  return `${text.slice(0, at)} ${words}${text.slice(at)}`;
}

export function withoutTagsThat(text: string, matches: (tag: string) => boolean): string {
  const rest = text.replace(CODE_LINK_OR_TAG, (whole, tag?: string) =>
    tag && matches(tag) ? '' : whole,
  );
  return rest === text ? text : rest.trimStart();
}
