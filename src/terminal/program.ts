import { CommanderError, type Command } from 'commander';
import { version } from '../../package.json';
import type { HookEvent } from '../agents/clients/event';
import { noBriefing } from '../agents/hooks/text';
import { describeError, summarizeError } from '../core/refusal';
import { listInWords } from '../core/words';
import { TASK_SOURCES } from '../sources';
import { AppCommand, complain } from './answer';
import { addAgentCommands, addReadingCommands, addWritingCommands } from './commands';
import { addClaimCommands } from './fleet';
import { addFlags } from './options';
import { addDefaultCommand, findSubcommand, markDashedText } from './parsing';
import { addWorkCommand } from './work';

/** Runs the command line, which exits with 0 if it answered, 1 if it could not, and 2 on wrong usage. */
export async function run(
  given: string[],
  onAnswered: (name: string) => void,
  event?: HookEvent,
): Promise<void> {
  const program = new AppCommand('freshlist')
    .description(
      `Today's tasks from ${listInWords(['a Markdown vault', ...TASK_SOURCES.map(({ product }) => product)], 'and')}, always from a fresh read.`,
    )
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text) =>
        complain(
          hideAddresses(text)
            .replace(/^error: /, '')
            .trim(),
        ),
    });
  addFlags(program);
  addReadingCommands(program);
  addWritingCommands(program);
  addClaimCommands(program);
  addWorkCommand(program);
  addAgentCommands(program, event);
  addDefaultCommand(program, 'list');

  const args = markDashedText(program, given);
  try {
    await program.parseAsync(args, { from: 'user' });
    onAnswered(findSubcommand(program, args).command?.name() ?? '');
  } catch (error) {
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return;
    if (isPromptHook(program, args)) {
      // A hook that exits with 2 erases the user's prompt. What it prints, the agent reads.
      process.stdout.write(noBriefing(hideAddresses(describeError(error))));
      return;
    }
    process.exitCode = isUsage ? 2 : 1;
    if (isUsage) return;
    // Standard output stays empty, so that no script takes a failure for an empty list.
    if (program.opts().json) console.error(JSON.stringify({ error: summarizeError(error) }));
    else complain(describeError(error));
  }
}

/** Commander repeats a word that it does not understand, which may be a secret address or a misspelt flag's value. */
const hideAddresses = (text: string): string =>
  text.replace(/(?<=unknown option '--[\w-]+=).*(?=')|\b(?:https?|webcals?):\S*[^\s'.,]/gi, '…');

function isPromptHook(program: Command, args: string[]): boolean {
  const { command, index } = findSubcommand(program, args);
  // The value of a flag that does not exist hides the command that follows it.
  if (!command) return args.includes('hook');
  return command.name() === 'hook' && !findSubcommand(command, args.slice(index + 1)).command;
}
