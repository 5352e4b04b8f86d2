// This file declares the command `work`. Its code loads when it runs, so that no other command pays for it.
import { InvalidArgumentError } from 'commander';
import { DEFAULT_TTL_SECONDS } from '../fleet/ledger/claims';
import type { CommandLine } from '../runner/program';
import type { WorkRequest } from '../runner/request';
import type { AppCommand } from './answer';
import { parseLimit, parseSeconds, type Flags } from './options';

const MOST_AGENTS = 256;
/** A timer of Node's cannot be set for much longer. */
const LONGEST_TIMEOUT_SECONDS = 24 * 86_400;
/** A shorter lease would lapse between renewals, and each lapse counts towards parking its task. */
const SHORTEST_TTL_SECONDS = 1;
const WATCHDOG = 'work-watchdog';

export function addWorkCommand(program: AppCommand): void {
  program
    .command('work')
    .description('run a command for each task that matches, until no work can come free')
    .usage('--where <filter> [options] -- <command...>')
    .argument('<command...>', "a program and its arguments; it reads show's JSON on standard input")
    .requiredOption('--where <filter>', 'only tasks that match', parseWhere)
    .option('--agents <n>', 'how many commands run at once', parseAgents, 1)
    .option('--ttl <seconds>', 'how long a claim lasts unrenewed', parseTtl, DEFAULT_TTL_SECONDS)
    .option(
      '--retry-in <seconds>',
      'how long a task rests after a failure (default: 10 minutes, then an hour)',
      parseSeconds(0),
    )
    .option('--timeout <seconds>', 'stop a command after this long, as a failure', parseTimeout)
    .action(async (command: CommandLine, flags: Omit<WorkRequest, 'command'>) => {
      const { work } = await import('./working');
      const { json, now } = program.opts<Flags>();
      const clock = now === undefined ? [] : ['--now', new Date(now).toISOString()];
      const watchdog: CommandLine = [process.execPath, process.argv[1] ?? '', WATCHDOG, ...clock];
      await program.withApp((app) => work(app, { ...flags, command }, watchdog, json === true));
    });
  program.command(WATCHDOG, { hidden: true }).action(async () => {
    const { watchRunner } = await import('../runner/watchdog');
    const { finishLeftTasks } = await import('../runner/finishing');
    await watchRunner(process.stdin, (successes, connections) =>
      program.withApp((app) => finishLeftTasks(app, successes), {}, connections),
    );
  });
}

/** A blank filter is usually a variable that was never set, and would match every task. */
function parseWhere(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It must be a filter. For every open task, write is:open.');
}

function parseAgents(text: string): number {
  if (parseLimit(text) <= MOST_AGENTS) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number, from 1 to ${MOST_AGENTS}.`);
}

const parseTtl = (text: string): number =>
  Math.max(parseSeconds(Number.MIN_VALUE)(text), SHORTEST_TTL_SECONDS);

function parseTimeout(text: string): number {
  if (Number(text) > 0 && Number(text) <= LONGEST_TIMEOUT_SECONDS) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds, above 0 and up to 24 days.');
}
