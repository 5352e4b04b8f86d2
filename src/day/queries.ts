import { isAbsolute } from 'node:path';
import type { SourceStatus } from '../core/answers';
import { Refusal } from '../core/refusal';
import { pathWithin, tidyPath, withExtension } from '../disk/paths';
import {
  defaultLayout,
  findBlocks,
  findViews,
  LANGUAGES,
  propertiesIn,
  QueryError,
  spanInNote,
  VIEWS_PATH,
  viewsNamed,
  type QueryBlock,
  type QueryResult,
  type Scope,
  type Span,
} from '../query';
import { askVaults, chooseVault, chooseVaultForNote, type DayContext } from './context';
import { findIn } from './find';
import type { DayView } from './day-view';
import { readVaults, readAll } from './read';

/** A result is plain data. A block that cannot be run has an `error`, and no groups. */
export interface BlockResult extends QueryResult {
  /** The block's opening fence is on this line, counted from 1. */
  line?: number;
  /** A block is named by the heading above it. */
  name?: string | undefined;
  /** This vault holds the block's note. It is named only while several are open. */
  vault?: string | undefined;
  error?: string;
  /** The error is at this place in the note. */
  errorAt?: Span;
}

export interface QueryAnswer {
  results: BlockResult[];
  sources: SourceStatus[];
}

/** A note's path is relative to its vault, and is undefined for a note that is in no vault. */
export interface QueryNote {
  /** A `tasks` block runs over this vault, or over every vault if it is undefined. */
  vault?: string | undefined;
  path: string | undefined;
  text: string;
}

interface NoteBlocks extends QueryNote {
  blocks: QueryBlock[];
}

/** Runs a query in Obsidian Tasks' language over the named vault, or over all. A wrong query is refused. */
export async function queryText(
  context: DayContext,
  text: string,
  vaultName?: string,
): Promise<QueryAnswer> {
  const vaults = vaultName === undefined ? context.vaults : [chooseVault(context, vaultName)];
  const view = await readVaults({ ...context, vaults });
  const results = [runIn(view, { language: 'tasks', text })];
  return { results, sources: view.listStatuses({ isLatest: true }) };
}

export async function queryNote(
  context: DayContext,
  given: string,
  vaultName?: string,
): Promise<QueryAnswer> {
  const vault = chooseVaultForNote(context, given, vaultName);
  const named = vault.label === undefined ? 'vault' : `vault "${vault.label}"`;
  const tidy = isAbsolute(given) ? pathWithin(vault.root, given) : tidyPath(given);
  if (!tidy) throw new Refusal('not-found', `"${given}" is not in the ${named}.`);
  const { path, text } = await vault.lookUpText(withExtension(tidy));
  if (text === undefined) throw new Refusal('not-found', `The ${named} has no note "${path}".`);
  return queryBlocks(context, [{ vault: vault.label, path, text, blocks: findBlocks(text) }]);
}

/** Runs the saved views of that name, in the named vault or in any. */
export async function queryView(
  context: DayContext,
  name: string,
  vaultName?: string,
): Promise<QueryAnswer> {
  const notes = await askVaults(
    context,
    vaultName,
    async (vault) => toViews(vault.label, (await vault.lookUpText(VIEWS_PATH)).text ?? ''),
    // The read that follows reports why this vault failed.
    ({ label }) => toViews(label, ''),
  );
  const named = notes.map((note) => ({ ...note, blocks: viewsNamed(note.blocks, name) }));
  if (named.some(({ blocks }) => blocks.length > 0)) return queryBlocks(context, named);
  const headings = notes.flatMap(({ blocks }) => blocks.map(({ heading = '' }) => `"${heading}"`));
  const names = [...new Set(headings)].join(', ');
  throw new Refusal(
    'not-found',
    `There is no view named "${name}". ${VIEWS_PATH} has ${names || 'none'}.`,
  );
}

function toViews(vault: string | undefined, text: string): NoteBlocks {
  return { vault, path: VIEWS_PATH, text, blocks: findViews(text) };
}

/** Runs the saved views of the vault with this label, or of every vault. */
export const runViews = (view: DayView, label?: string): BlockResult[] =>
  view.selectVaults(label).flatMap((vault) => {
    const views = toViews(vault.status.vault, vault.blockTexts().views);
    return runBlocks(view, views, views.blocks);
  });

/** Runs the blocks in today's note of the vault with this label, or of every vault. */
export const runDailyBlocks = (view: DayView, label?: string): BlockResult[] =>
  view.selectVaults(label).flatMap((vault) => {
    const path = vault.lists(view.clock.day).dailyNote?.path;
    return runBlocks(view, { vault: vault.status.vault, path, text: vault.blockTexts().daily });
  });

/** Cuts a result to its first tasks, with `shown` saying how many are left. */
export function cutTo(result: BlockResult, limit: number): BlockResult {
  let room = limit;
  const groups = result.groups.flatMap(({ names, tasks }) => {
    const kept = tasks.slice(0, room);
    room -= kept.length;
    return kept.length > 0 ? { names, tasks: kept } : [];
  });
  return { ...result, groups, shown: new Set(groups.flatMap(({ tasks }) => tasks)).size };
}

/** Gives one result for each block, so that a block which cannot be run spoils no other. */
export function runBlocks(
  view: DayView,
  { vault, path, text }: QueryNote,
  blocks: QueryBlock[] = findBlocks(text),
): BlockResult[] {
  const properties = blocks.length > 0 ? propertiesIn(text) : {};
  return blocks.map((block) => {
    const { line, heading: name } = block;
    try {
      return { line, name, vault, ...runIn(view, block, { vault, path, properties }) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const errorAt = error instanceof QueryError ? spanInNote(block, error.span) : undefined;
      const nothing = { total: 0, shown: 0, groups: [], layout: defaultLayout() };
      return { line, name, vault, ...nothing, error: error.message, errorAt };
    }
  });
}

function runIn(
  view: DayView,
  { language, text }: Pick<QueryBlock, 'language' | 'text'>,
  { vault, ...note }: Pick<Scope, 'path' | 'properties'> & Pick<QueryNote, 'vault'> = {},
): QueryResult {
  const result = LANGUAGES[language].run(text, {
    ...note,
    today: view.clock.day,
    listVaults: () => view.selectVaults(vault).map((reading) => reading.searchable()),
    find: (filter) => findIn(view, filter),
  });
  const groups = result.groups.map(({ names, tasks }) => ({
    names,
    tasks: tasks.map((task) => view.withOwner(task)),
  }));
  return { ...result, groups };
}

async function queryBlocks(context: DayContext, notes: NoteBlocks[]): Promise<QueryAnswer> {
  const blocks = notes.flatMap((note) => note.blocks);
  const { day } = context.clock();
  const [since] = blocks
    .flatMap(({ language, text }) => LANGUAGES[language].findFinishedSince?.(text, day) ?? [])
    .sort();
  const needsAll = blocks.some(({ language }) => LANGUAGES[language].seesEverySource);
  const view = await (needsAll ? readAll(context, { since }) : readVaults(context));
  const results = notes.flatMap((note) => runBlocks(view, note, note.blocks));
  return { results, sources: view.listStatuses({ isLatest: true }) };
}
