import { PRIORITIES } from '../../core/task';
import { isDateField, matchAt, type FieldName, type WrittenDialect } from './dialect';

/** The first mark of each is the one that is written. Priority's are in the order of PRIORITIES. */
const MARKS: Record<FieldName, string[]> = {
  id: ['🆔'],
  dependsOn: ['⛔'],
  priority: ['🔺', '⏫', '🔼', '🔽', '⏬'],
  recurrence: ['🔁'],
  onCompletion: ['🏁'],
  created: ['➕'],
  start: ['🛫'],
  scheduled: ['⏳', '⌛'],
  due: ['📅', '📆', '🗓'],
  cancelled: ['❌'],
  done: ['✅'],
};

const NAMES = new Map(
  Object.entries(MARKS).flatMap(([name, marks]) => marks.map((mark) => [mark, name as FieldName])),
);

const after = (value: string): RegExp => new RegExp(String.raw`\ufe0f?\s{0,8}(${value})`, 'iuy');

// These emoji also decorate titles, so a mark opens a field only before something like its value.
// Whatever was meant as a date counts, valid or not, so that a bad one is reported.
const DATE = after(
  [
    String.raw`\[\[\d[^[\]]{0,60}\]\]`,
    String.raw`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,6}(?:T[\d:]{5,8})?`,
    String.raw`\d{8}\b|\d{4}-\d\d\b`,
    String.raw`(?:\d{1,2} )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6} \d{1,4}(?:,? \d{4})?\b`,
    String.raw`(?:today|tomorrow|next week|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b(?!\s?\p{L}|')`,
  ].join('|'),
);
const IDS = after(String.raw`[\w-]{1,80}(?:\s?,\s?[\w-]{1,80}){0,50}(?![\w,-]|\s{0,8}\p{L})`);
const VALUES: Partial<Record<FieldName, RegExp>> = {
  id: IDS,
  dependsOn: IDS,
  priority: /\ufe0f?/y,
  recurrence: after(String.raw`[\p{L}\d][\p{L}\d,\s]{0,200}(?<=[\p{L}\d])`),
  onCompletion: after(String.raw`(?:delete|keep)\b`),
};

/** Obsidian Tasks' default: `📅 2026-03-10`. */
export const emoji: WrittenDialect = {
  opener: new RegExp([...NAMES.keys()].join('|')),
  gap: ' ',

  read(text, start) {
    const mark = String.fromCodePoint(text.codePointAt(start) ?? 0);
    const name = NAMES.get(mark);
    const pattern = name && (isDateField(name) ? DATE : VALUES[name]);
    const match = pattern && matchAt(pattern, text, start + mark.length);
    if (!name || !match) return undefined;
    const value = match[1] ?? PRIORITIES[MARKS.priority.indexOf(mark)] ?? '';
    const isDecoration = name === 'recurrence' && start === 0 && !/^every/i.test(value);
    return isDecoration ? undefined : { name, value, start, end: match.index + match[0].length };
  },

  write(name, value) {
    if (name !== 'priority') return `${MARKS[name][0] ?? ''} ${value}`;
    return MARKS.priority[PRIORITIES.findIndex((priority) => priority === value)] ?? '';
  },
};
