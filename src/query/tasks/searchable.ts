import { getOrMake } from '../../core/collections';
import type { Day } from '../../core/day';
import { once } from '../../core/once';
import { RecentMap } from '../../core/recent-map';
import { type Query, type QueryContext, parseQuery } from './query';
import type { TaskRecord } from '../records/record';
import { type QueryResult, runQuery, selectMatching } from './run';
import { Search } from '../records/search';
import type { QuerySettings } from '../records/settings';

const MOST_KEPT = 64;

/** A searchable holds a vault's tasks and settings as one read found them. Neither changes, so a result can be kept. */
export class Searchable {
  private readonly results = new RecentMap<string, QueryResult>(MOST_KEPT);

  private search: Search | undefined;
  private readonly byId = once(
    () => new Map(this.records.map((record) => [record.task.id, record])),
  );

  constructor(
    /** There is a record for every entry, in any state, in the order of path and line. */
    readonly records: readonly TaskRecord[],
    private readonly settings: QuerySettings,
  ) {}

  findRecord(id: string): TaskRecord | undefined {
    return this.byId().get(id);
  }

  /**
   * Runs a query, and keeps the result because views and paging ask the same again. A caller must
   * not change it.
   */
  query(text: string, context: QueryContext): QueryResult {
    const query = parseQuery(text, context, this.settings);
    const key = [query.today, ...query.instructions].join('\n');
    return getOrMake(this.results, key, () => runQuery(query, this.searchOn(query.today)));
  }

  /**
   * Runs a query over this vault and others. Each vault selects its tasks by its own settings and
   * dependencies, and all are then sorted, grouped and limited together.
   */
  queryWith(others: Searchable[], text: string, context: QueryContext): QueryResult {
    if (others.length === 0) return this.query(text, context);
    const parse = (vault: Searchable): Query => parseQuery(text, context, vault.settings);
    const matching = [this, ...others].flatMap((each) =>
      selectMatching(parse(each), each.searchOn(context.today)),
    );
    return runQuery({ ...parse(this), conditions: [] }, new Search(context.today, matching));
  }

  private searchOn(today: Day): Search {
    if (this.search?.today === today) return this.search;
    const queried = this.records.filter(({ isQueried }) => isQueried);
    return (this.search = new Search(today, queried));
  }
}
