// This folder finds tasks, with the one-line filter and with Obsidian Tasks' query language.
export { findBlocks, propertiesIn, spanInNote, type QueryBlock } from './blocks';
export { parsePastDay, PAST_EXAMPLES } from './filter/days';
export { QueryError, type Span } from './records/error';
export { completeFilter, parseFilter, type Completion, type Filter } from './filter/filter';
export { FILTER_KEYS } from './filter/keys';
export { LANGUAGES, type Scope } from './languages';
export { defaultLayout, type QueryLayout, type LayoutOption } from './tasks/layout';
export { parseQuery, type Query, type QueryContext } from './tasks/query';
export { makeEntryRecord, makeTaskRecord, type Standing, type TaskRecord } from './records/record';
export type { QueryResult, TaskGroup } from './tasks/run';
export {
  DEFAULT_QUERY_SETTINGS,
  querySettingsSchema,
  type QuerySettings,
} from './records/settings';
export { findViews, viewsNamed, VIEWS_PATH, withView } from './views';
export { Searchable } from './tasks/searchable';
