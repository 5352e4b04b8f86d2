import { isOpen } from '../../core/task';
import { statusAction } from './action';

export const reopen = statusAction('open', {
  name: 'reopen',
  summary: 'reopen a task',
  appliesTo: (task) => !isOpen(task) || task.finishedElsewhere === true,
  commands: [{ id: 'reopen', title: 'Reopen Task', button: 'Reopen' }],
});
