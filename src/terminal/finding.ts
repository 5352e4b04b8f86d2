import { Option } from 'commander';
import type { App } from '../app/app';
import { find, type FoundTasks } from '../day/find';
import {
  queryNote,
  queryText,
  queryView,
  type BlockResult,
  type QueryAnswer,
} from '../day/queries';
import { showTask } from '../day/show';
import { isWhole, type TaskDetails } from '../core/answers';
import type { Clock } from '../core/clock';
import { isolate } from '../core/direction';
import type { Task } from '../core/task';
import { count } from '../core/words';
import { FILTER_KEYS } from '../query';
import type { AppCommand } from './answer';
import { parseLimit, vaultOption } from './options';
import { DashedArgument } from './parsing';
import { freshness, printNotes, printTaskLines, taskBlock } from './print';
import { block, inVault, styled } from './style';

const FILTER_HELP = [
  '\nTerms are ANDed, a comma is OR, and - negates:',
  ...Object.entries({
    'word, "a b"': 'Words of its title',
    '#tag': 'A tag or label, or one below it',
    ...Object.fromEntries(
      Object.entries(FILTER_KEYS).map(([key, { summary }]) => [`${key}:`, summary]),
    ),
  }).map(([term, summary]) => `  ${term.padEnd(13)}${summary}`),
].join('\n');

export function addFindingCommands(program: AppCommand): void {
  program
    .command('find')
    .description("the tasks of every source that match a filter, such as '#home due:<=friday'")
    .addArgument(new DashedArgument('[filter...]', 'default: every open task'))
    .option('--limit <n>', 'how many', parseLimit, 200)
    .addHelpText('after', FILTER_HELP)
    .answers(
      (app, terms: string[], paging: { limit: number }) => find(app, terms.join(' '), paging),
      printFound,
    );
  program
    .command('show <id>')
    .description('one task, with its whole notes, its sub-tasks and what blocks it')
    .answers(showTask, printDetails);
  program
    .command('query [text]')
    .description("run a query in Obsidian Tasks' language, a note's blocks, or a saved view")
    .addOption(new Option('--note <path>', 'run each block of this note').conflicts('view'))
    .option('--view <name>', 'run this view of .freshlist/views.md')
    .addOption(vaultOption('all, or for --note the first'))
    .action((text: string | undefined, flags: Partial<Record<string, string>>) => {
      const { note, view, in: vault } = flags;
      if ((text === undefined) === ((note ?? view) === undefined))
        program.error('Give one of a query, --note and --view.');
      const run = (app: App): Promise<QueryAnswer> => {
        if (note !== undefined) return queryNote(app, note, vault);
        return view === undefined ? queryText(app, text ?? '', vault) : queryView(app, view, vault);
      };
      return program.answer(run, printResults);
    });
}

const listed = (tasks: Task[], clock: Clock): string[] =>
  printTaskLines(tasks, clock, ({ status }) => status === 'done' && 'done');

const tally = (shown: number, total: number): string =>
  `${shown < total ? `${shown} of ` : ''}${count(total, 'task')}`;

function printFound({ tasks, total, truncated, sources }: FoundTasks, clock: Clock): string[] {
  const nothing = isWhole(sources) ? 'No task matches.' : 'No task matches in what could be read.';
  const found = tally(tasks.length, total) + (truncated ? '. Raise --limit for more.' : '');
  return [
    ...listed(tasks, clock),
    total === 0 ? nothing : styled('dim', found),
    ...freshness(sources, clock),
  ];
}

function printDetails({ task, children, blockedBy, sources }: TaskDetails, clock: Clock): string[] {
  const lead = ({ status }: Task): string | false => status !== 'open' && status;
  const { vault, path, line = 1, url } = task;
  return [
    ...printTaskLines([task], clock, lead),
    styled('dim', path === undefined ? (url ?? '') : inVault(vault, `${path}:${line}`)),
    ...block(task.notesTruncated ? 'Notes (cut)' : 'Notes', printNotes(task)),
    ...taskBlock('Sub-tasks', children, clock, lead),
    ...taskBlock('Blocked by', blockedBy, clock, lead),
    ...freshness(sources, clock),
  ];
}

function printResults({ results, sources }: QueryAnswer, clock: Clock): string[] {
  const lines = results.flatMap((result) => ['', ...resultLines(result, clock)]).slice(1);
  return [
    ...(results.length > 0 ? lines : ['That note has no tasks or freshlist block.']),
    ...freshness(sources, clock),
  ];
}

function resultLines(result: BlockResult, clock: Clock): string[] {
  const { line, name, vault, error, groups, shown, total, layout } = result;
  const title = line
    ? [styled('bold', inVault(vault, name ? `${isolate(name)} (line ${line})` : `Line ${line}`))]
    : [];
  if (error) return [...title, styled('yellow', error)];
  return [
    ...title,
    ...(layout.explanation ?? []).map((instruction) => styled('dim', instruction)),
    ...groups.flatMap(({ names, tasks }) => [
      ...(names.length > 0 ? [styled('bold', names.map(isolate).join(' › '))] : []),
      ...listed(tasks, clock),
    ]),
    ...(layout.shows['task count'] || shown === 0 ? [styled('dim', tally(shown, total))] : []),
  ];
}
