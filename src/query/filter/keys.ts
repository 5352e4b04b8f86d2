import type { Day } from '../../core/day';
import type { Hindrance } from '../../core/lists';
import { Refusal } from '../../core/refusal';
import { isFinished, isOpen } from '../../core/task';
import { WHEN_EXAMPLES } from '../../core/when';
import { SOURCE_NAMES } from '../../sources';
import { PAST_EXAMPLES, parseDayPhrase, parsePastDay } from './days';
import { quote } from '../records/error';
import { FIELDS, PRIORITY_NAMES, priorityRank } from '../records/fields';
import { parseMinutes } from '../../markdown/fields/estimates';
import type { TaskRecord } from '../records/record';
import { validDay } from '../records/search';
import { foldCase, lookUp } from '../records/text';

export type Test = (record: TaskRecord) => boolean;

export interface FilterKey {
  /** The summary is one line about the key, for completion and help. */
  summary: string;
  /** Completion offers these values after the colon. */
  values: readonly string[];
  parse(value: string, today: Day): Test;
}

export const STATUS_TESTS: Record<string, Test> = {
  open: ({ task }) => isOpen(task),
  'in-progress': ({ task }) => task.status === 'in-progress',
  done: ({ task }) => task.status === 'done',
  cancelled: ({ task }) => task.status === 'cancelled',
};

const hasHindrance =
  (hindrance: Hindrance): Test =>
  ({ standing }) =>
    standing.hindrances?.includes(hindrance) ?? false;

const STATE_TESTS: Record<string, Test> = {
  ...STATUS_TESTS,
  waiting: hasHindrance('waiting'),
  someday: hasHindrance('someday'),
  blocked: hasHindrance('blocked'),
  recurring: ({ task }) => task.recurrence !== undefined,
  claimed: ({ task }) => task.claimedBy !== undefined,
  today: ({ standing }) => standing.list === 'today',
  inbox: ({ standing }) => standing.list === 'inbox',
  upcoming: ({ standing }) => standing.isUpcoming ?? false,
  anytime: ({ standing }) => standing.list === 'anytime' || standing.list === 'old-captures',
  'old-capture': ({ standing }) => standing.list === 'old-captures',
};

function refuse(value: string, what: string, right: string): never {
  throw new Refusal('invalid', `${quote(value)} is not ${what}. Use ${right}.`);
}

const choiceKey = (summary: string, what: string, tests: Record<string, Test>): FilterKey => ({
  summary,
  values: Object.keys(tests),
  parse: (value) =>
    lookUp(tests, value.toLowerCase()) ??
    refuse(value, what, `one of ${Object.keys(tests).join(', ')}`),
});

const textKey = (
  summary: string,
  matches: (text: string, wanted: string) => boolean,
  read: ReadValue<string>,
): FilterKey => ({
  summary,
  values: [],
  parse(value) {
    const wanted = foldCase(value);
    return (record) => matches(foldCase(read(record) ?? ''), wanted);
  },
});
const equals = (text: string, wanted: string): boolean => text === wanted;
const includes = (text: string, wanted: string): boolean => text.includes(wanted);

type ReadValue<T> = (record: TaskRecord) => T | undefined;
type Value = string | number;

/** Reads `none`, `any`, or what `ordered` does. */
function comparison<T extends Value>(
  text: string,
  parse: (text: string) => T,
  read: ReadValue<T>,
): Test {
  if (/^none$/i.test(text)) return (record) => read(record) === undefined;
  if (/^any$/i.test(text)) return (record) => read(record) !== undefined;
  return ordered(text, parse, read);
}

/** Reads a value with an optional `<`, `<=`, `>` or `>=` before it. */
function ordered<T extends Value>(
  text: string,
  parse: (text: string) => T,
  read: ReadValue<T>,
): Test {
  const operator = /^[<>]?=?/.exec(text)?.[0] ?? '';
  const wanted = parse(text.slice(operator.length));
  const acceptsEqual = operator === '' || operator.endsWith('=');
  return (record) => {
    const value = read(record);
    if (value === undefined) return false;
    return value === wanted ? acceptsEqual : operator.startsWith(value < wanted ? '<' : '>');
  };
}

const planningKey = (name: 'due' | 'scheduled'): FilterKey => ({
  summary: `The day that it is ${name}`,
  values: ['today', '<=today', 'tomorrow', '<=friday', 'any', 'none'],
  parse: (text, today) =>
    comparison(
      text,
      (value) =>
        parseDayPhrase(value, today) ??
        refuse(value, 'a day', `none, any, today, ${WHEN_EXAMPLES}`),
      (record) => validDay(FIELDS[name].day(record)),
    ),
});

/** Gives a priority's name a number that rises with the priority. */
function weighPriority(value: string): number {
  const rank = PRIORITY_NAMES.findIndex((name) => name === value.toLowerCase());
  return rank < 0 ? refuse(value, 'a priority', `one of ${PRIORITY_NAMES.join(', ')}`) : -rank;
}

/** The parser, its messages and completion all take the filter's keys from this table. */
export const FILTER_KEYS: Record<string, FilterKey> = {
  is: choiceKey('Its status, or the list that it is in', 'a value of is:', STATE_TESTS),
  project: textKey("Its project's whole name", equals, ({ task }) => task.project),
  repo: textKey("An issue's repository, as owner/name", equals, ({ task }) =>
    task.kind === 'issue' ? task.project : undefined,
  ),
  source: choiceKey(
    'Where it comes from',
    'a source',
    Object.fromEntries(
      SOURCE_NAMES.map((name): [string, Test] => [name, ({ task }) => task.source === name]),
    ),
  ),
  vault: textKey(
    "Its vault's whole name",
    equals,
    ({ task, standing }) => task.vault ?? standing.loneVault,
  ),
  path: textKey("A part of its note's path", includes, FIELDS.path.text),
  heading: textKey('A part of the heading above it', includes, FIELDS.heading.text),
  priority: {
    summary: 'Its priority',
    values: [...PRIORITY_NAMES, '>=high', '>=medium'],
    parse: (text) => ordered(text, weighPriority, (record) => -priorityRank(record)),
  },
  due: planningKey('due'),
  scheduled: planningKey('scheduled'),
  done: {
    summary: 'The day that it was done',
    values: ['today', 'yesterday', '>=monday', 'any', 'none'],
    parse: (text, today) =>
      comparison(
        text,
        (value) =>
          parsePastDay(value, today) ?? refuse(value, 'a day', `none, any, ${PAST_EXAMPLES}`),
        ({ task }) => (isFinished(task) ? (task.doneOn ?? task.noteDay) : undefined),
      ),
  },
  minutes: {
    summary: 'Its estimate',
    values: ['<=15', '<=30', '<=60', 'any', 'none'],
    parse: (text) =>
      comparison(
        text,
        (value) =>
          parseMinutes(value) ?? refuse(value, 'a length of time', 'none, any, 30, <=30 or >1h30m'),
        ({ task }) => task.minutes,
      ),
  },
};
