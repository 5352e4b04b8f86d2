import { lazyPattern } from '../../../core/once';
import { PRIORITIES } from '../../../core/task';
import { matchAt, skip } from '../../text/cursor';
import { FIELD_ORDER, isDateField, MONTH, type FieldName, type WrittenDialect } from './dialect';

/**
 * The first mark of each field is the one that is written. The marks of priority are in the order
 * of PRIORITIES.
 */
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

const BY_CODE_POINT = new Map(
  FIELD_ORDER.flatMap((name) => MARKS[name].map((mark) => [mark.codePointAt(0), { name, mark }])),
);

const USUAL_DATE = / \d{4}-\d\d-\d\d(?= |$)/y;

const after = (value: string): (() => RegExp) =>
  lazyPattern(String.raw`\ufe0f?\s{0,8}(${value})`, 'iuy');

// These emoji also decorate titles, so a mark opens a field only before something like its value.
// Whatever was meant as a date counts, valid or not, so that a bad one is reported.
const NUMBERS = String.raw`\d{1,4}[-–/.]\d{1,2}[-–/.]\d{2,6}(?:T[\d:]{5,8})?|\d{4}(?:[-–/.]\d{1,2}){1,2}|\d{8}\b`;
const RECORDED_DATE = after(String.raw`\[\[[^[\]]{0,60}\d\d[^[\]]{0,60}\]\]|${NUMBERS}`);
const PLANNED_DATE = after(
  [
    String.raw`\[\[[^[\]]{0,60}\d[^[\]]{0,60}\]\]|${NUMBERS}|\d\d?/\d\d?(?!\s?[\p{L}\d])`,
    String.raw`(?:\d\d?(?:st|nd|rd|th)? (?:${MONTH}|sept)|(?:${MONTH}|sept) \d\d?(?:st|nd|rd|th)?)(?:,? \d{4})?\b`,
    String.raw`(?:(?:next|this) )?(?:today|tomorrow|yesterday|soon|later|asap|week(?:end)?|month|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b(?!\s?\p{L}|')`,
  ].join('|'),
);
const IDS = after(String.raw`[\w-]{1,80}(?:\s?,\s?[\w-]{1,80})*(?![\w,-]|\s{0,8}\p{L})`);
const VALUES: Record<FieldName, () => RegExp> = {
  created: RECORDED_DATE,
  start: PLANNED_DATE,
  scheduled: PLANNED_DATE,
  due: PLANNED_DATE,
  cancelled: RECORDED_DATE,
  done: RECORDED_DATE,
  id: IDS,
  dependsOn: IDS,
  priority: () => /\ufe0f?/y,
  recurrence: after(String.raw`[\p{L}\d](?:[\p{L}\d,\s]|\b[-/]\b){0,200}(?<=[\p{L}\d])`),
  onCompletion: after(String.raw`(?:delete|keep)\b`),
};

/** Obsidian Tasks writes fields as `📅 2026-03-10` by default. */
export const emoji: WrittenDialect = {
  opener: new RegExp(Object.values(MARKS).flat().join('|')),
  gap: ' ',

  read(text, start) {
    const known = BY_CODE_POINT.get(text.codePointAt(start) ?? 0);
    if (!known) return undefined;
    const { name, mark } = known;
    const at = start + mark.length;
    // Nearly every field is a well-formed date, and the full patterns are slow to compile and run.
    if (isDateField(name) && skip(USUAL_DATE, text, at) > at)
      return { name, value: text.slice(at + 1, at + 11), dialect: 'emoji', start, end: at + 11 };
    const match = matchAt(VALUES[name](), text, at);
    if (!match) return undefined;
    const value = match[1] ?? PRIORITIES[MARKS.priority.indexOf(mark)] ?? '';
    const isDecoration = name === 'recurrence' && start === 0 && !/^every/i.test(value);
    return isDecoration
      ? undefined
      : { name, value, dialect: 'emoji', start, end: at + match[0].length };
  },

  write(name, value) {
    if (name !== 'priority') return `${MARKS[name][0] ?? ''} ${value}`;
    return MARKS.priority[PRIORITIES.findIndex((priority) => priority === value)] ?? '';
  },
};
