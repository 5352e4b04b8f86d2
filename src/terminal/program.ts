import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { noBriefing } from '../agents/hook-text';
import { messageOf } from '../core/refusal';
import { complain } from './answer';
import {
  addAgentCommands,
  addClaimCommands,
  addReadingCommands,
  addWritingCommands,
} from './commands';
import { addFlags } from './options';

/** Runs the command line. Exit 0: answered. Exit 1: could not. Exit 2: wrong usage. */
export async function run(args: string[]): Promise<void> {
  const program = new Command('freshlist')
    .description(
      "Today's tasks from a Markdown vault, Things 3 and GitHub, always from a fresh read.",
    )
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text) => {
        complain(text.replace(/^error: /, '').trim());
      },
    });
  addFlags(program);
  addReadingCommands(program);
  addWritingCommands(program);
  addClaimCommands(program);
  addAgentCommands(program);

  try {
    await program.parseAsync(commandFirst(program, args), { from: 'user' });
  } catch (error) {
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return;
    if (isPromptHook(program, args)) {
      // A hook that exits with 2 erases the user's prompt. What it prints, the agent reads.
      process.stdout.write(noBriefing(messageOf(error)));
      return;
    }
    if (!isUsage) complain(messageOf(error));
    process.exitCode = isUsage ? 2 : 1;
  }
}

/** Commander wants a command's own flags after it, and takes "- a bullet" for a flag. */
function commandFirst(program: Command, given: string[]): string[] {
  const args = given.map((arg) => (/^-[^=]*\s/.test(arg) ? ` ${arg}` : arg));
  const withValue = new Set(
    [program, ...program.commands, ...program.commands.flatMap(({ commands }) => commands)]
      .flatMap(({ options }) => options.filter(({ required }) => required))
      .map(({ long }) => long),
  );
  let at = 0;
  while (args[at]?.startsWith('-')) at += withValue.has(args[at]) ? 2 : 1;
  if (at >= args.length)
    return args.some((arg) => /^(?:-h|--help)$/.test(arg)) ? args : ['list', ...args];
  const end = at + (args[at] === 'hook' && args[at + 1] === 'install' ? 2 : 1);
  return [...args.slice(at, end), ...args.slice(0, at), ...args.slice(end)];
}

function isPromptHook(program: Command, args: string[]): boolean {
  const [command, next] = commandFirst(program, args);
  // The value of a flag that does not exist is taken for the command.
  const isKnown = program.commands.some((each) => each.name() === command);
  return isKnown ? command === 'hook' && next !== 'install' : args.includes('hook');
}
