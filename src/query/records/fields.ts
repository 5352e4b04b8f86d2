import { weekdayName, type Day } from '../../core/day';
import { toFilename, toFolder, toRoot, withoutExtension } from './paths';
import { INVALID_DAY, type DateName, type TaskRecord } from './record';
import { isDone, validDay, type Search } from './search';
import { STATUS_TYPES } from './settings';

type Read<T> = (record: TaskRecord, search: Search) => T;

/** Numbers sort rising, and text as a dictionary would, with "2" before "10". */
export type SortKey = { number: Read<number> } | { text: Read<string> };

export interface Grouping {
  key: Read<string | readonly string[]>;
  /** Gives the text whose dictionary order a group takes, if that is not the key. */
  orderAs?: (key: string) => string;
  /** Gives the heading that a key is shown as, if that is not the key. */
  label?: (key: string) => string;
  isDescending?: true;
}

/**
 * Each part that a field has gives the language an instruction for it: `includes`, `before`, `sort
 * by` or `group by`.
 */
export interface QueryField {
  text?: Read<string | readonly string[]>;
  day?: (record: TaskRecord) => Day | undefined;
  sort?: SortKey;
  group?: Grouping;
}

export const PRIORITY_NAMES = ['highest', 'high', 'medium', 'none', 'low', 'lowest'] as const;
const PRIORITY_LABELS = ['Highest', 'High', 'Medium', 'Normal', 'Low', 'Lowest'];

/** Ranks a task's priority, from 0 for the highest. */
export const priorityRank = ({ task }: TaskRecord): number =>
  PRIORITY_NAMES.indexOf(task.priority ?? 'none');

const typeRank = ({ status }: TaskRecord): number => STATUS_TYPES.indexOf(status.type);
const readPath = ({ task }: TaskRecord): string => task.path ?? '';
const readNoteName = (record: TaskRecord): string => withoutExtension(toFilename(readPath(record)));

const textField = (text: Read<string>): QueryField => ({
  text,
  sort: { text },
  group: { key: text },
});

type DateField = Required<Omit<QueryField, 'text'>>;

function dateField(name: string, day: (record: TaskRecord) => Day | undefined): DateField {
  const sort: SortKey = {
    number(record, search) {
      const value = day(record);
      if (value === undefined) return Infinity;
      return value === INVALID_DAY ? -Infinity : -search.daysSince(value);
    },
  };
  const missing = `No ${name} date`;
  const group: Grouping = {
    key: (record) => (day(record) === INVALID_DAY ? '' : (day(record) ?? missing)),
    label(key) {
      if (key === '') return `Invalid ${name} date`;
      return key === missing ? key : `${key} ${weekdayName(key)}`;
    },
  };
  return { day, sort, group };
}

const writtenDate = (name: DateName): DateField => dateField(name, (record) => record[name]);

/** The Tasks plugin orders these groups by their Markdown, in which `_` and `\` are escaped. */
const pathGrouping = (part: (path: string) => string): Grouping => ({
  key: (record) => part(readPath(record)),
  orderAs: (key) => key.replace(/[\\_]/g, '\\$&'),
});

const earliestDay = ({ start, scheduled, due }: TaskRecord): Day | undefined =>
  [start, scheduled, due].filter(validDay).sort()[0];

const LEADING_MARKS = [
  /^\*\*([^*]+)\*\*/,
  /^\*([^*]+)\*/,
  /^==([^=]+)==/,
  /^__([^_]+)__/,
  /^_([^_]+)_/,
];

/** A description sorts by the words that are seen, when it starts with a link or with emphasis. */
function visibleStart({ description }: TaskRecord): string {
  if (!/^[[*=_]/.test(description)) return description;
  const unlinked = description.replace(/^\[\[?([^\]]*)\]\]?/, (_, inner: string) =>
    inner.slice(inner.indexOf('|') + 1),
  );
  return LEADING_MARKS.reduce((text, marks) => text.replace(marks, '$1'), unlinked);
}

/**
 * Gives a random order that holds for a day. It is the TinySimpleHash that the Tasks plugin uses,
 * so the two agree.
 */
function shuffled({ description }: TaskRecord, { today }: Search): number {
  const text = `${today} ${description}`;
  let hash = 9;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 9 ** 9);
  return hash ^ (hash >>> 9);
}

/** A query can name these fields. Names are matched by their start, so `status` comes after `status.name`. */
export const FIELDS = {
  'status.name': textField(({ status }) => status.name),
  'status.type': {
    sort: { number: typeRank },
    group: {
      key: (record) => String(typeRank(record)),
      label: (key) => STATUS_TYPES[Number(key)] ?? key,
    },
  },
  status: {
    sort: { number: (record) => Number(isDone(record)) },
    group: { key: (record) => (isDone(record) ? 'Done' : 'Todo') },
  },
  priority: {
    sort: { number: priorityRank },
    group: {
      key: (record) => String(priorityRank(record)),
      label: (key) => `${PRIORITY_LABELS[Number(key)] ?? key} priority`,
    },
  },
  urgency: {
    sort: { number: (record, search) => -search.urgency(record) },
    group: { key: (record, search) => search.urgency(record).toFixed(2), isDescending: true },
  },
  due: writtenDate('due'),
  scheduled: writtenDate('scheduled'),
  start: writtenDate('start'),
  created: writtenDate('created'),
  done: writtenDate('done'),
  cancelled: writtenDate('cancelled'),
  happens: dateField('happens', earliestDay),
  recurring: {
    sort: { number: (record, search) => Number(!search.recurrence(record)) },
    group: { key: (record, search) => (search.recurrence(record) ? 'Recurring' : 'Not Recurring') },
  },
  recurrence: {
    text: (record, search) => search.recurrence(record),
    group: { key: (record, search) => search.recurrence(record) || 'None' },
  },
  description: { text: ({ description }) => description, sort: { text: visibleStart } },
  tags: {
    text: ({ hashtags }) => hashtags,
    group: { key: ({ hashtags }) => (hashtags.length > 0 ? hashtags : '(No tags)') },
  },
  id: textField(({ sharedId }) => sharedId),
  path: {
    text: readPath,
    sort: { number: (record, search) => search.pathRanks().get(readPath(record)) ?? 0 },
    group: pathGrouping((path) => path.replace('.md', '')),
  },
  root: { text: (record) => toRoot(readPath(record)), group: pathGrouping(toRoot) },
  folder: { text: (record) => toFolder(readPath(record)), group: pathGrouping(toFolder) },
  filename: {
    ...textField((record) => toFilename(readPath(record))),
    // The Tasks plugin orders these groups as links, whose closing bracket puts "Plan 2" before
    // "Plan".
    group: { key: readNoteName, orderAs: (key) => `${key}]` },
  },
  heading: {
    text: ({ heading }: TaskRecord) => heading,
    sort: { text: ({ heading }) => heading },
    group: { key: ({ heading }) => heading || '(No heading)' },
  },
  backlink: {
    group: {
      key(record) {
        const [note, { heading }] = [readNoteName(record), record];
        return heading ? `${note}#${heading}|\n${note} > ${heading}]` : `${note}]`;
      },
      label: (key) => key.slice(key.indexOf('\n') + 1, -1),
    },
  },
  random: { sort: { number: shuffled } },
} satisfies Record<string, QueryField>;

/** Lists the names of the fields that have this part, for messages. */
export const fieldsWith = (part: keyof QueryField): string[] =>
  Object.entries(FIELDS).flatMap(([name, field]) => (part in field ? name : []));
