import { Argument, Option, type Command } from 'commander';
import { ACTIONS } from '../changes/actions';
import { namesProject, type Input, type Values } from '../changes/actions/action';
import { perform } from '../changes/perform';
import { showProject } from '../day/projects';
import { answer } from './answer';
import { ownerOption, vaultOption } from './options';
import { printChange } from './print';
import { printProject } from './print-reports';

const VALUE_NAMES: Partial<Record<Input['type'], string>> = {
  day: 'when',
  choice: 'level',
  tags: 'tag',
  place: 'target',
};

/** What an action's command shows when no flag asks for a change. */
const WITHOUT_FLAGS: Partial<
  Record<string, (program: Command, argument: string, vault?: string) => Promise<void>>
> = {
  project: (program, name, vault) =>
    answer(program, (app) => showProject(app, name, vault), printProject),
};

/** A command for each action: its task ids and required inputs are arguments, and the rest flags. */
export function addActionCommands(program: Command): void {
  for (const action of ACTIONS) {
    const command = program.command(action.name).description(action.summary);
    const required = action.inputs.filter(({ isOptional }) => !isOptional);
    const flags = action.inputs.filter(({ isOptional }) => isOptional);
    if (action.kind === 'task') {
      command
        .argument('<id>', 'one id, or several joined by commas')
        .option(
          '--if-revision <revision>',
          'refuse if the task has changed since it had this revision',
        );
    } else command.addOption(vaultOption(namesProject(action) ? "the project's" : undefined));
    for (const input of required)
      command.addArgument(argumentFor(input, input === required.at(-1)));
    for (const input of flags) command.addOption(optionFor(input));
    command.addOption(ownerOption());

    command.action(() => {
      const words = (command.processedArgs as (string | string[])[]).map((each) =>
        [each].flat().join(' '),
      );
      const ids = action.kind === 'task' ? words.shift() : undefined;
      const { ifRevision: revisions, owner, in: vault, ...values } = command.opts<Values>();
      const show = Object.keys(values).length === 0 ? WITHOUT_FLAGS[action.name] : undefined;
      if (show) return show(program, words.join(' '), vault);
      for (const [index, { name }] of required.entries()) values[name] = words[index];
      return answer(
        program,
        (app) => perform(app, { action: action.name, ids, revisions, owner, vault, values }),
        printChange,
      );
    });
  }
}

/** The last argument takes all the words that are left, so that a phrase needs no quotes. */
function argumentFor({ name, type, description, choices }: Input, isLast: boolean): Argument {
  const isPhrase = isLast && type !== 'choice' && type !== 'folder';
  const argument = new Argument(`<${name}${isPhrase ? '...' : ''}>`, description);
  return type === 'choice' && choices ? argument.choices(choices) : argument;
}

function optionFor({ name, type, description, choices }: Input): Option {
  const option = new Option(`--${kebabCase(name)} <${VALUE_NAMES[type] ?? 'text'}>`, description);
  if (type === 'tags')
    return option.argParser((tag, earlier?: string) => (earlier ? `${earlier},${tag}` : tag));
  return type === 'choice' && choices ? option.choices(choices) : option;
}

const kebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
