import * as z from 'zod';
import { canAdd } from '../../app/connections';
import { ACTIONS } from '../../changes/actions';
import type { Input, VaultAction } from '../../changes/actions/action';
import { update } from '../../changes/actions/update';
import { perform } from '../../changes/perform';
import { AUTHOR, hasVault, ownerArgument, type Tool } from './tool';

const TASKS = {
  id: z.string().describe('An id, or several joined by commas.'),
  if_revision: z.string().optional().describe('Writes only at this revision.'),
  owner: ownerArgument.optional().describe('Your name. Refused if another holds it.'),
};

function buildSchema({ type, choices }: Input): z.ZodType {
  if (type === 'tags') return z.union([z.array(z.string()), z.string()]);
  if (type === 'minutes') return z.union([z.number(), z.string()]);
  if (type !== 'choice') return z.string();
  return choices ? z.enum(choices) : z.boolean();
}

function buildTool(action: typeof update | VaultAction): Tool[] {
  const { tool, inputs } = action;
  if (!tool) return [];
  const isOnTasks = action.kind === 'task';
  // The tools that answer in words are para-vault-mcp's, and keep its arguments.
  const takesAuthor = !isOnTasks && !tool.answersInWords;
  const shape = inputs.map((input): [string, z.ZodType] => {
    const schema = input.isOptional ? buildSchema(input).optional() : buildSchema(input);
    return [input.argument ?? input.name, schema.describe(input.description)];
  });
  return [
    {
      name: tool.name,
      description: tool.description,
      effect: isOnTasks || inputs[0]?.type === 'project' ? 'sets' : 'adds',
      isAvailable: isOnTasks ? undefined : action.newTask ? canAdd : hasVault,
      takesVault: !isOnTasks,
      input: { ...(isOnTasks && TASKS), ...Object.fromEntries(shape), ...(takesAuthor && AUTHOR) },
      async run(app, args: Partial<Record<string, string | string[] | number | boolean>>) {
        const read = (argument: string): string | undefined => args[argument]?.toString();
        const change = await perform(app, {
          action: action.name,
          ids: read('id'),
          revisions: read('if_revision'),
          vault: read('vault'),
          owner: read('owner'),
          values: Object.fromEntries(
            inputs.map(({ name, argument = name }) => [name, read(argument)]),
          ),
        });
        const words = [`${change.message}.`, ...change.notices].join(' ');
        return { value: tool.answersInWords ? words : change };
      },
    },
  ];
}

export const ACTION_TOOLS: Tool[] = [...ACTIONS, update].flatMap(buildTool);
