import { commandsFor, EDITOR_COMMANDS } from '../../changes/actions';
import type { Action, EditorCommand, Input, Values } from '../../changes/actions/action';
import { canAdd } from '../../app/connections';
import type { Change } from '../../core/answers';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { announce } from '../window/feedback';
import type { Session } from '../window/session';
import type { Sidebar } from '../sidebar/tree';
import { keepKeyboard } from '../window/tabs';
import { ASK, writeText, type Question } from './ask';
import { Dialogue } from './dialogue';
import { showNote } from './navigate';
import { writeNewTask } from './new-task';
import type { Commands } from './register';
import { isRowSubject, listRows, tasksFor, type RowSubject, type Subject } from './subject';

/** One command for each row of the table of actions. */
export const actionCommands = (session: Session, sidebar: Sidebar): Commands =>
  Object.fromEntries(
    EDITOR_COMMANDS.map(({ action, command }) => [
      command.id,
      async (subject: Subject, selected: RowSubject[] | undefined) => {
        if (action.kind === 'vault' && !(action.newTask && canAdd(session.connections)))
          needVault(session, command.title);
        const isOnTasks = action.kind === 'task' || command.appliesTo !== undefined;
        const rows = action.inputs[0]?.type === 'project' ? listRows(subject, selected) : [];
        const projects = [...new Set(rows.flatMap(({ row }) => row.project ?? []))];
        if (command.isForOne && projects.length > 1)
          throw new Refusal(`${command.title} is for one project at a time.`);
        const given = { name: projects[0], ...(isRowSubject(subject) && subject.values) };
        const run = (): Promise<void> =>
          Dialogue.run(async (dialogue) => {
            if (findMissingInputs(action, command, given).length > 0) dialogue.wait(command.title);
            const tasks = isOnTasks
              ? await tasksFor(session, dialogue, subject, selected, command)
              : [];
            if (!isOnTasks || tasks.length > 0)
              await runAction(session, sidebar, dialogue, command.id, tasks, given, projects);
          });
        await (subject === undefined || subject === 'cursor' ? keepKeyboard(run) : run());
      },
    ]),
  );

/** Asks for what is missing, and makes the change. False if the user backed out. */
export async function runAction(
  session: Session,
  sidebar: Sidebar,
  dialogue: Dialogue,
  id: string,
  chosen: Task[],
  given: Values = {},
  projects: string[] = [],
): Promise<boolean> {
  const { action, command } = EDITOR_COMMANDS.find((each) => each.command.id === id) ?? {};
  if (!action || !command) throw new Error(`There is no command ${id}.`);
  const tasks = chosen.length > 1 ? applicable(command, chosen) : chosen;
  const [task] = tasks;
  if (findMissingInputs(action, command, given).length === 0) dialogue.release();
  // Like a tick, this leaves the row in its place until the hold ends.
  if (
    task &&
    tasks.length === 1 &&
    action.kind === 'task' &&
    action.status &&
    action.status !== 'in-progress'
  ) {
    await sidebar.ticks.setStatus(task, action.status);
    return true;
  }

  await sidebar.ticks.written();
  const change = await askAndPerform(
    session,
    dialogue,
    action,
    command,
    { tasks, projects },
    {
      ...given,
      ...command.values,
    },
  );
  if (!change) return false;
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

function applicable({ id, title, isForOne }: EditorCommand, chosen: Task[]): Task[] {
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

async function askAndPerform(
  session: Session,
  dialogue: Dialogue,
  action: Action,
  command: EditorCommand,
  { tasks, projects }: Pick<Question, 'tasks' | 'projects'>,
  values: Values,
): Promise<Change | undefined> {
  const { title } = command;
  const perform = (more: Values = {}): Promise<Change> =>
    session.engine.perform(
      {
        action: action.name,
        values: { ...values, ...more },
        ...(projects.length > 1 && { projects }),
      },
      tasks,
    );

  for (const input of findMissingInputs(action, command, values)) {
    // These boxes come back if the write is refused, so that nothing that was typed is lost.
    if (input.type === 'new-task') return writeNewTask(session, dialogue, title, perform);
    if (input.type === 'text' && !input.choices) {
      const value = tasks[0] && input.current?.(tasks[0]);
      return writeText(session, dialogue, { title, prompt: input.description, value }, (text) =>
        perform({ [input.name]: text }),
      );
    }
    values[input.name] = await ASK[input.type]({
      session,
      dialogue,
      title,
      input,
      tasks,
      projects,
      values,
    });
    if (values[input.name] === undefined) return undefined;
  }
  dialogue.release();
  return perform();
}

export function needVault({ vault }: Session, title: string): void {
  if (!vault) throw new Refusal(`${title} needs a vault. Run Choose Vault first.`);
}
