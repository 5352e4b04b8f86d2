import { showChange, type ShownChange } from '../changes/difference';
import { listChanges } from '../changes/list';
import type { LoggedChange } from '../core/changes';
import type { Clock } from '../core/clock';
import { momentInWords } from '../core/words';
import { parseSince } from '../fleet/activity';
import { PAST_EXAMPLES } from '../query';
import type { AppCommand } from './answer';
import { printName, sanitize, styled } from './style';

const COLOURS: Partial<Record<string, 'red' | 'green'>> = { '-': 'red', '+': 'green' };

export function addChangesCommand(program: AppCommand): void {
  program
    .command('changes [receipt]')
    .description("who changed what in the last 7 days, newest first; or one change's difference")
    .option('--since <when>', `a time in ISO form, or a day: ${PAST_EXAMPLES}`)
    .action((receipt: string | undefined, { since }: { since?: string }) =>
      receipt === undefined
        ? program.answer(
            async (app) => ({
              changes: await listChanges(app, { since: parseSince(since, app.clock()) }),
            }),
            printChanges,
          )
        : program.answer((app) => showChange(app, receipt), printDifferences),
    );
}

const printChanges = ({ changes }: { changes: LoggedChange[] }, clock: Clock): string[] =>
  changes.length > 0 ? changes.map((each) => printEntry(each, clock)) : ['Nothing was changed.'];

function printEntry(change: LoggedChange, clock: Clock): string {
  const { receipt, at, by, via, vault = '', vaults = [vault], summary, undoneBy } = change;
  return [
    styled('dim', receipt),
    styled('dim', momentInWords(at, clock)),
    via === 'unknown' ? by : `${printName(by)} (${via})`,
    styled('dim', vaults.join(', ')),
    sanitize(summary),
    undoneBy !== undefined && styled('yellow', `undone by ${undoneBy}`),
  ]
    .filter(Boolean)
    .join('  ');
}

const printDifferences = (change: ShownChange, clock: Clock): string[] => [
  printEntry(change, clock),
  ...change.differences.flatMap(({ vault, label, runs }) => [
    '',
    styled('bold', vault === undefined ? label : `${vault}: ${label}`),
    ...runs.flatMap((run, index) => [...(index > 0 ? ['  …'] : []), ...run.map(printLine)]),
  ]),
];

/** A tab becomes spaces here, because `styled` would make one space of a line's whole indent. */
const printLine = (line: string): string =>
  styled(
    COLOURS[line.charAt(0)] ?? 'dim',
    `${line.charAt(0)} ${line.slice(1).replaceAll('\t', '    ')}`,
  );
