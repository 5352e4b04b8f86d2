import { Argument, Option } from 'commander';
import { ACTIONS } from '../changes/actions';
import { namesProject, type Input, type Values } from '../changes/actions/action';
import { perform } from '../changes/perform';
import { showProject } from '../day/projects';
import type { AppCommand } from './answer';
import { ownerOption, vaultOption } from './options';
import { printChange } from './print';
import { printProject } from './print-reports';

const VALUE_NAMES: Partial<Record<Input['type'], string>> = {
  day: 'when',
  time: 'time',
  minutes: 'minutes',
  choice: 'level',
  tags: 'tag',
  id: 'id',
  place: 'target',
};

/** These flags can be repeated, and their values are then joined by this text. */
const JOINTS: Partial<Record<string, string>> = { after: ',', note: '\n', notes: '\n' };

/** Adds a command for each action. Its task ids and required inputs are arguments, and the rest are flags. */
export function addActionCommands(program: AppCommand): void {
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
      command.addArgument(buildArgument(input, input === required.at(-1)));
    for (const input of flags) command.addOption(buildOption(input));
    command.addOption(ownerOption());

    command.action(() => {
      const words = (command.processedArgs as (string | string[])[]).map((each) =>
        [each].flat().join(' '),
      );
      const ids = action.kind === 'task' ? words.shift() : undefined;
      const { ifRevision: revisions, owner, in: vault, ...values } = command.opts<Values>();
      // With no flag that asks for a change, `project` shows the project.
      if (action.name === 'project' && Object.keys(values).length === 0)
        return program.answer((app) => showProject(app, words.join(' '), vault), printProject);
      for (const [index, { name }] of required.entries()) values[name] = words[index];
      const request = { action: action.name, ids, revisions, owner, vault, values };
      return program.answer((app) => perform(app, request), printChange);
    });
  }
}

/** The last argument takes all the words that are left, so that a phrase needs no quotes. */
function buildArgument({ name, type, description, choices }: Input, isLast: boolean): Argument {
  const isPhrase = isLast && type !== 'choice' && type !== 'folder';
  const argument = new Argument(`<${name}${isPhrase ? '...' : ''}>`, description);
  return type === 'choice' && choices ? argument.choices(choices) : argument;
}

function buildOption({ name, type, description, choices }: Input): Option {
  const option = new Option(`--${toKebabCase(name)} <${VALUE_NAMES[type] ?? 'text'}>`, description);
  const joint = type === 'tags' ? ',' : JOINTS[name];
  if (joint)
    return option.argParser((value, earlier?: string) =>
      earlier ? earlier + joint + value : value,
    );
  return type === 'choice' && choices ? option.choices(choices) : option;
}

const toKebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
