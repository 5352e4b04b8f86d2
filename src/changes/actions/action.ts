// An action is described once, as data, and each front end builds its own way of asking for it.
// The extension host loads this folder, so nothing in it may import zod or a parser.
import type { Clock } from '../../core/clock';
import type { Edit } from '../../core/edit';
import type { NewStatus, Task } from '../../core/task';
import type { MakePlan, Patch } from '../../sources/contract/plan';
import type { Vault } from '../../vault';

/** Each input's value by its name, as the user or the agent gave it. */
export type Values = Partial<Record<string, string>>;

export interface Input {
  name: string;
  /** Decides how the editor asks for it, and how the command line and MCP check it. */
  type:
    | 'text'
    | 'new-task'
    | 'next-action'
    | 'day'
    | 'choice'
    | 'folder'
    | 'tags'
    | 'place'
    | 'project';
  description: string;
  /** A `choice` takes only these, or with none, true or false. For a day or a text they are words that the editor offers. */
  choices?: readonly string[];
  /** On the command line an optional input is a flag, and a required one an argument. */
  isOptional?: boolean;
  /** Its name as an argument of MCP tools, where that differs. */
  argument?: string;
  /** What a task has now, which the editor shows when it asks. */
  current?: (task: Task) => string;
}

/** A way into an action from the palette, a row's menu or the review page. */
export interface EditorCommand {
  /** Without `freshlist.`. A row's `viewItem` lists the ids that apply to it. */
  id: string;
  title: string;
  /** Inputs that it does not ask for. */
  values?: Values;
  /** The optional input that it asks for. */
  asks?: string;
  editKind?: Edit['kind'];
  /** The label of its button on the review page, if it has one. */
  button?: string;
  /** Which tasks' rows have it, where that is not all that the action applies to. */
  appliesTo?: (task: Task) => boolean;
  /** It is for one task or project at a time, even when several rows are selected. */
  isForOne?: true;
  /** It goes on to show the note that it wrote. */
  showsNote?: true;
}

export type FrontEnd = 'editor' | 'review' | 'agents';

interface ActionBase {
  /** Also its command on the command line. */
  name: string;
  /** For `--help`. */
  summary: string;
  inputs: Input[];
  commands: EditorCommand[];
  /** An MCP tool of its own. Every task action is also a part of `update_task`. */
  tool?: { name: string; description: string; answersInWords?: true };
  /** Why it is not in a front end. */
  absentFrom?: Partial<Record<FrontEnd, string>>;
}

/** Changes the tasks that it is given, in whichever source each is. */
export interface TaskAction extends ActionBase {
  kind: 'task';
  /** A task's source must support this kind of edit, unless a command names another. */
  editKind: Edit['kind'];
  appliesTo(task: Task): boolean;
  /** Set if all that it does is to give a task this status. */
  status?: NewStatus | 'in-progress';
  /** Throws a Refusal if a value makes no sense. */
  plan(values: Values, clock: Clock): Edit[];
}

/** Changes the vault, and no task that exists. */
export interface VaultAction extends ActionBase {
  kind: 'vault';
  plan(values: Values, vault: Vault, clock: Clock): MakePlan | Promise<MakePlan>;
  /** For an action that adds a task: the same task, for a source that is not the vault. */
  newTask?(values: Values, clock: Clock): Patch;
}

export type Action = TaskAction | VaultAction;

/** One call of an action. `ids` and `revisions` are each one, or several joined by commas. */
export interface ActionRequest {
  action: string;
  values?: Values;
  ids?: string;
  revisions?: string;
  /** The name of the vault that a vault action changes. Without it, that is the first. */
  vault?: string | undefined;
  /** An action on a project can be given several, in any vaults, which are changed as one. */
  projects?: { name: string; vault?: string | undefined }[];
  /** An agent's name. The change is refused while somebody else holds one of the tasks. */
  owner?: string;
}

/** An action that names a project goes to that project's vault, and not to the first. */
export const namesProject = ({
  inputs = [],
}: {
  name: string;
  inputs?: VaultAction['inputs'];
}): boolean => inputs.some(({ type }) => type === 'project');
