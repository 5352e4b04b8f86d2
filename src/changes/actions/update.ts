import type { Edit } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import { TASK_ACTIONS } from '.';
import { optional, type TaskAction } from './action';

/** This action combines all task actions, so that an agent has few tools and several edits are one change. */
export const update: Pick<TaskAction, 'kind' | 'name' | 'inputs' | 'tool' | 'plan'> = {
  kind: 'task',
  name: 'update',
  inputs: [
    optional('status', 'choice', 'The state to put it in.', {
      choices: TASK_ACTIONS.flatMap(({ status }) => status ?? []),
    }),
    ...TASK_ACTIONS.flatMap(({ inputs }) => inputs.map((each) => ({ ...each, isOptional: true }))),
    optional('waiting', 'choice', 'Whether it waits for somebody.'),
  ],
  tool: {
    name: 'update_task',
    description: 'Changes only what is given, in one change that "undo" takes back.',
  },
  plan: (values, clock) =>
    TASK_ACTIONS.flatMap((action): Edit[] => {
      const { status, waiting } = values;
      if (action.editKind === 'waiting')
        return waiting === undefined ? [] : [{ kind: 'waiting', isOn: waiting === 'true' }];
      // Unlike reopening, asking for the status "open" also stops a task that is in progress.
      if (action.status === 'open' && status === 'open')
        return [{ kind: 'status', status, stops: true }];
      if (action.status === 'done' && status !== 'done' && values.note?.trim())
        throw refuseWrite('invalid', '"note" goes with the status "done". Use "notes" otherwise.');
      const isAsked = action.status
        ? action.status === status
        : action.inputs.some(({ name }) => values[name] !== undefined);
      return isAsked ? action.plan(values, clock) : [];
    }),
};
