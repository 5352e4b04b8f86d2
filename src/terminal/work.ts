// This file declares the command `work`. Its code loads when it runs, so that no other command pays for it.
import { InvalidArgumentError } from 'commander';
import { DEFAULT_TTL_SECONDS } from '../fleet/claims';
import type { CommandLine } from '../runner/command';
import type { WorkRequest } from '../runner/request';
import type { AppCommand } from './answer';
import { parseLimit, parseSeconds, type Flags } from './options';

const MOST_AGENTS = 256;
/** A timer of Node's cannot be set for much longer. */
const LONGEST_TIMEOUT_SECONDS = 24 * 86_400;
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
      const watchdog: CommandLine = [process.execPath, process.argv[1] ?? '', WATCHDOG];
      const isJson = program.opts<Flags>().json === true;
      await program.withApp((app) => work(app, { ...flags, command }, watchdog, isJson));
    });
  program
    .command(WATCHDOG, { hidden: true })
    .action(async () => (await import('../runner/watchdog')).watchCommands(process.stdin));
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

/** A shorter lease would lapse between renewals, and each lapse counts towards parking its task. */
function parseTtl(text: string): number {
  if (Number(text) >= 1) return parseSeconds(1)(text);
  throw new InvalidArgumentError('It must be a number of seconds, from 1 and up to 30 days.');
}

function parseTimeout(text: string): number {
  if (Number(text) > 0 && Number(text) <= LONGEST_TIMEOUT_SECONDS) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds, above 0 and up to 24 days.');
}
