// These actions put a task in another state, and need no input.
import type { Edit } from '../../core/edit';
import { isFinished, isOpen, type NewStatus } from '../../core/task';
import { cutToBytes } from '../../core/task-notes';
import { LONGEST_TEXT } from '../../core/text';
import { optional, type TaskAction, type Values } from './action';
import { cleanNotes } from './relatives';

/** This matches a terminal's colours and cursor moves, then its titles and links, and then its short codes. */
// eslint-disable-next-line no-control-regex -- These codes start with a control character.
const TERMINAL_CODE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])/g;

const statusAction = (
  status: NewStatus,
  rest: Omit<TaskAction, 'kind' | 'editKind' | 'status' | 'inputs' | 'plan'> &
    Partial<Pick<TaskAction, 'inputs' | 'plan'>>,
): TaskAction => ({
  kind: 'task',
  editKind: 'status',
  status,
  inputs: [],
  plan: () => [{ kind: 'status', status }],
  ...rest,
});

/**
 * A note is often a command's output, and the work is done whatever that holds. So an empty note is
 * none, a long one is cut, and neither keeps the task from being finished.
 */
function planFinish({ note: given = '' }: Values): Edit[] {
  const whole = cleanNotes(given.replace(TERMINAL_CODE, ''));
  const note = whole && cutToBytes(whole, LONGEST_TEXT);
  return [{ kind: 'status', status: 'done', note, isNoteCut: note !== whole }];
}

export const done = statusAction('done', {
  name: 'done',
  summary: 'finish a task',
  appliesTo: (task) => !isFinished(task),
  inputs: [optional('note', 'text', 'What came of it, to put under the finished task.')],
  plan: planFinish,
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
