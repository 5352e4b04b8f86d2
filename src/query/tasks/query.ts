import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { NO_JAVASCRIPT, parseCondition } from './conditions';
import { quote, withSpan } from '../records/error';
import {
  FIELDS,
  fieldsWith,
  type QueryField,
  type Grouping,
  type SortKey,
} from '../records/fields';
import { instructionsIn } from './instructions';
import { defaultLayout, noteDefaults, parseLayoutOption, type QueryLayout } from './layout';
import type { Predicate } from '../records/search';
import { DEFAULT_QUERY_SETTINGS } from '../records/settings';
import { lookUp } from '../records/text';

export interface QueryContext {
  today: Day;
  /** The query is in the note at this path, relative to the vault. */
  path?: string | undefined;
  /** The properties are that note's front matter. */
  properties?: Record<string, unknown> | undefined;
}

export interface Sorter {
  key: SortKey;
  isReversed: boolean;
}

export interface Grouper {
  grouping: Grouping;
  isReversed: boolean;
}

/** A query's dates are fixed to the day that it was parsed on. */
export interface Query {
  today: Day;
  /** These instructions were applied, with presets and placeholders filled in. */
  instructions: string[];
  conditions: Predicate[];
  sorters: Sorter[];
  groupers: Grouper[];
  /** `view columns by` gives this grouping, which is the outermost. */
  columns?: Grouper | undefined;
  limit?: number;
  groupLimit?: number;
  layout: QueryLayout;
}

const IGNORE_GLOBAL = /^ignore global query/i;
const MOST_GROUPERS = 10;
/**
 * Each grouping by tags multiplies the groups that a task is in by the number of its tags, so there
 * is a limit.
 */
const MOST_TAG_GROUPERS = 2;

/** These instructions do not select tasks. Each function is given what its pattern captured. */
const INSTRUCTIONS: [RegExp, (query: Query, ...captured: (string | undefined)[]) => void][] = [
  [/^short/i, ({ layout }) => (layout.isShort = true)],
  [/^full/i, ({ layout }) => (layout.isShort = false)],
  [/^explain/i, ({ layout }) => (layout.explanation = [])],
  [IGNORE_GLOBAL, () => undefined],
  [
    /^limit (groups )?(?:to )?(\d+)/i,
    (query, groups, count) => (query[groups ? 'groupLimit' : 'limit'] = Number(count)),
  ],
  [/^sort by (.*)/i, ({ sorters }, text = '') => sorters.push(...parseSorters(text.toLowerCase()))],
  [/^group by (.*)/i, ({ groupers }, text = '') => addGrouper(groupers, parseGrouper(text))],
  [/^view +list$/i, (query) => (query.columns = undefined)],
  [/^view +columns +by (.*)/i, (query, text = '') => (query.columns = parseGrouper(text))],
  [
    /^(?:hide|(show)) +(.*)/i,
    ({ layout }, show, text = '') => (layout.shows[parseLayoutOption(text)] = show !== undefined),
  ],
];

/** Parses Obsidian Tasks' query language. Throws a `QueryError` that quotes the wrong line. */
export function parseQuery(
  text: string,
  context: QueryContext,
  settings = DEFAULT_QUERY_SETTINGS,
): Query {
  const { today, path, properties = {} } = context;
  const around = { path, properties, presets: settings.presets };
  const own = [
    ...instructionsIn(noteDefaults(properties), around, "the note's properties"),
    ...instructionsIn(text, around),
  ];
  const instructions = own.some((each) => IGNORE_GLOBAL.test(each.text))
    ? own
    : [...instructionsIn(settings.globalQuery, around, 'the global query'), ...own];

  const query: Query = {
    today,
    instructions: instructions.map((each) => each.text),
    conditions: [],
    sorters: [],
    groupers: [],
    layout: defaultLayout(),
  };
  for (const each of instructions) withSpan(each, () => apply(query, each.text));
  query.layout.explanation &&= query.instructions;
  return query;
}

function apply(query: Query, line: string): void {
  for (const [pattern, change] of INSTRUCTIONS) {
    const match = pattern.exec(line);
    if (!match) continue;
    change(query, ...match.slice(1));
    return;
  }
  query.conditions.push(parseCondition(line, query.today));
}

/** Like the Tasks plugin, this ignores whatever follows the field and its `reverse`. */
function parseSorters(text: string): Sorter[] {
  if (/^function\b/.test(text)) throw new Refusal('invalid', NO_JAVASCRIPT);
  const [tag, reverse, position = '1'] = /^tag( reverse)?\s*(\d+)?/.exec(text) ?? [];
  if (tag)
    return tagKeys(Number(position)).map((key) => ({ key, isReversed: reverse !== undefined }));
  for (const [name, { sort }] of Object.entries<QueryField>(FIELDS)) {
    if (sort && text.startsWith(name))
      return [{ key: sort, isReversed: text.startsWith(`${name} reverse`) }];
  }
  throw new Refusal(
    'invalid',
    `Tasks cannot be sorted by ${quote(text)}. Use one of ${[...fieldsWith('sort'), 'tag'].join(', ')}.`,
  );
}

/** Tasks with too few tags come after the others, and those with none come last. */
function tagKeys(position: number): SortKey[] {
  if (position < 1) throw new Refusal('invalid', 'Tags are counted from 1.');
  return [
    {
      number: ({ hashtags }) => Number(hashtags.length < position) + Number(hashtags.length === 0),
    },
    { text: ({ hashtags }) => hashtags[position - 1] ?? '' },
  ];
}

function parseGrouper(text: string): Grouper {
  if (/^function\b/i.test(text)) throw new Refusal('invalid', NO_JAVASCRIPT);
  const name = text.replace(/ reverse$/i, '');
  const grouping = lookUp<QueryField>(FIELDS, name.toLowerCase())?.group;
  if (!grouping)
    throw new Refusal(
      'invalid',
      `Tasks cannot be grouped by ${quote(name)}. Use one of ${fieldsWith('group').join(', ')}.`,
    );
  return { grouping, isReversed: (name !== text) !== (grouping.isDescending ?? false) };
}

function addGrouper(groupers: Grouper[], grouper: Grouper): void {
  if (groupers.push(grouper) > MOST_GROUPERS)
    throw new Refusal('too-large', `Groups can be nested at most ${MOST_GROUPERS} deep.`);
  if (groupers.filter(({ grouping }) => grouping === FIELDS.tags.group).length > MOST_TAG_GROUPERS)
    throw new Refusal('too-large', `A query can group by tags at most ${MOST_TAG_GROUPERS} times.`);
}
