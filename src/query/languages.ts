import type { Day } from '../core/day';
import { ignoreFailure } from '../core/failures';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import type { LanguageName } from './fences';
import { parseFilter, type Filter } from './filter/filter';
import { defaultLayout } from './tasks/layout';
import type { QueryContext } from './tasks/query';
import type { QueryResult } from './tasks/run';
import type { Searchable } from './tasks/searchable';

/** A scope has what a block can run over, and the note that holds it. */
export interface Scope extends QueryContext {
  /** Lists the vault that holds the block, or every vault for a query that is in no note. */
  listVaults(): Searchable[];
  /** Finds the tasks of every source that match a filter, best first. */
  find(filter: Filter): Task[];
}

interface Language {
  /** Runs a block, or throws a `QueryError` that says where it is wrong. */
  run(text: string, scope: Scope): QueryResult;
  /** A language that sees only vaults spares the other sources a request. */
  seesEverySource: boolean;
  /** Finds the earliest day whose finished tasks a block asks for, since other sources read only so far back. */
  findFinishedSince?(text: string, today: Day): Day | undefined;
}

export const LANGUAGES: Record<LanguageName, Language> = {
  tasks: {
    seesEverySource: false,
    run(text, scope) {
      const [first, ...others] = scope.listVaults();
      if (!first)
        throw new Refusal(
          'unavailable',
          'A tasks query runs over the vault, which has not been read.',
        );
      return first.queryWith(others, text, scope);
    },
  },
  freshlist: {
    seesEverySource: true,
    run(text, scope) {
      const tasks = scope.find(parseFilter(text, scope.today));
      const groups = [{ names: [], tasks }];
      return { total: tasks.length, shown: tasks.length, groups, layout: defaultLayout() };
    },
    // A wrong filter is reported by its own block, when that is run.
    findFinishedSince: (text, today) => ignoreFailure(() => parseFilter(text, today).finishedSince),
  },
};
