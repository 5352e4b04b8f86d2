import { isOpen } from '../../core/task';
import { required, type TaskAction } from './action';

export const move: TaskAction = {
  kind: 'task',
  name: 'move',
  summary: 'move a task with its sub-items, or file an inbox note',
  editKind: 'move',
  appliesTo: isOpen,
  inputs: [
    required(
      'target',
      'place',
      'A project, the path of a note, "today", "tomorrow" or a YYYY-MM-DD. For an inbox note, a project or a folder.',
      { argument: 'move_to' },
    ),
  ],
  commands: [
    { id: 'moveTo', title: 'Move to…', button: 'Move…' },
    {
      id: 'archiveNote',
      title: 'Archive Note',
      values: { target: 'Archive/' },
      appliesTo: ({ kind }) => kind === 'note',
      button: 'Dismiss',
    },
  ],
  plan: ({ target = '' }) => [{ kind: 'move', to: target }],
};
