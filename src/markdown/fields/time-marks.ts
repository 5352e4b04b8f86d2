// This file finds where times stand in the text that follows a task's checkbox or keyword.
import type { Day } from '../../core/day';
import { readClockTimes, type ClockTimes } from '../dates/clock-times';
import { firstLine, matchAt, skip } from '../text/cursor';
import { isDateField, type Field, type FieldName } from './dialects/dialect';
import { dayIn, LONGEST_LINE } from './facts';
import { findField, isCardDate, readFields } from './fields';

/** A time mark is a leading time, a date field's time, a card's `@@{10:00}`, or a reminder. */
export interface TimeMark {
  /** The time leads the title, is a reminder's, or belongs to the date field of this name. */
  of: 'title' | 'reminder' | FieldName;
  /** The mark is on this date. A leading time has none. */
  day: Day | undefined;
  /** The times have their own offsets, so that they can be replaced alone. A reminder may have none. */
  times: ClockTimes | undefined;
  /**
   * The text reads well without what lies between these offsets: the times with their brackets or
   * emphasis and the gap beside them, or the whole of a reminder with the gap before it.
   */
  start: number;
  end: number;
}

const SIGN_OF_TIME = /\d(?:[:.]\d\d|\s?[AaPp]\.?[Mm])/;

/** Every task's line is asked this, and `includes` is many times faster than a pattern of alternatives. */
const mayHaveReminder = (text: string): boolean =>
  text.includes('(@') || text.includes('⏰') || (text.includes('::') && /reminder::/i.test(text));

/** Rules out nearly every line that has no time, at little cost. */
export const mayHaveTime = (text: string): boolean =>
  SIGN_OF_TIME.test(text) || mayHaveReminder(text);

/**
 * Lists a text's time marks in order. A leading time is listed whatever the task's dates are,
 * though it counts only on a task that has a day.
 */
export function findTimeMarks(text: string, globalFilter = ''): TimeMark[] {
  if (text.length > LONGEST_LINE || !mayHaveTime(text)) return [];
  const { fields } = readFields(text);
  const marks = [
    ...fields.flatMap((field) => findFieldTime(text, field) ?? []),
    ...findOwnMarks(text, fields),
    ...(findLeadingTime(text, findTitleStart(text, fields, globalFilter)) ?? []),
  ].sort((a, b) => a.start - b.start);
  return marks.filter(({ start }, index) => start >= (marks[index - 1]?.end ?? 0));
}

/** Finds the date of the first reminder on a block's first line. */
export const findReminderDay = (block: string): Day | undefined =>
  mayHaveReminder(block)
    ? findTimeMarks(firstLine(block)).find(({ of }) => of === 'reminder')?.day
    : undefined;

/** The Kanban plugin puts a time at the end of a card, which may be below the first line. A mark's offsets count from `lineStart`. */
export const findCardTimesBelow = (block: string): (TimeMark & { lineStart: number })[] =>
  [...block.matchAll(/(?<=[\r\n])[^\r\n]+/g)].flatMap(({ 0: line, index }) =>
    (line.includes('@@{') ? findTimeMarks(line) : [])
      .filter(({ of }) => of === 'due')
      .map((mark) => ({ ...mark, lineStart: index })),
  );

export function withoutTimeMarks(text: string, marks: TimeMark[]): string {
  const kept = marks.map(({ start }, index) => text.slice(marks[index - 1]?.end ?? 0, start));
  return kept.join('') + text.slice(marks.at(-1)?.end ?? 0);
}

const SPACE = /\s*/y;
const TAG = /#[^\s#]+/y;

/** A time still leads after the global filter, tags and a priority. */
function findTitleStart(text: string, fields: Field[], globalFilter: string): number {
  const priority = findField(fields, 'priority');
  for (let at = 0; ;) {
    at = skip(SPACE, text, at);
    let next = priority?.start === at ? priority.end : skip(TAG, text, at);
    if (next === at && text.startsWith(globalFilter, at)) next += globalFilter.length;
    if (next === at) return at;
    at = next;
  }
}

const OPENERS = /(?:[*_`(]|==|\[(?!\[)){0,4}/y;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };
const EMPHASIS = /^[*_=]+$/;
/** A colon, a comma or a lone dash may part a time from the title. */
const AFTER_TIME = /[:,]?(?:\s+(?:[-–—|:·]\s+)?|$)/y;

function findLeadingTime(text: string, start: number): [TimeMark] | undefined {
  const opened = skip(OPENERS, text, start);
  const times = readClockTimes(text, opened);
  if (!times) return undefined;
  const closer = Array.from(text.slice(start, opened), (each) => CLOSERS[each] ?? each)
    .reverse()
    .join('');
  const closing = [closer, `:${closer}`].find((each) => text.startsWith(each, times.end));
  // Emphasis that goes on past the time, as in `**10:00 Lab**`, belongs to the title.
  if (closing === undefined && !EMPHASIS.test(closer)) return undefined;
  const gap = matchAt(AFTER_TIME, text, times.end + (closing?.length ?? 0));
  if (!gap) return undefined;
  const end = gap.index + gap[0].length;
  return [
    { of: 'title', day: undefined, times, start: closing === undefined ? opened : start, end },
  ];
}

const DATE = /\d{4}-\d\d-\d\d(?:[^[\]]{0,60}\]\])?/;
const BEFORE_TIME = /T|\s{1,8}(?:at\s|@\s?)?/y;

/** Finds the time that follows a field's date, be it inside the field's brackets or after them. */
function findFieldTime(text: string, field: Field): TimeMark | undefined {
  const day = isDateField(field.name) ? dayIn(field.value) : undefined;
  const date = day && DATE.exec(text.slice(field.start, field.end));
  if (!date) return undefined;
  for (const start of [field.start + date.index + date[0].length, field.end]) {
    const at = skip(BEFORE_TIME, text, start);
    const times = at > start ? readClockTimes(text, at) : undefined;
    if (times && /^[\s\])},]?$/.test(text.charAt(times.end)))
      return { of: field.name, day, times, start, end: times.end };
  }
  return undefined;
}

const REMINDER_DATE = String.raw`\[\[[^[\]]{10,80}\]\]|\[\d{4}-\d\d-\d\d\]\([^()]{1,200}\)|\d{4}-\d\d-\d\d(?!\d)`;
/** Code, links and comments are matched only so that what is in them is passed over. */
const OWN_MARK = new RegExp(
  [
    String.raw`(?<opener>\(@|⏰\ufe0f?|[[(]reminder::)\s{0,8}(?<date>${REMINDER_DATE})`,
    String.raw`@@\{(?<card>[^{}]{1,40})\}`,
    '``.*?``|`[^`]*`',
    String.raw`\[\[[^[\]]*\]\]|%%.*?%%|<!--.*?(?:-->|$)`,
  ].join('|'),
  'gi',
);
/** Reminder keeps a rule for repeating inside its brackets. */
const REMINDER_END = /\s{0,8}(?:🔁[^()[\]]{0,200})?[)\]]/y;

/** Finds the marks that are no part of a date field: reminders, and a card's time. */
function findOwnMarks(text: string, fields: Field[]): TimeMark[] {
  const cardDay = dayIn(fields.findLast(isCardDate)?.value ?? '');
  return [...text.matchAll(OWN_MARK)].flatMap(({ 0: whole, index, groups = {} }): TimeMark[] => {
    const { opener, date = '', card } = groups;
    const start = /\s/.test(text.charAt(index - 1)) ? index - 1 : index;
    const matched = index + whole.length;
    if (card !== undefined) {
      const times = readClockTimes(text, matched - 1 - card.length);
      const isWhole = times?.end === matched - 1;
      return isWhole ? [{ of: 'due', day: cardDay, times, start, end: matched }] : [];
    }
    const day = opener && dayIn(date.replace(/^\[(?=\d)/, ''));
    if (!day) return [];
    const times = readClockTimes(text, skip(BEFORE_TIME, text, matched));
    const last = times?.end ?? matched;
    const isBracketed = !opener.startsWith('⏰');
    const end = isBracketed ? skip(REMINDER_END, text, last) : last;
    return isBracketed && end === last ? [] : [{ of: 'reminder', day, times, start, end }];
  });
}
