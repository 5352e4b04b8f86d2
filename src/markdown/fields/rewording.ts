// This file changes the words of a task's text, and leaves its fields, comments and block id as they are.

import { TAG_NAME, tagsIn } from '../../core/tags';
import type { Field } from './dialects/dialect';
import { readFields, withoutBlockId } from './fields';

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

export function withTitle(text: string, title: string): string {
  const body = withoutBlockId(text);
  const { fields } = readFields(text);
  const toSpans = (matches: Iterable<RegExpExecArray>): Pick<Field, 'start' | 'end'>[] =>
    [...matches].map(({ index, 0: whole }) => ({ start: index, end: index + whole.length }));
  const others = [...body.matchAll(INLINE_FIELD)].filter(
    ([, key = '']) => !title.includes(`${key}::`),
  );
  let copied = 0;
  const kept = [...fields, ...toSpans(body.matchAll(COMMENT)), ...toSpans(others)]
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      if (start < copied) return [];
      const between = body.slice(copied, start);
      copied = end;
      return (between.slice(between.trimEnd().length) || ' ') + body.slice(start, end);
    });
  return title + kept.join('') + text.slice(body.length);
}

/** Adds a tag after the last word, since the Tasks plugin reads fields only at the end of a line. */
export function withTag(text: string, tag: string): string {
  const { title, fields } = readFields(text);
  if (tagsIn(title).some((each) => each.toLowerCase() === tag.toLowerCase())) return text;
  let at = withoutBlockId(text).length;
  for (const { start, end } of fields.toReversed()) {
    if (end < at) break;
    at = text.slice(0, start).trimEnd().length;
  }
  return `${text.slice(0, at)} #${tag}${text.slice(at)}`;
}

export function withoutTagsThat(text: string, matches: (tag: string) => boolean): string {
  const rest = text.replace(CODE_LINK_OR_TAG, (whole, tag?: string) =>
    tag && matches(tag) ? '' : whole,
  );
  return rest === text ? text : rest.trimStart();
}
