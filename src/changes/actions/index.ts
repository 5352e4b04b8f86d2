import type { Task } from '../../core/task';
import { supports } from '../../sources';
import type { Action, EditorCommand, TaskAction } from './action';
import { add } from './add';
import { capture, log, note } from './daily-note';
import { edit } from './edit';
import { exclude } from './exclude';
import { move } from './move';
import { postpone } from './postpone';
import { priority } from './priority';
import { project, quote } from './project';
import { cancel, done, reopen, start, wait } from './status';

/** The actions are in the order of `--help`. */
export const ACTIONS: Action[] = [
  done,
  reopen,
  cancel,
  start,
  postpone,
  wait,
  priority,
  edit,
  move,
  project,
  quote,
  add,
  capture,
  log,
  note,
  exclude,
];

export const TASK_ACTIONS = ACTIONS.filter(
  (action): action is TaskAction => action.kind === 'task',
);

export const EDITOR_COMMANDS = ACTIONS.flatMap((action) =>
  action.commands.map((command) => ({ action, command })),
);

export const isOffered = (action: TaskAction, task: Task, kind = action.editKind): boolean =>
  action.appliesTo(task) && supports(task, kind);

/** Lists the editor's commands that can be run on this task. */
export const commandsFor = (task: Task): EditorCommand[] =>
  EDITOR_COMMANDS.filter(({ action, command }) =>
    action.kind === 'task'
      ? isOffered(action, task, command.editKind) && (command.appliesTo?.(task) ?? true)
      : command.appliesTo?.(task),
  ).map(({ command }) => command);
