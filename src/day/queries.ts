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
import { isVaultReading, type VaultReading } from '../vault';
import { vaultOf, type App } from '../app/app';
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
export async function queryText(app: App, text: string): Promise<QueryAnswer> {
  const view = await readVaults(app);
  return answerOf(view, [runText(view, text, {})]);
}

/** Runs each block of a note. */
export async function queryNote(app: App, given: string): Promise<QueryAnswer> {
  const note = await readNote(app, given);
  return queryBlocks(app, note, findBlocks(note.text));
}

/** Runs the saved view of that name. */
export async function queryView(app: App, name: string): Promise<QueryAnswer> {
  const text = (await vaultOf(app).lookUpText(VIEWS_PATH)).text ?? '';
  const views = findViews(text);
  const named = viewsNamed(views, name);
  if (named.length > 0) return queryBlocks(app, { path: VIEWS_PATH, text }, named);
  const names = [...new Set(views.map(({ heading = '' }) => `"${heading}"`))].join(', ');
  throw new Refusal(`There is no view named "${name}". ${VIEWS_PATH} has ${names || 'none'}.`);
}

/** The saved views' results. Empty if there is no vault. */
export function viewsIn(view: DayView): BlockResult[] {
  const text = view.readings.find(isVaultReading)?.blockTexts().views ?? '';
  return runBlocks(view, { path: VIEWS_PATH, text }, findViews(text));
}

/** The results of the blocks in today's note. */
export function dailyBlocksIn(view: DayView): BlockResult[] {
  const text = view.readings.find(isVaultReading)?.blockTexts().daily ?? '';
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
  const result = vaultReadingOf(view)
    .searchable()
    .query(text, { ...note, today });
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

function vaultReadingOf({ readings }: DayView): VaultReading {
  const reading = readings.find(isVaultReading);
  if (!reading) throw new Refusal('A tasks query runs over the vault, which has not been read.');
  return reading;
}

async function queryBlocks(app: App, note: QueryNote, blocks: QueryBlock[]): Promise<QueryAnswer> {
  const filters = blocks.filter(({ language }) => language === 'freshlist');
  const { day } = app.clock();
  const [since] = filters.flatMap(({ text }) => finishedSinceIn(text, day) ?? []).sort();
  const view = await (filters.length > 0 ? readAll(app, since) : readVaults(app));
  return answerOf(view, runBlocks(view, note, blocks));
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

const answerOf = (view: DayView, results: BlockResult[]): QueryAnswer => ({
  results,
  sources: view.listLatestStatuses(),
});

async function readNote(app: App, given: string): Promise<QueryNote> {
  const vault = vaultOf(app);
  const tidy = isAbsolute(given) ? pathWithin(vault.root, given) : tidyPath(given);
  if (!tidy) throw new Refusal(`"${given}" is not in the vault.`);
  const { path, text } = await vault.lookUpText(withExtension(tidy));
  if (text === undefined) throw new Refusal(`The vault has no note "${path}".`);
  return { path, text };
}
