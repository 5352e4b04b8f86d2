import { type Day, FIRST_DAY, LAST_DAY } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { isOpen } from '../../core/task';
import { plainTitle } from '../../core/words';
import { parsePastDay } from './days';
import { QueryError, type Span, quote, withSpan } from '../records/error';
import { FILTER_KEYS, STATUS_TESTS, type Test } from './keys';
import type { TaskRecord } from '../records/record';
import { foldAccents, foldCase, lookUp } from '../records/text';

export interface Filter {
  /** `twins` are the other lines that stand for the same task. */
  matches(record: TaskRecord, twins?: TaskRecord[]): boolean;
  /** No match was finished before this day, so sources need read only that far back. */
  finishedSince: Day | undefined;
  /** This is false if only open tasks can match, so that finished ones need not be gathered. */
  includesFinished: boolean;
  /** The filter asks for notes by their path. A term that only leaves a path out does not. */
  namesPath: boolean;
}

/** A choice is one of a term's values, which commas separate. The key of a plain word is empty. */
interface Choice {
  key: string;
  value: string;
}

interface Term {
  choices: Choice[];
  isNegated: boolean;
  test: Filter['matches'];
}

const LONGEST_FILTER = 2000;
const TAG = '#';
const TERM = /(?:"[^"]*"?|[^\s"])+/g;
const CHOICE = /(?:"[^"]*"|[^,"])+/g;
/** This matches a term's key. A colon before `//` makes no key, so that a pasted link is a word. */
const KEY = /^(?:#|([a-z][a-z._-]*):(?!\/\/))/i;

/** Parses a filter, or throws a `QueryError` that names the wrong word. An empty filter finds every open task. */
export function parseFilter(text: string, today: Day): Filter {
  if (text.length > LONGEST_FILTER)
    throw new QueryError(
      'too-large',
      'A filter can have at most 2,000 characters.',
      toSpan(text, 0, 0),
    );

  const terms = [...text.matchAll(TERM)].map(({ 0: term, index }) => {
    const span = toSpan(text, index, term.length);
    return withSpan({ lead: `In ${quote(term)}`, span }, () => parseTerm(term, today));
  });
  const choices = terms.flatMap((term) => term.choices);
  const statuses = choices.flatMap(({ key, value }) =>
    key === 'is' && lookUp(STATUS_TESTS, value.toLowerCase()) ? value.toLowerCase() : [],
  );
  const hasDoneDay = choices.some(({ key }) => key === 'done');
  const includesFinished = hasDoneDay || statuses.length > 0;

  const tests = terms.map(({ test }) => test);
  if (!includesFinished) tests.unshift(({ task }) => isOpen(task));
  // Cancelled is not done, though `is:cancelled done:today` may ask when it was dropped.
  if (hasDoneDay && statuses.length === 0) tests.unshift(({ task }) => task.status !== 'cancelled');
  return {
    includesFinished,
    namesPath: terms.some(
      (term) => !term.isNegated && term.choices.some(({ key }) => key === 'path'),
    ),
    finishedSince: includesFinished ? finishedSince(terms, today) : undefined,
    matches: (record, twins) =>
      record.task.kind !== 'check' && tests.every((test) => test(record, twins)),
  };
}

function finishedSince(terms: Term[], today: Day): Day | undefined {
  const findEarliest = ({ key, value }: Choice): Day => {
    if (key === 'is' && /^(?:open|in-progress)$/i.test(value)) return LAST_DAY;
    const day =
      key === 'done' && !value.startsWith('<') && parsePastDay(value.replace(/^>?=?/, ''), today);
    return day || FIRST_DAY;
  };
  const earliest = terms
    .flatMap(({ choices, isNegated }) =>
      isNegated ? [] : choices.map(findEarliest).sort().slice(0, 1),
    )
    .reduce((a, b) => (a > b ? a : b), FIRST_DAY);
  return earliest === LAST_DAY ? undefined : earliest;
}

function parseTerm(term: string, today: Day): Term {
  if (term.split('"').length % 2 === 0)
    throw new Refusal('invalid', 'A quotation mark is never closed.');
  const isNegated = term.length > 1 && term.startsWith('-');
  let key = '';
  const choices = (term.slice(Number(isNegated)).match(CHOICE) ?? [',']).map((choice) => {
    const [prefix = '', name] = KEY.exec(choice) ?? [];
    // In `is:today,inbox` the second value has the key of the first.
    if (prefix) key = name?.toLowerCase() ?? TAG;
    return { key, value: choice.slice(prefix.length).replaceAll('"', '') };
  });
  const tests = choices.map((choice) => overLines(choice, parseChoice(choice, today)));
  return {
    choices,
    isNegated,
    test: (record, twins) => tests.some((test) => test(record, twins)) !== isNegated,
  };
}

/**
 * A task that is written on several lines has whatever any of them has, and lacks only what they
 * all lack. Only its state goes by the one line.
 */
function overLines({ key, value }: Choice, test: Test): Filter['matches'] {
  if (key === 'is' || key === 'done') return test;
  return key !== '' && key !== TAG && /^none$/i.test(value)
    ? (record, twins = []) => test(record) && twins.every(test)
    : (record, twins = []) => test(record) || twins.some(test);
}

function parseChoice({ key, value }: Choice, today: Day): Test {
  if (key === '') return parseWords(value);
  if (key === TAG) return parseTag(value);
  const known = lookUp(FILTER_KEYS, key);
  if (!known) {
    const keys = Object.keys(FILTER_KEYS).join(', ');
    throw new Refusal(
      'invalid',
      `${quote(key)} is not a key. Use one of ${keys}, or put the text in quotation marks.`,
    );
  }
  if (value === '') {
    const examples = known.values.length > 0 ? `, such as ${known.values.join(', ')}` : '';
    throw new Refusal('invalid', `A value must follow the colon${examples}.`);
  }
  return known.parse(value, today);
}

function parseWords(words: string): Test {
  const wanted = foldAccents(words).replace(/\s+/g, ' ');
  // A phrase may run across a link or emphasis, whose marks the reader does not see.
  const isPhrase = wanted.includes(' ');
  return ({ task: { title } }) =>
    foldAccents(title).includes(wanted) ||
    (isPhrase && /[[*_=~`]/.test(title) && foldAccents(plainTitle(title)).includes(wanted));
}

function parseTag(name: string): Test {
  const wanted = `${foldCase(name).replace(/\/$/, '')}/`;
  if (wanted === '/') throw new Refusal('invalid', "A tag's name must follow the #.");
  return ({ task }) => task.tags.some((tag) => `${foldCase(tag)}/`.startsWith(wanted));
}

function toSpan(text: string, index: number, length: number): Span {
  const lines = text.slice(0, index).split(/\r\n?|\n/);
  const start = lines.at(-1)?.length ?? 0;
  return { line: lines.length, start, end: start + length };
}

export interface Completion {
  /** The label is the key or value, as it is shown. */
  label: string;
  summary: string;
  /** This is the whole filter, with its last term completed. */
  filter: string;
}

/** Lists the keys, or one key's values, that could finish the term that is being typed. */
export function completeFilter(text: string): Completion[] {
  const term = text.split(/\s/).at(-1)?.replace(/^-/, '') ?? '';
  const colon = term.indexOf(':');
  const key = colon < 0 ? undefined : lookUp(FILTER_KEYS, term.slice(0, colon).toLowerCase());
  const typed = key ? term.slice(Math.max(colon, term.lastIndexOf(',')) + 1) : term;
  const offers = key
    ? key.values.map((label) => ({ label, summary: key.summary }))
    : Object.entries(FILTER_KEYS).map(([name, { summary }]) => ({ label: `${name}:`, summary }));
  const kept = text.slice(0, text.length - typed.length);
  return offers
    .filter(({ label }) => label !== typed && label.startsWith(typed.toLowerCase()))
    .map((offer) => ({ ...offer, filter: kept + offer.label + (key ? ' ' : '') }));
}
