import { isFinished } from '../../core/task';
import { statusAction } from './action';

export const cancel = statusAction('cancelled', {
  name: 'cancel',
  summary: 'cancel a task',
  appliesTo: (task) => !isFinished(task),
  commands: [{ id: 'cancel', title: 'Cancel Task', button: 'Cancel' }],
});
