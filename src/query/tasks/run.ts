import type { Task } from '../../core/task';
import { FIELDS, type SortKey } from '../records/fields';
import type { QueryLayout } from './layout';
import type { Grouper, Query, Sorter } from './query';
import type { TaskRecord } from '../records/record';
import { Search } from '../records/search';
import { composed } from '../records/text';

export interface TaskGroup {
  /** A group has one name for each `group by`, outermost first, as plain text. */
  names: string[];
  tasks: Task[];
}

export interface QueryResult {
  /** This many tasks match, before any limit. */
  total: number;
  /** This many tasks are in the groups. A task that is in several counts once. */
  shown: number;
  /** A query with no `group by` has one group, with no names. */
  groups: TaskGroup[];
  layout: QueryLayout;
}

const LINE: SortKey = { number: ({ task }) => task.line ?? 0 };
const { 'status.type': statusType, urgency, due, priority, path } = FIELDS;
/** The Tasks plugin's own order settles whatever a query's `sort by` leaves tied. */
const LAST_SORTERS = [statusType.sort, urgency.sort, due.sort, priority.sort, path.sort, LINE].map(
  (key): Sorter => ({ key, isReversed: false }),
);

export const selectMatching = ({ conditions }: Query, search: Search): readonly TaskRecord[] =>
  conditions.reduce(
    (kept, holds) => kept.filter((record) => holds(record, search)),
    search.records,
  );

export function runQuery(query: Query, search: Search): QueryResult {
  const { columns, groupLimit, layout } = query;
  const matching = selectMatching(query, search);
  const unused = LAST_SORTERS.filter(({ key }) => query.sorters.every((each) => each.key !== key));
  const listed = sorted(matching, [...query.sorters, ...unused], search).slice(0, query.limit);

  const groupers = columns ? [columns, ...query.groupers] : query.groupers;
  const limit = groupers.length > 0 ? groupLimit : undefined;
  const groups = grouped(listed, groupers, search).map(({ names, members }) => ({
    names,
    tasks: members.slice(0, limit).map(({ task }) => task),
  }));
  const shown =
    limit === undefined ? listed.length : new Set(groups.flatMap(({ tasks }) => tasks)).size;
  return { total: matching.length, shown, groups, layout };
}

/** Each key is worked out once for each task, as a number, so that a comparison is only arithmetic. */
function sorted(records: readonly TaskRecord[], sorters: Sorter[], search: Search): TaskRecord[] {
  const columns = sorters.map(({ key, isReversed }) =>
    computeKeys(records, key, search).map((value) => (isReversed ? -value : value)),
  );
  const compareRows = (a: number, b: number): number => {
    for (const keys of columns) if (keys[a] !== keys[b]) return (keys[a] ?? 0) - (keys[b] ?? 0);
    return 0;
  };
  return [...records.keys()]
    .sort(compareRows)
    .map((row) => records[row])
    .filter((record) => record !== undefined);
}

function computeKeys(records: readonly TaskRecord[], key: SortKey, search: Search): number[] {
  if ('number' in key) return records.map((record) => key.number(record, search));
  const texts = records.map((record) => key.text(record, search));
  const ranks = search.rankTexts(texts);
  return texts.map((text) => ranks.get(text) ?? 0);
}

interface RecordGroup {
  names: string[];
  members: TaskRecord[];
}

function grouped(records: TaskRecord[], groupers: Grouper[], search: Search): RecordGroup[] {
  let groups: RecordGroup[] = [{ names: [], members: records }];
  for (const { grouping, isReversed } of groupers) {
    groups = groups.flatMap(({ names, members }) => {
      const byKey = new Map<string, TaskRecord[]>();
      for (const record of members) {
        const keys = grouping.key(record, search);
        for (const key of typeof keys === 'string' ? [keys] : keys) {
          const group = byKey.get(key) ?? byKey.get(composed(key));
          if (!group) byKey.set(composed(key), [record]);
          else if (group.at(-1) !== record) group.push(record);
        }
      }
      const { orderAs = (key) => key } = grouping;
      const keysByOrder = new Map([...byKey.keys()].map((key) => [orderAs(key), key]));
      const keys = search
        .inDictionaryOrder(keysByOrder.keys())
        .map((text) => keysByOrder.get(text) ?? text);
      return (isReversed ? keys.reverse() : keys).map((key) => ({
        names: [...names, grouping.label?.(key) ?? key],
        members: byKey.get(key) ?? [],
      }));
    });
  }
  return groups;
}
