// An action is described once, as data, and each front end builds its own way of asking for it.
// The extension host loads this folder, so nothing in it may import zod or a parser.
import type { Clock } from '../../core/clock';
import type { Edit } from '../../core/edit';
import type { NewStatus, Task } from '../../core/task';
import type { MakePlan, Patch } from '../../sources/contract/plan';
import type { Vault } from '../../vault';

/** Values has each input's value by its name, as the user or the agent gave it. */
export type Values = Partial<Record<string, string>>;

export interface Input {
  name: string;
  /** The type decides how the editor asks for the input, and how the command line and MCP check it. */
  type:
    | 'text'
    | 'new-task'
    | 'next-action'
    | 'day'
    | 'time'
    | 'minutes'
    | 'choice'
    | 'folder'
    | 'tags'
    | 'id'
    | 'place'
    | 'project';
  description: string;
  /** A `choice` takes only these words, or with none, true or false. For other types, the editor offers them. */
  choices?: readonly string[];
  /** On the command line an optional input is a flag, and a required one an argument. */
  isOptional?: boolean;
  /** `argument` is the input's name in MCP tools, where that differs. */
  argument?: string;
  /** Returns the value that a task has now, which the editor shows when it asks. */
  current?: (task: Task) => string;
}

export const required = (
  name: string,
  type: Input['type'],
  description: string,
  more?: Pick<Input, 'argument' | 'choices' | 'current'>,
): Input => ({ name, type, description, ...more });

export const optional: typeof required = (...parts) => ({
  ...required(...parts),
  isOptional: true,
});

/** An editor command is a way into an action from the palette, a row's menu or the review page. */
export interface EditorCommand {
  /** The id lacks the prefix `freshlist.`. A row's `viewItem` lists the ids that apply to the row. */
  id: string;
  title: string;
  /** The command supplies these values itself, and does not ask for them. */
  values?: Values;
  /** The command asks for the optional input of this name. */
  asks?: string;
  editKind?: Edit['kind'];
  /** The review page offers the command as a button with this label. */
  button?: string;
  /** Says which tasks' rows offer the command, where those are fewer than its action applies to. */
  appliesTo?: (task: Task) => boolean;
  /** The command takes one task or project at a time, even when several rows are selected. */
  isForOne?: true;
  /** The command goes on to show the note that it wrote. */
  showsNote?: true;
}

interface ActionBase {
  /** The name is also the action's command on the command line. */
  name: string;
  /** `--help` prints the summary. */
  summary: string;
  inputs: Input[];
  commands: EditorCommand[];
  /** The action has this MCP tool to itself. Every task action is also a part of `update_task`. */
  tool?: { name: string; description: string; answersInWords?: true };
}

/** A task action changes the tasks that it is given, in whichever source each is. */
export interface TaskAction extends ActionBase {
  kind: 'task';
  /** A task's source must support this kind of edit, unless a command names another. */
  editKind: Edit['kind'];
  appliesTo(task: Task): boolean;
  /** An action that only gives a task a status names that status here. */
  status?: NewStatus | 'in-progress';
  /** Turns the values into edits, and throws a Refusal if a value makes no sense. */
  plan(values: Values, clock: Clock): Edit[];
}

/** A vault action changes a vault, and no task that exists. */
export interface VaultAction extends ActionBase {
  kind: 'vault';
  plan(values: Values, vault: Vault, clock: Clock): MakePlan | Promise<MakePlan>;
  /** An action that adds a task describes it here for a source that is not a vault. */
  newTask?(values: Values, clock: Clock): Patch;
  /** Lists the ids of the tasks that the values name. The action goes to their vault. */
  listRelatives?(values: Values): string[];
}

export type Action = TaskAction | VaultAction;

/** A request is one call of an action. `ids` and `revisions` are each one, or several joined by commas. */
export interface ActionRequest {
  action: string;
  values?: Values;
  ids?: string;
  revisions?: string;
  /** A vault action changes the vault of this name, or else the first. */
  vault?: string | undefined;
  /** An action on a project can be given several projects, of any vaults, to change at once. */
  projects?: { name: string; vault?: string | undefined }[];
  /** An agent gives its name here. The change is then refused while somebody else holds one of the tasks. */
  owner?: string;
}

/** An action that names a project goes to that project's vault, and not to the first. */
export const namesProject = (action: { name: string; inputs?: Input[] }): boolean =>
  action.inputs?.some(({ type }) => type === 'project') ?? false;
