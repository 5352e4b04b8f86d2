import { commandsFor, EDITOR_COMMANDS } from '../../changes/actions';
import type { Action, EditorCommand, Input, Values } from '../../changes/actions/action';
import { canAdd } from '../../app/connections';
import type { Change } from '../../core/answers';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { announce } from '../window/feedback';
import type { Session } from '../window/session';
import { keepKeyboard } from '../window/tabs';
import { ASK, nameQuestion } from './ask';
import { showNote } from './navigate';
import type { Commands } from './register';
import { chooseTasks, type Call } from './subject';
import { writeTyped } from './write-typed';

/** Each row of the table of actions gives its commands. */
export const ACTION_COMMANDS: Commands = Object.fromEntries(
  EDITOR_COMMANDS.map(({ action, command }) => [
    command.id,
    (call: Call) => {
      const run = (): Promise<void> => startAction(call, action, command);
      return call.rows.length === 0 ? keepKeyboard(run) : run();
    },
  ]),
);

/** Finds the tasks or projects that a command is for, and runs its action on them. */
async function startAction(call: Call, action: Action, command: EditorCommand): Promise<void> {
  const { id, title } = command;
  if (action.kind === 'vault' && !(action.newTask && canAdd(call.session.connections)))
    needVault(call.session, title);
  const rows = action.inputs[0]?.type === 'project' ? call.rows : [];
  const projects = [...new Set(rows.flatMap(({ project }) => project ?? []))];
  if (command.isForOne && projects.length > 1)
    throw new Refusal(`${title} is for one project at a time.`);
  const given = { name: projects[0], ...call.values };
  if (findMissingInputs(action, command, given).length > 0) call.dialogue.wait(title);
  const isOnTasks = action.kind === 'task' || command.appliesTo !== undefined;
  const tasks = isOnTasks ? await chooseTasks(call, id, title) : [];
  if (!isOnTasks || tasks.length > 0) await runAction(call, id, tasks, given, projects);
}

/** Asks for what is missing, and makes the change. Returns false if the user backed out. */
export async function runAction(
  { session, sidebar, dialogue }: Call,
  id: string,
  chosen: Task[],
  given: Values = {},
  projects: string[] = [],
): Promise<boolean> {
  const { action, command } = EDITOR_COMMANDS.find((each) => each.command.id === id) ?? {};
  if (!action || !command) throw new Error(`There is no command ${id}.`);
  const tasks = chosen.length > 1 ? keepApplicable(command, chosen) : chosen;
  const missing = findMissingInputs(action, command, given);
  if (missing.length === 0) dialogue.release();
  const [task, another] = tasks;
  const status = action.kind === 'task' ? action.status : undefined;
  if (task && !another && status && status !== 'in-progress') {
    // Like a tick, a new status leaves the row in its place until the hold ends.
    await sidebar.ticks.setStatus(task, status);
    return true;
  }

  await sidebar.ticks.written();
  const values = { ...given, ...command.values };
  const perform = (more?: Values): Promise<Change> =>
    session.engine.perform(
      {
        action: action.name,
        values: { ...values, ...more },
        ...(projects[1] && { projects: projects.map((name) => ({ name })) }),
      },
      tasks,
    );
  let change: Change | undefined;
  for (const input of missing) {
    const { type } = input;
    const question = { session, dialogue, title: command.title, input, tasks, values };
    if (type === 'new-task' || (type === 'text' && !input.choices)) {
      change = await writeTyped(question, perform);
      if (change) break;
      return false;
    }
    values[input.name] = await ASK[type]({ ...question, title: nameQuestion(question, projects) });
    if (values[input.name] === undefined) return false;
  }
  dialogue.release();
  change ??= await perform();

  const passedOver = chosen.length - tasks.length;
  if (passedOver > 0)
    change.notices.push(
      `${command.title} does not apply to ${passedOver} of the ${chosen.length} tasks.`,
    );
  if (command.showsNote && change.path) await showNote(session, change.path);
  await (command.showsNote && !change.changed ? session.readLocal() : announce(session, change));
  // These changes move rows, and the user is waiting to see that.
  sidebar.hold.end();
  return true;
}

function keepApplicable({ id, title, isForOne }: EditorCommand, chosen: Task[]): Task[] {
  if (isForOne) throw new Refusal(`${title} is for one task at a time.`);
  const tasks = chosen.filter((task) => commandsFor(task).some((command) => command.id === id));
  if (tasks.length === 0) throw new Refusal(`${title} applies to none of those tasks.`);
  return tasks;
}

const findMissingInputs = ({ inputs }: Action, command: EditorCommand, given: Values): Input[] =>
  inputs.filter(
    ({ name, isOptional }) =>
      (!isOptional || name === command.asks) &&
      (command.values?.[name] ?? given[name]) === undefined,
  );

export function needVault({ vault }: Session, title: string): void {
  if (!vault) throw new Refusal(`${title} needs a vault. Run Choose Vault first.`);
}
