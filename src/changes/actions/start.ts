import type { TaskAction } from './action';

export const start: TaskAction = {
  kind: 'task',
  name: 'start',
  summary: 'mark a task as in progress, which puts it in Today',
  editKind: 'start',
  status: 'in-progress',
  appliesTo: ({ status }) => status === 'open',
  inputs: [],
  commands: [{ id: 'start', title: 'Start Task' }],
  absentFrom: { review: 'The review ends the day, and starts nothing.' },
  plan: () => [{ kind: 'start' }],
};
