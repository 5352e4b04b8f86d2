import { dataview } from './dialects/dataview';
import {
  FIELD_ORDER,
  isDateField,
  type Dialect,
  type Field,
  type FieldName,
} from './dialects/dialect';
import { emoji } from './dialects/emoji';
import { kanban } from './dialects/kanban';
import { unescapeText } from '../text/escape';
import type { Syntax } from './syntax';

const DIALECTS: Dialect[] = [emoji, dataview, kanban];
const WRITTEN = { emoji, dataview };

/** Nothing in code, a link or a comment is a field. Code and links stay in the title, and comments do not. */
const CLOSERS = new Map([
  ['``', '``'],
  ['`', '`'],
  ['[[', ']]'],
  ['%%', '%%'],
  ['<!--', '-->'],
]);

const OPENER = new RegExp(
  ['``?|\\[\\[|%%|<!--', ...DIALECTS.map(({ opener }) => opener.source)].join('|'),
  'g',
);

/** Splits the text after a checkbox into its title and its fields, in one pass. */
export function readFields(text: string): { title: string; fields: Field[] } {
  const body = text.slice(0, bodyEnd(text));
  const fields: Field[] = [];
  let neverClosed = '';
  let title = '';
  let copied = 0;

  OPENER.lastIndex = 0;
  for (let match; (match = OPENER.exec(body));) {
    const opener = match[0];
    const closer = CLOSERS.get(opener);
    const field = closer ? undefined : fieldAt(body, match.index);
    let cutTo = field?.end;
    if (field) fields.push(field);
    else if (closer && !neverClosed.includes(` ${closer} `)) {
      const close = body.indexOf(closer, OPENER.lastIndex);
      // A closer that was not found is remembered, or a line of a thousand openers would be
      // searched a thousand times.
      if (close < 0) neverClosed += ` ${closer} `;
      else if (opener === '%%' || opener === '<!--') cutTo = close + closer.length;
      else OPENER.lastIndex = close + closer.length;
    }
    if (cutTo === undefined) continue;
    title = joinWords(title, body.slice(copied, match.index));
    OPENER.lastIndex = copied = cutTo;
  }
  title = joinWords(title, body.slice(copied));
  return {
    title: unescapeText(ODD_SPACE.test(title) ? title.replace(/\s+/g, ' ') : title),
    fields,
  };
}

const ODD_SPACE = / {2}|[^\S ]/;

function joinWords(title: string, more: string): string {
  const words = more.trim();
  return title && words ? `${title} ${words}` : title || words;
}

export const isCardDate = ({ dialect }: Field): boolean => dialect === 'kanban';

/** Finds the field of this name that counts. That is the last, though a real deadline wins over a card's date. */
export const findField = (fields: Field[], name: FieldName): Field | undefined =>
  fields.findLast((field) => field.name === name && !isCardDate(field)) ??
  fields.findLast((field) => field.name === name);

const REMINDER_AT_END = /⏰\ufe0f?\s*\d{4}-\d\d-\d\d(?:\s\d\d?:\d\d)?\s*$/;
const LONGEST_REMINDER = 40;

/** The Reminder plugin wants nothing between its ⏰ and the deadline, and Obsidian Tasks reads fields in any order. */
const isJoinedToReminder = (text: string, { name, start }: Field): boolean =>
  name === 'due' && REMINDER_AT_END.test(text.slice(Math.max(0, start - LONGEST_REMINDER), start));

/** Sets a field, in the dialect that it already has, or else in the vault's. */
export function setField(text: string, name: FieldName, value: string, syntax: Syntax): string {
  const { fields } = readFields(text);
  const old = findField(fields, name);
  if (old) return withValue(text, old, value);
  const later = findClosingFields(text, fields, syntax).find(
    (field) =>
      FIELD_ORDER.indexOf(field.name) > FIELD_ORDER.indexOf(name) &&
      !isJoinedToReminder(text, field),
  );
  const dialect = WRITTEN[syntax.dialect];
  return insertBefore(text, later, dialect.gap + dialect.write(name, value));
}

/**
 * A Kanban card's date, or a reminder, goes before the fields at the line's end, since Obsidian
 * Tasks would not see them past it.
 */
export function insertBeforeFields(text: string, written: string, syntax: Syntax): string {
  const [first] = findClosingFields(text, readFields(text).fields, syntax);
  return insertBefore(text, first, written);
}

export function withValue(
  text: string,
  { name, dialect, start, end, ...old }: Field,
  value: string,
): string {
  const written = text.slice(start, end);
  // Replacing only the date keeps a link's brackets or a time around it.
  const oldValue =
    /\d{4}-\d\d-\d\d(?!\d)/.exec(old.value)?.[0] ??
    (dialect === 'kanban' ? old.value.replace(/^\[\[|\]\]$/g, '') : old.value);
  // The search starts past a Dataview key, whose letters may spell the value.
  const at = oldValue === '' ? -1 : written.indexOf(oldValue, written.indexOf('::') + 1);
  const replacement =
    at >= 0
      ? written.slice(0, at) + value + written.slice(at + oldValue.length)
      : (dialect === 'dataview' ? dataview : emoji).write(name, value);
  return text.slice(0, start) + replacement + text.slice(end);
}

/**
 * Finds the fields that Obsidian Tasks sees. The plugin reads from the line's end, and stops at
 * anything but a tag or a well-formed field of the vault's dialect.
 */
function findClosingFields(text: string, fields: Field[], syntax: Syntax): Field[] {
  const hidden = fields.findLastIndex(({ name, value, dialect, start, end }, index) => {
    const words = text.slice(end, fields[index + 1]?.start ?? bodyEnd(text)).split(/[\s,]+/);
    return (
      start === 0 ||
      dialect !== syntax.dialect ||
      (isDateField(name) && !/^\d{4}-\d\d-\d\d$/.test(value)) ||
      words.some((word) => word !== '' && !word.startsWith('#'))
    );
  });
  return fields.slice(hidden + 1);
}

function insertBefore(text: string, field: Field | undefined, written: string): string {
  const at = field ? text.slice(0, field.start).trimEnd().length : bodyEnd(text);
  return text.slice(0, at) + written + text.slice(at);
}

export const removeFields = (text: string, ...names: FieldName[]): string =>
  readFields(text)
    .fields.filter(({ name }) => names.includes(name))
    .reduceRight(withoutField, text);

/** Removes a field with the gap that `setField` puts before it, so that the two cancel out. */
export function withoutField(text: string, { start, end }: Pick<Field, 'start' | 'end'>): string {
  const gap = text[start] === '[' ? /\s{1,2}$/ : /\s$/;
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const kept = before.slice(0, -2) + before.slice(-2).replace(gap, '');
  return start === 0 ? after.trimStart() : (/^\S/.test(after) ? before : kept) + after;
}

export const withoutBlockId = (text: string): string => text.slice(0, bodyEnd(text));

/** Finds where the text ends before any `^block-id`, which must stay last or links to it break. */
function bodyEnd(text: string): number {
  const trimmed = text.trimEnd();
  const caret = trimmed.includes('^') ? trimmed.lastIndexOf('^') : -1;
  const hasBlockId = caret > 0 && /^\s\^[A-Za-z0-9-]+$/.test(trimmed.slice(caret - 1));
  return (hasBlockId ? trimmed.slice(0, caret).trimEnd() : trimmed).length;
}

function fieldAt(text: string, start: number): Field | undefined {
  for (const dialect of DIALECTS) {
    const field = dialect.read(text, start);
    if (field) return field;
  }
  return undefined;
}
