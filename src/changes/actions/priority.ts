import { PRIORITIES, isOpen } from '../../core/task';
import { required, type TaskAction } from './action';

export const priority: TaskAction = {
  kind: 'task',
  name: 'priority',
  summary: "set a task's priority",
  editKind: 'priority',
  appliesTo: isOpen,
  inputs: [
    required('level', 'choice', 'The new priority.', {
      argument: 'priority',
      choices: ['highest', 'high', 'medium', 'none', 'low', 'lowest'],
      current: (task) => task.priority ?? 'none',
    }),
  ],
  commands: [{ id: 'setPriority', title: 'Set Priority' }],
  plan: ({ level }) => [{ kind: 'priority', priority: PRIORITIES.find((each) => each === level) }],
};
