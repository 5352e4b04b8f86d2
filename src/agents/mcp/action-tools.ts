import * as z from 'zod';
import { ACTIONS, TASK_ACTIONS } from '../../changes/actions';
import type {
  Action,
  ActionRequest,
  Input,
  TaskAction,
  Values,
} from '../../changes/actions/action';
import { canAdd } from '../../app/connections';
import { actAs } from '../../changes/context';
import { editTasks } from '../../changes/edit-tasks';
import { perform } from '../../changes/perform';
import type { Clock } from '../../core/clock';
import type { Edit } from '../../core/edit';
import { hasVault, ownerArgument, type Tool } from './tool';

const TASKS = {
  id: z.string().min(1).describe("A task's id, or several joined by commas."),
  if_revision: z.string().optional().describe('Writes only if the task has this revision.'),
  owner: ownerArgument.optional().describe('Your name. Refuses it while another holds the task.'),
};

const requestOf = ({ id, if_revision, owner }: Arguments): Omit<ActionRequest, 'action'> => ({
  ids: id?.toString(),
  revisions: if_revision?.toString(),
  owner: owner?.toString(),
});

const argumentOf = ({ name, argument = name }: Input): string => argument;

type Arguments = Partial<Record<string, string | string[] | boolean>>;

function schemaOf({ type, choices = [] }: Input): z.ZodType {
  if (type === 'tags') return z.union([z.array(z.string()), z.string()]);
  return type === 'choice' ? z.enum(choices) : z.string();
}

function shapeOf(inputs: Input[], { areOptional = false } = {}): z.ZodRawShape {
  return Object.fromEntries(
    inputs.map((input) => {
      const value = schemaOf(input);
      const schema = areOptional || input.isOptional ? value.optional() : value;
      return [argumentOf(input), schema.describe(input.description)];
    }),
  );
}

const valuesOf = ({ inputs }: Action, args: Arguments): Values =>
  Object.fromEntries(inputs.map((input) => [input.name, args[argumentOf(input)]?.toString()]));

function ownTool(action: Action): Tool[] {
  if (!action.tool) return [];
  const { name, description, answersInWords } = action.tool;
  const isOnTasks = action.kind === 'task';
  return [
    {
      name,
      description,
      effect: isOnTasks || action.inputs[0]?.type === 'project' ? 'sets' : 'adds',
      isAvailable: isOnTasks ? undefined : action.newTask ? canAdd : hasVault,
      input: { ...(isOnTasks && TASKS), ...shapeOf(action.inputs) },
      async run(app, args: Arguments) {
        const change = await perform(app, {
          action: action.name,
          ...requestOf(args),
          values: valuesOf(action, args),
        });
        return {
          value: answersInWords ? [`${change.message}.`, ...change.notices].join(' ') : change,
        };
      },
    },
  ];
}

/** Every task action in one tool, which keeps the list of tools short and several edits in one receipt. */
const updateTask: Tool = {
  name: 'update_task',
  description: 'Changes only what is given, in one change that "undo" takes back.',
  effect: 'sets',
  input: {
    ...TASKS,
    status: z
      .enum(TASK_ACTIONS.flatMap(({ status }) => status ?? []))
      .optional()
      .describe('The state to put it in.'),
    ...shapeOf(
      TASK_ACTIONS.flatMap(({ inputs }) => inputs),
      { areOptional: true },
    ),
    ...Object.fromEntries(
      TASK_ACTIONS.flatMap((action) => action.switch ?? []).map(({ argument, description }) => [
        argument,
        z.boolean().optional().describe(description),
      ]),
    ),
  },
  async run(app, args: Arguments) {
    const clock = app.clock();
    const edits = TASK_ACTIONS.flatMap((action) => editsAsked(action, args, clock));
    return { value: await editTasks(actAs(app, args.owner?.toString()), requestOf(args), edits) };
  },
};

function editsAsked(action: TaskAction, args: Arguments, clock: Clock): Edit[] {
  const values = valuesOf(action, args);
  const isOn = action.switch && args[action.switch.argument];
  if (isOn === false) return action.switch?.whenOff ?? [];
  // Unlike reopening, asking for the status "open" also stops a task that is in progress.
  if (action.status === 'open' && args.status === 'open')
    return [{ kind: 'status', status: 'open', stops: true }];
  const isAsked = action.status
    ? action.status === args.status
    : (isOn ?? Object.values(values).some((value) => value !== undefined));
  return isAsked ? action.plan(values, clock) : [];
}

export const ACTION_TOOLS: Tool[] = [...ACTIONS.flatMap(ownTool), updateTask];
