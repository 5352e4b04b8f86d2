import { commandsFor, EDITOR_COMMANDS } from '../../changes/actions';
import type {
  Action,
  ActionRequest,
  EditorCommand,
  Input,
  Values,
} from '../../changes/actions/action';
import { canAdd } from '../../app/connections';
import type { Change } from '../../core/answers';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import type { OpenVault } from '../engine/protocol';
import { asLabel } from '../window/escape';
import { announce } from '../window/feedback';
import type { Session } from '../window/session';
import { keepKeyboard } from '../window/tabs';
import { ASK, type Draft, isTyped, nameQuestion } from './ask';
import { showNote } from './navigate';
import type { Commands } from './register';
import { chooseTasks, findCommonVault, type Call } from './subject';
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

/** Finds the tasks, the projects or the vault that a command is for, and runs its action on them. */
async function startAction(call: Call, action: Action, command: EditorCommand): Promise<void> {
  const { session, dialogue, rows } = call;
  const { id, title } = command;
  if (action.kind === 'vault' && !(action.newTask && canAdd(session.connections)))
    needVault(session, title);
  // A project's row and the rows of its warnings stand for the same project.
  const named = isOnProject(action)
    ? rows.flatMap(({ project: name, vault }) => (name ? { name, vault } : []))
    : [];
  const projects = [...new Map(named.map((each) => [JSON.stringify(each), each])).values()];
  if (command.isForOne && projects.length > 1)
    throw new Refusal('invalid', `${title} is for one project at a time.`);
  const values = { name: projects[0]?.name, ...call.values };
  if (findMissingInputs(action, command, values).length > 0) dialogue.wait(title);

  if (action.kind === 'task' || command.appliesTo) {
    const tasks = await chooseTasks(call, id, title);
    const vault = action.kind === 'vault' ? findCommonVault(tasks, title) : undefined;
    if (tasks.length > 0) await runAction(call, id, tasks, { values, vault });
  } else if (isOnProject(action)) {
    const target = projects.length > 1 ? { projects } : { vault: projects[0]?.vault };
    await runAction(call, id, [], { values, ...target });
  } else {
    // The sidebar's title passes its focused row too, so only a row that is this command's button names the vault.
    const button = call.node?.row.command === id ? call.node.row : undefined;
    const vault = button ? session.vaults.find(button.vault) : await session.findVaultInView();
    await runAction(call, id, [], { values, vault: vault?.label }, nameVaultIn(title, vault));
  }
}

const isOnProject = ({ inputs }: Action): boolean => inputs[0]?.type === 'project';

const nameVaultIn = (title: string, vault: OpenVault | undefined): string =>
  vault ? `${title.replace('…', '')} in ${asLabel(vault.name)}` : title;

/** Asks for what is missing, and makes the change. Returns false if the user backed out. */
export async function runAction(
  { session, sidebar, dialogue }: Call,
  id: string,
  chosen: Task[],
  { values: given = {}, ...target }: Partial<Draft> = {},
  title?: string,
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
  const draft = { ...target, values: { ...given, ...command.values } };
  const perform = (more?: Values): Promise<Change> =>
    session.engine.perform(
      { ...draft, action: action.name, values: { ...draft.values, ...more } },
      tasks,
    );
  let change: Change | undefined;
  for (const input of missing) {
    const { type } = input;
    const question = { session, dialogue, title: title ?? command.title, input, tasks, draft };
    if (isTyped(type) || (type === 'text' && !input.choices)) {
      change = await writeTyped(question, perform);
      if (change) break;
      return false;
    }
    draft.values[input.name] = await ASK[type]({ ...question, title: nameQuestion(question) });
    if (draft.values[input.name] === undefined) return false;
  }
  dialogue.release();
  change ??= await perform();

  const passedOver = chosen.length - tasks.length;
  if (passedOver > 0)
    change.notices.push(
      `${command.title} does not apply to ${passedOver} of the ${chosen.length} tasks.`,
    );
  if (command.showsNote && change.path)
    await showNote(session, { vault: draft.vault, path: change.path });
  await conclude({ session, sidebar }, command.showsNote && !change.changed ? undefined : change);
  return true;
}

/** Says what was changed, if anything, and lets the rows move at once, since the user is waiting to see that. */
export async function conclude(
  { session, sidebar }: Pick<Call, 'session' | 'sidebar'>,
  change?: Change,
): Promise<void> {
  await (change ? announce(session, change) : session.readLocal());
  sidebar.hold.end();
}

function keepApplicable({ id, title, isForOne }: EditorCommand, chosen: Task[]): Task[] {
  if (isForOne) throw new Refusal('invalid', `${title} is for one task at a time.`);
  const tasks = chosen.filter((task) => commandsFor(task).some((command) => command.id === id));
  if (tasks.length === 0)
    throw new Refusal('unsupported', `${title} applies to none of those tasks.`);
  return tasks;
}

const findMissingInputs = ({ inputs }: Action, command: EditorCommand, given: Values): Input[] =>
  inputs.filter(
    ({ name, isOptional }) =>
      (!isOptional || name === command.asks) &&
      (command.values?.[name] ?? given[name]) === undefined,
  );

/** Asks for the text of an action that has no command in the table, and writes it to the vault in view. */
export async function writeToVault(
  { session, dialogue }: Call,
  title: string,
  input: Pick<Input, 'name' | 'description'>,
  { action, values }: ActionRequest,
): Promise<void> {
  const vault = await session.findVaultInView();
  const change = await writeTyped(
    { session, dialogue, title: nameVaultIn(title, vault), input: { ...input, type: 'text' } },
    (typed) =>
      session.engine.perform({ action, values: { ...values, ...typed }, vault: vault?.label }),
  );
  if (change) await announce(session, change);
}

export function needVault({ vaults }: Session, title: string): void {
  if (vaults.list.length === 0)
    throw new Refusal('misconfigured', `${title} needs a vault. Run Choose Vault first.`);
}
