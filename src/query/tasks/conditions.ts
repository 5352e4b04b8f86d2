import type { Day, DayRange } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { isCombination, not, parseCombination } from './boolean';
import { quote } from '../records/error';
import {
  FIELDS,
  fieldsWith,
  PRIORITY_NAMES,
  priorityRank,
  type QueryField,
} from '../records/fields';
import { parseRange } from './ranges';
import { INVALID_DAY } from '../records/record';
import { parseRegex } from './regex';
import { isDone, type Predicate } from '../records/search';
import { STATUS_TYPES } from '../records/settings';
import { composed, foldCase, lookUp } from '../records/text';

export const NO_JAVASCRIPT = 'Freshlist never runs JavaScript from a note.';

/** Each row has a phrase, its opposite, and the test that the first stands for. */
const PHRASES: [yes: string, no: string, Predicate][] = [
  ['done', 'not done', isDone],
  ['is recurring', 'is not recurring', (record, search) => search.recurrence(record) !== ''],
  ['is blocked', 'is not blocked', (record, search) => search.isBlocked(record)],
  ['is blocking', 'is not blocking', (record, search) => search.isBlocking(record)],
  ['has id', 'no id', ({ sharedId }) => sharedId !== ''],
  ['has depends on', 'no depends on', ({ dependsOn }) => dependsOn.length > 0],
  ['has tags', 'no tags', ({ hashtags }) => hashtags.length > 0],
  ['has tag', 'no tag', ({ hashtags }) => hashtags.length > 0],
];

const fieldNamed = (name: string): QueryField | undefined =>
  lookUp<QueryField>(FIELDS, name.toLowerCase());

/** Parses an instruction that selects tasks, or refuses it with the reason. */
export function parseCondition(line: string, today: Day, depth = 0): Predicate {
  if (/^filter by function\b/i.test(line)) throw new Refusal('invalid', NO_JAVASCRIPT);
  const simple =
    phraseCondition(line.toLowerCase()) ??
    statusCondition(line) ??
    priorityCondition(line) ??
    dateCondition(line, today) ??
    textCondition(line);
  if (simple) return simple;
  if (isCombination(line))
    return parseCombination(line, depth, (filter, inner) => parseCondition(filter, today, inner));
  throw new Refusal('invalid', unknownInstruction(line, depth > 0 ? quote(line) : 'That'));
}

function unknownInstruction(line: string, subject: string): string {
  const [word = ''] = line.split(' ', 1);
  if (fieldNamed(word)?.text ?? word === 'tag')
    return `Follow ${quote(word)} with includes, does not include, regex matches or regex does not match, and some text.`;
  const dates = fieldsWith('day').map((name) => (name === 'start' ? 'starts' : name));
  const fields = ['priority', 'status.type', ...dates, ...fieldsWith('text')].join(', ');
  return `${subject} is not an instruction. One begins with not done, has, no, is, ${fields}, sort by, group by, limit, hide or show.`;
}

function phraseCondition(line: string): Predicate | undefined {
  if (line === 'exclude sub-items') return ({ isSubItem }) => !isSubItem;
  for (const [yes, no, predicate] of PHRASES) {
    if (line === yes) return predicate;
    if (line === no) return not(predicate);
  }
  const [, has, name = ''] =
    /^(has|no) (\w+) date$/.exec(line) ?? /^()(\w+) date is invalid$/.exec(line) ?? [];
  const day = fieldNamed(name)?.day;
  if (!day) return undefined;
  if (has) return (record) => (day(record) !== undefined) === (has === 'has');
  return name === 'happens' ? undefined : (record) => day(record) === INVALID_DAY;
}

function statusCondition(line: string): Predicate | undefined {
  if (!/^status\.type/i.test(line)) return undefined;
  const [, negation, name = ''] = /^status\.type is (not )?(\S+)$/i.exec(line) ?? [];
  const type = STATUS_TYPES.find((each) => each === name.toUpperCase());
  if (!type)
    throw new Refusal(
      'invalid',
      `Follow "status.type" with is or is not, and one of ${STATUS_TYPES.join(', ')}.`,
    );
  return ({ status }) => (status.type === type) === !negation;
}

function priorityCondition(line: string): Predicate | undefined {
  if (!/^priority\b/i.test(line)) return undefined;
  const [, relation, name] =
    /^priority(?:\s+is)?(?:\s+(above|below|not))?\s+(\w+)$/.exec(line.toLowerCase()) ?? [];
  const rank = PRIORITY_NAMES.findIndex((each) => each === name);
  if (rank < 0)
    throw new Refusal(
      'invalid',
      `Follow "priority is" with above, below, not or nothing, and one of ${PRIORITY_NAMES.join(', ')}.`,
    );
  if (relation === 'above') return (record) => priorityRank(record) < rank;
  if (relation === 'below') return (record) => priorityRank(record) > rank;
  return (record) => (priorityRank(record) === rank) === !relation;
}

function dateCondition(line: string, today: Day): Predicate | undefined {
  const [, word = '', phrase = '', relation = '', when = ''] =
    /^(\w+) ((?:((?:[oi]n or )?(?:before|after)|[oi]n)(?![a-z]))? ?(.*))/i.exec(
      line.replace(/\s+/g, ' '),
    ) ?? [];
  const name = word.toLowerCase();
  const day = name === 'starts' ? FIELDS.start.day : fieldNamed(name)?.day;
  if (!day || name === 'start') return undefined;
  if (/<%.*%>/.test(phrase))
    throw new Refusal('invalid', 'This is template text that has not been filled in.');
  // In "in two weeks", the first word belongs to the date.
  const range = parseRange(when, today) ?? parseRange(phrase.replace(/^[oi]n or /i, ''), today);
  if (!range)
    throw new Refusal(
      'invalid',
      `${quote(when)} is not a date. Try today, next monday, in 2 weeks, this month, 2026-W12 or YYYY-MM-DD.`,
    );

  const accepts = relationTo(range, relation.toLowerCase());
  // A task with no start date can be started at any time.
  const test = (value: Day | undefined): boolean =>
    value === undefined ? name === 'starts' : value !== INVALID_DAY && accepts(value);
  if (name === 'happens')
    return ({ start, scheduled, due }) => test(start) || test(scheduled) || test(due);
  return (record) => test(day(record));
}

function relationTo({ first, last }: DayRange, relation: string): (day: Day) => boolean {
  if (relation === 'before') return (day) => day < first;
  if (relation === 'after') return (day) => day > last;
  if (relation.endsWith('before')) return (day) => day <= last;
  if (relation.endsWith('after')) return (day) => day >= first;
  return (day) => day >= first && day <= last;
}

function textCondition(line: string): Predicate | undefined {
  const [, name = '', written = '', wanted = ''] =
    /^([\w.]+) (includes?|do(?:es)? not include|regex matches|regex does not match) (.*)/i.exec(
      line,
    ) ?? [];
  const operator = written.toLowerCase();
  const isTag = /^tags?$/i.test(name);
  const read = isTag ? FIELDS.tags.text : fieldNamed(name)?.text;
  if (!read || (!isTag && /^(?:include$|do )/.test(operator))) return undefined;

  const matches = operator.startsWith('regex') ? matchesRegex(wanted) : includesText(wanted);
  const predicate: Predicate = (record, search) => {
    const text = read(record, search);
    return typeof text === 'string' ? matches(text) : text.some(matches);
  };
  return operator.includes('not') ? not(predicate) : predicate;
}

function matchesRegex(written: string): (text: string) => boolean {
  const test = parseRegex(composed(written));
  return (text) => test(composed(text));
}

function includesText(written: string): (text: string) => boolean {
  const wanted = foldCase(written);
  return (text) => foldCase(text).includes(wanted);
}
