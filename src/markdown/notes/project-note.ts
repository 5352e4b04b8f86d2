import type { ProjectNote } from '../../core/drift';
import { describeError } from '../../core/refusal';
import { isWork } from '../tasks/entry';
import { dayIn, readFacts } from '../fields/facts';
import { findFrontMatter } from '../text/front-matter';
import { readWording } from '../fields/gist';
import { splitLines } from '../tasks/lines';
import { findCutOff, quoteNextAction } from '../text/next-action-quotes';
import { parseNote } from './note';
import { scanOutline } from '../outline/outline';
import { readPageProperties } from '../text/page-properties';
import { applySplices, type Splice } from '../text/splice';
import { withoutCheckbox } from '../styles/checkbox';
import type { Syntax } from '../fields/syntax';
import { findKey, readMapping } from '../text/yaml';

/** Makes a project about which nothing is known, with the reason if there is one. */
export const blankProject = (error?: string): ProjectNote => ({
  tags: [],
  error,
  dateErrors: [],
  fieldLines: new Map(),
  hasOpenTask: false,
  logDays: [],
});

export function parseProject(text: string, syntax: Syntax): ProjectNote {
  const outline = scanOutline(text);
  const { entries } = parseNote(text, { syntax, isDaily: false }, outline);
  const starts = [
    ...outline.headings.map((heading) => heading.text),
    ...outline.items.map(({ contentStart }) =>
      withoutCheckbox(text.slice(contentStart, contentStart + 30)),
    ),
  ];

  const body = {
    hasOpenTask: entries.some(isWork),
    logDays: starts.flatMap((start) => dayIn(start.replace(/^[*_[]+/, '').slice(0, 11)) ?? []),
  };
  try {
    return { ...readProperties(text, syntax), ...body };
  } catch (error) {
    const cause = quoteNextAction(text);
    const hint = cause ? '. Quote next-action' : '';
    const fieldLines = new Map(
      cause && [['next-action', splitLines(text.slice(0, cause.start)).length]],
    );
    const unquoted = readUnquoted(text, cause);
    return {
      ...blankProject(`The front matter does not parse: ${describeError(error)}${hint}`),
      fieldLines,
      unquoted,
      nextActionWording: readAction(unquoted, syntax),
      ...body,
    };
  }
}

function readProperties(text: string, syntax: Syntax): ProjectNote {
  const yaml = findFrontMatter(text)?.yaml ?? '';
  const { values: fields, keys } = readMapping(yaml);
  const note = blankProject();
  for (const [index, { name, value }] of (syntax.isLogseq
    ? readPageProperties(text)
    : []
  ).entries()) {
    fields[name] = value;
    note.fieldLines.set(name, index + 1);
  }
  let line = 2;
  let counted = 0;
  for (const [name, { start }] of keys) {
    line += yaml.slice(counted, start).match(/\r\n?|\n/g)?.length ?? 0;
    counted = start;
    note.fieldLines.set(name, line);
  }
  const readDate = (field: string): string | undefined => {
    const value = toText(fields[field]);
    const day = value && dayIn(value);
    if (value && !day) note.dateErrors.push({ field, value });
    return day;
  };
  const { tags, area } = fields;
  const nextAction = toText(fields['next-action']);
  const nextActionTitle = nextAction && readFacts(nextAction, 'open').title;
  const cutOff = findCutOff(yaml, keys.get('next-action'))?.text;
  const unquoted = cutOff && readUnquoted(text, quoteNextAction(text));
  return {
    ...note,
    status: toText(fields.status),
    goal: toText(fields.goal),
    area: readUnquotedLink(area) ?? toText(area),
    nextAction,
    cutOff,
    unquoted,
    nextActionTitle,
    nextActionWording: readAction(unquoted ?? nextAction, syntax),
    updated: readDate('updated'),
    lastReviewed: readDate('last-reviewed'),
    due: readDate('due'),
    tags: (Array.isArray(tags) ? tags.map(toText) : (toText(tags)?.split(/[\s,]+/) ?? [])).filter(
      (tag) => typeof tag === 'string',
    ),
  };
}

const readAction = (
  action: string | undefined,
  { globalFilter }: Syntax,
): ProjectNote['nextActionWording'] =>
  action ? readWording(action.replace(globalFilter, '')) : undefined;

/** Reads the whole of a `next-action` that YAML cuts off or rejects, by quoting it first. */
function readUnquoted(text: string, quoting: Splice | undefined): string | undefined {
  if (!quoting) return undefined;
  const yaml = findFrontMatter(applySplices(text, [quoting]))?.yaml ?? '';
  return toText(findKey(yaml, 'next-action')?.pair.value?.toJSON());
}

/** An unquoted `[[Health]]` is, to YAML, a list in a list. */
function readUnquotedLink(value: unknown): string | undefined {
  const [inner] = Array.isArray(value) && value.length === 1 ? (value as unknown[]) : [];
  return Array.isArray(inner) && inner.length === 1 ? toText(inner[0]) : undefined;
}

/**
 * Turns a value into the text that the user typed. What YAML takes for a number, a list or a
 * mapping was meant as text.
 */
function toText(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === 'string') return value.trim() || undefined;
  if (typeof value !== 'object') return JSON.stringify(value);
  const link = readUnquotedLink(value);
  if (link) return `[[${link}]]`;
  const lines = Array.isArray(value)
    ? value.map(toText)
    : Object.entries(value).map(([key, inner]) => `${key}: ${toText(inner) ?? ''}`);
  return lines.join('\n').trim() || undefined;
}
