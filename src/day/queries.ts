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
import { dailyNoteOf } from './briefing';
import { findIn } from './find';
import { followClaims, isAnyHeld, withOwner } from './owners';
import { readSince } from './logbook';
import { readAll, statusesOf, type ReadResult } from './read-result';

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
  const readResult = await readVault(app);
  return answerOf(readResult, [runText(readResult, text, {})]);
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
export function viewsIn(readResult: ReadResult): BlockResult[] {
  const text = readResult.readings.find(isVaultReading)?.blockTexts().views ?? '';
  return runBlocks(readResult, { path: VIEWS_PATH, text }, findViews(text));
}

/** The results of the blocks in today's note. */
export function dailyBlocksIn(readResult: ReadResult): BlockResult[] {
  const text = readResult.readings.find(isVaultReading)?.blockTexts().daily ?? '';
  return runBlocks(readResult, { path: dailyNoteOf(readResult).path, text });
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
  readResult: ReadResult,
  { path, text }: QueryNote,
  blocks: QueryBlock[] = findBlocks(text),
): BlockResult[] {
  const properties = blocks.length > 0 ? propertiesIn(text) : {};
  return blocks.map((block) => {
    const { line, heading: name } = block;
    try {
      const result =
        block.language === 'tasks'
          ? runText(readResult, block.text, { path, properties })
          : runFilter(readResult, block.text);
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
  readResult: ReadResult,
  text: string,
  note: Pick<QueryContext, 'path' | 'properties'>,
): QueryResult {
  const today = readResult.clock.day;
  const result = vaultReadingOf(readResult)
    .searchable()
    .query(text, { ...note, today });
  const owners = followClaims(readResult.owners, readResult.readings);
  if (!isAnyHeld(owners)) return result;
  const groups = result.groups.map(({ names, tasks }) => ({
    names,
    tasks: tasks.map((task) => withOwner(task, owners)),
  }));
  return { ...result, groups };
}

function runFilter(readResult: ReadResult, text: string): QueryResult {
  const tasks = findIn(readResult, parseFilter(text, readResult.clock.day));
  const groups = [{ names: [], tasks }];
  return { total: tasks.length, shown: tasks.length, groups, layout: defaultLayout() };
}

function vaultReadingOf({ readings }: ReadResult): VaultReading {
  const reading = readings.find(isVaultReading);
  if (!reading) throw new Refusal('A tasks query runs over the vault, which has not been read.');
  return reading;
}

/** The plugin's language knows only the vault, so the other sources are spared the request. */
const readVault = (app: App): Promise<ReadResult> => readAll({ ...app, sources: [vaultOf(app)] });

async function queryBlocks(app: App, note: QueryNote, blocks: QueryBlock[]): Promise<QueryAnswer> {
  const filters = blocks.filter(({ language }) => language === 'freshlist');
  const { day } = app.clock();
  const [since] = filters.flatMap(({ text }) => finishedSinceIn(text, day) ?? []).sort();
  const readResult = await (filters.length > 0 ? readSince(app, since) : readVault(app));
  return answerOf(readResult, runBlocks(readResult, note, blocks));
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

/** The vault's status is taken again, since a query reads settings that can have problems too. */
function answerOf(readResult: ReadResult, results: BlockResult[]): QueryAnswer {
  const readings = readResult.readings.map((reading) =>
    isVaultReading(reading) ? { ...reading, status: reading.statusNow() } : reading,
  );
  return { results, sources: statusesOf({ ...readResult, readings }) };
}

async function readNote(app: App, given: string): Promise<QueryNote> {
  const vault = vaultOf(app);
  const tidy = isAbsolute(given) ? pathWithin(vault.root, given) : tidyPath(given);
  if (!tidy) throw new Refusal(`"${given}" is not in the vault.`);
  const { path, text } = await vault.lookUpText(withExtension(tidy));
  if (text === undefined) throw new Refusal(`The vault has no note "${path}".`);
  return { path, text };
}
