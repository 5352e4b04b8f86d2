import { isFinished } from '../../core/task';
import { statusAction } from './action';

export const done = statusAction('done', {
  name: 'done',
  summary: 'finish a task',
  appliesTo: (task) => !isFinished(task),
  commands: [{ id: 'finish', title: 'Finish Task', button: 'Finish' }],
  tool: {
    name: 'complete_task',
    description: 'Finishes a task, and releases any claim on it. Issues are only read.',
  },
});
