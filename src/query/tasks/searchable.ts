import { once } from '../../core/once';
import { type QueryContext, parseQuery } from './query';
import type { TaskRecord } from '../records/record';
import { type QueryResult, runQuery } from './run';
import { Search } from '../records/search';
import type { QuerySettings } from '../records/settings';

const MOST_KEPT = 64;

/** A vault's tasks and settings as one read found them. Neither changes, so a result can be kept. */
export class Searchable {
  private readonly results = new Map<string, QueryResult>();

  private search: Search | undefined;
  private readonly byId = once(
    () => new Map(this.records.map((record) => [record.task.id, record])),
  );

  constructor(
    /** There is a record for every entry, in any state, in the order of path and line. */
    readonly records: readonly TaskRecord[],
    private readonly settings: QuerySettings,
  ) {}

  recordOf(id: string): TaskRecord | undefined {
    return this.byId().get(id);
  }

  /**
   * Runs a query, and keeps the result because views and paging ask the same again. A caller must
   * not change it.
   */
  query(text: string, context: Omit<QueryContext, 'settings'>): QueryResult {
    const query = parseQuery(text, { ...context, settings: this.settings });
    const key = [query.today, ...query.instructions].join('\n');
    if (this.search?.today !== query.today)
      this.search = new Search(
        query.today,
        this.records.filter(({ isQueried }) => isQueried),
      );
    const result = this.results.get(key) ?? runQuery(query, this.search);
    if (this.results.size >= MOST_KEPT) this.results.clear();
    this.results.set(key, result);
    return result;
  }
}
