import { isOpen } from '../../core/task';
import type { TaskAction } from './action';

export const wait: TaskAction = {
  kind: 'task',
  name: 'wait',
  summary: 'mark a task as waiting for somebody',
  editKind: 'waiting',
  appliesTo: isOpen,
  inputs: [],
  commands: [{ id: 'wait', title: 'Mark as Waiting' }],
  absentFrom: { review: 'Waiting begins when something is asked for, and not in the evening.' },
  plan: () => [{ kind: 'waiting', isOn: true }],
};
