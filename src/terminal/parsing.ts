// Freshlist's command line accepts a little more than Commander's own rules do.
import { Argument, Command } from 'commander';

/** A dashed argument may start with one dash, as the query in `find -is:done` does. */
export class DashedArgument extends Argument {
  constructor(name: string, description?: string) {
    super(name, description);
    this.argParser<string | string[] | undefined>((marked, earlier) => {
      const text = marked.replace(/^ (?=-)/, '');
      return this.variadic ? [earlier ?? [], text].flat() : text;
    });
  }
}

/** Finds the first argument that is neither a flag nor a flag's value, and the subcommand that it names. */
export function findSubcommand(
  parent: Command,
  args: string[],
): { command: Command | undefined; index: number } {
  const withValue = new Set(
    withDescendants(parent.parent ?? parent)
      .flatMap(({ options }) => options.filter(({ required }) => required))
      .map(({ long }) => long),
  );
  let index = 0;
  while (args[index]?.startsWith('-')) index += withValue.has(args[index]) ? 2 : 1;
  return { command: parent.commands.find((each) => each.name() === args[index]), index };
}

const withDescendants = (command: Command): Command[] => [
  command,
  ...command.commands.flatMap(withDescendants),
];

/** These flags often carry a command's output, which may be any of Freshlist's own flags. */
const OUTPUT_FLAGS = ['--note', '--notes', '--failed'];

/** Joins those flags to their values, since Commander looks for the program's flags before a command's. */
function joinOutput(args: string[]): string[] {
  const joined: string[] = [];
  for (const arg of args) {
    const isValue = OUTPUT_FLAGS.includes(joined.at(-1) ?? '') && !joined.includes('--');
    joined.push(isValue ? `${joined.pop() ?? ''}=${arg}` : arg);
  }
  return joined;
}

/** Puts a space before text that Commander would take for a flag, such as "- a bullet". */
export function markDashedText(program: Command, given: string[]): string[] {
  const args = joinOutput(given);
  // Nothing after `--` is taken for a flag, and `work` must pass those words on exactly.
  const end = args.indexOf('--');
  if (end >= 0) return [...markDashedText(program, args.slice(0, end)), ...args.slice(end)];
  const marked = args.map((arg) => (/^-[^=]*\s/.test(arg) ? ` ${arg}` : arg));
  const { command, index } = findSubcommand(program, marked);
  if (!command?.registeredArguments.some((each) => each instanceof DashedArgument)) return marked;
  return marked.map((arg, at) => (at > index && /^-(?!-|[hV]?$)/.test(arg) ? ` ${arg}` : arg));
}

/**
 * Runs the command `name` when none is given. That command is not itself Commander's default,
 * since it would then take a misspelt command for an argument, and suggest nothing.
 */
export function addDefaultCommand(program: Command, name: string): void {
  const commands = [...program.commands];
  program
    .command('*', { isDefault: true, hidden: true })
    .argument('[args...]')
    .allowUnknownOption()
    .action(async (args: string[]) => {
      const word = args[findSubcommand(program, args).index];
      if (word === undefined) {
        await commands.find((each) => each.name() === name)?.parseAsync(args, { from: 'user' });
        return;
      }
      // Commander only reports an unknown command from a program that has no default.
      const withoutDefault = new Command(program.name()).copyInheritedSettings(program);
      for (const command of commands) withoutDefault.command(command.name());
      withoutDefault.parse([word], { from: 'user' });
    });
}
