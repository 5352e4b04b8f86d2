import { isAbsolute } from 'node:path';
import type { SourceStatus } from '../core/answers';
import type { Day } from '../core/day';
import { Refusal } from '../core/refusal';
import { pathWithin, tidyPath, withExtension } from '../disk/paths';
import {
  defaultLayout,
  findBlocks,
  findViews,
  parseFilter,
  propertiesIn,
  QueryError,
  spanInNote,
  VIEWS_PATH,
  viewsNamed,
  type QueryBlock,
  type QueryContext,
  type QueryResult,
  type Span,
} from '../query';
import { chooseVault, type DayContext } from './context';
import { findIn } from './find';
import type { DayView } from './day-view';
import { readVaults, readAll } from './read';

/** What one query found. Plain data. A block that cannot be run has an `error`, and no groups. */
export interface BlockResult extends QueryResult {
  /** Of its opening fence, from 1. */
  line?: number;
  /** The heading above it. */
  name?: string | undefined;
  error?: string;
  /** Where that error is in the note. */
  errorAt?: Span;
}

export interface QueryAnswer {
  results: BlockResult[];
  sources: SourceStatus[];
}

/** A note that holds blocks. Its path is relative to the vault, and undefined if it is elsewhere. */
export interface QueryNote {
  path: string | undefined;
  text: string;
}

/** Runs a query in Obsidian Tasks' language. A wrong one is refused. */
export async function queryText(context: DayContext, text: string): Promise<QueryAnswer> {
  const view = await readVaults(context);
  return { results: [runText(view, text, {})], sources: view.listLatestStatuses() };
}

/** Runs each block of a note. */
export async function queryNote(context: DayContext, given: string): Promise<QueryAnswer> {
  const vault = chooseVault(context);
  const tidy = isAbsolute(given) ? pathWithin(vault.root, given) : tidyPath(given);
  if (!tidy) throw new Refusal(`"${given}" is not in the vault.`);
  const { path, text } = await vault.lookUpText(withExtension(tidy));
  if (text === undefined) throw new Refusal(`The vault has no note "${path}".`);
  return queryBlocks(context, { path, text }, findBlocks(text));
}

/** Runs the saved view of that name. */
export async function queryView(context: DayContext, name: string): Promise<QueryAnswer> {
  const text = (await chooseVault(context).lookUpText(VIEWS_PATH)).text ?? '';
  const views = findViews(text);
  const named = viewsNamed(views, name);
  if (named.length > 0) return queryBlocks(context, { path: VIEWS_PATH, text }, named);
  const names = [...new Set(views.map(({ heading = '' }) => `"${heading}"`))].join(', ');
  throw new Refusal(`There is no view named "${name}". ${VIEWS_PATH} has ${names || 'none'}.`);
}

/** The saved views' results. Empty if there is no vault. */
export function viewsIn(view: DayView): BlockResult[] {
  const text = view.vaults[0]?.blockTexts().views ?? '';
  return runBlocks(view, { path: VIEWS_PATH, text }, findViews(text));
}

/** The results of the blocks in today's note. */
export function dailyBlocksIn(view: DayView): BlockResult[] {
  const text = view.vaults[0]?.blockTexts().daily ?? '';
  return runBlocks(view, { path: view.dailyNote().path, text });
}

/** The first tasks of a result, with `shown` saying how many. */
export function cutTo(result: BlockResult, limit: number): BlockResult {
  let room = limit;
  const groups = result.groups.flatMap(({ names, tasks }) => {
    const kept = tasks.slice(0, room);
    room -= kept.length;
    return kept.length > 0 ? { names, tasks: kept } : [];
  });
  return { ...result, groups, shown: new Set(groups.flatMap(({ tasks }) => tasks)).size };
}

/** One result for each block. A block that cannot be run spoils no other. */
export function runBlocks(
  view: DayView,
  { path, text }: QueryNote,
  blocks: QueryBlock[] = findBlocks(text),
): BlockResult[] {
  const properties = blocks.length > 0 ? propertiesIn(text) : {};
  return blocks.map((block) => {
    const { line, heading: name } = block;
    try {
      const result =
        block.language === 'tasks'
          ? runText(view, block.text, { path, properties })
          : runFilter(view, block.text);
      return { line, name, ...result };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const errorAt = error instanceof QueryError ? spanInNote(block, error.span) : undefined;
      const nothing = { total: 0, shown: 0, groups: [], layout: defaultLayout() };
      return { line, name, ...nothing, error: error.message, errorAt };
    }
  });
}

function runText(
  view: DayView,
  text: string,
  note: Pick<QueryContext, 'path' | 'properties'>,
): QueryResult {
  const today = view.clock.day;
  const [vault] = view.vaults;
  if (!vault) throw new Refusal('A tasks query runs over the vault, which has not been read.');
  const result = vault.searchable().query(text, { ...note, today });
  const groups = result.groups.map(({ names, tasks }) => ({
    names,
    tasks: tasks.map((task) => view.withOwner(task)),
  }));
  return { ...result, groups };
}

function runFilter(view: DayView, text: string): QueryResult {
  const tasks = findIn(view, parseFilter(text, view.clock.day));
  const groups = [{ names: [], tasks }];
  return { total: tasks.length, shown: tasks.length, groups, layout: defaultLayout() };
}

async function queryBlocks(
  context: DayContext,
  note: QueryNote,
  blocks: QueryBlock[],
): Promise<QueryAnswer> {
  const filters = blocks.filter(({ language }) => language === 'freshlist');
  const { day } = context.clock();
  const [since] = filters.flatMap(({ text }) => finishedSinceIn(text, day) ?? []).sort();
  const view = await (filters.length > 0 ? readAll(context, since) : readVaults(context));
  return { results: runBlocks(view, note, blocks), sources: view.listLatestStatuses() };
}

/** Undefined for a wrong filter too, whose block reports it when it is run. */
function finishedSinceIn(text: string, today: Day): Day | undefined {
  try {
    return parseFilter(text, today).finishedSince;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}
