// These actions put a task in another state, and ask for nothing.
import { isFinished, isOpen, type NewStatus } from '../../core/task';
import type { TaskAction } from './action';

const statusAction = (
  status: NewStatus,
  rest: Omit<TaskAction, 'kind' | 'editKind' | 'status' | 'inputs' | 'plan'>,
): TaskAction => ({
  kind: 'task',
  editKind: 'status',
  status,
  inputs: [],
  plan: () => [{ kind: 'status', status }],
  ...rest,
});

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

export const reopen = statusAction('open', {
  name: 'reopen',
  summary: 'reopen a task',
  appliesTo: (task) => !isOpen(task) || task.finishedElsewhere === true,
  commands: [{ id: 'reopen', title: 'Reopen Task', button: 'Reopen' }],
});

export const cancel = statusAction('cancelled', {
  name: 'cancel',
  summary: 'cancel a task',
  appliesTo: (task) => !isFinished(task),
  commands: [{ id: 'cancel', title: 'Cancel Task', button: 'Cancel' }],
});

export const start: TaskAction = {
  kind: 'task',
  name: 'start',
  summary: 'mark a task as in progress, which puts it in Today',
  editKind: 'start',
  status: 'in-progress',
  appliesTo: ({ status }) => status === 'open',
  inputs: [],
  commands: [{ id: 'start', title: 'Start Task' }],
  plan: () => [{ kind: 'start' }],
};

export const wait: TaskAction = {
  kind: 'task',
  name: 'wait',
  summary: 'mark a task as waiting for somebody',
  editKind: 'waiting',
  appliesTo: isOpen,
  inputs: [],
  commands: [{ id: 'wait', title: 'Mark as Waiting' }],
  plan: () => [{ kind: 'waiting', isOn: true }],
};
