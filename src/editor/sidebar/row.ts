import type { Values } from '../../changes/actions/action';
import type { NoteAddress } from '../../core/address';
import type { Claim } from '../../core/answers';
import { type Task, isFinished } from '../../core/task';
import { joinParts } from '../../core/words';
import { supports } from '../../sources';

/** A click opens a task or a note. A heading goes by its text, so that it is found again if it moves. */
export type OpenTarget =
  | { task: Task }
  | (NoteAddress & { line?: number })
  | (NoteAddress & { heading: string; occurrence: number });

/** A drop is the command that is run on the tasks that are dropped. */
export interface Drop {
  command: string;
  values?: Values;
  /** While several vaults are open, a project takes only the tasks of its own. */
  vault?: string | undefined;
}

/** A row of the tree is plain data, so that the rows can be tested without VS Code. */
export interface Row {
  /** VS Code keeps selection and expansion by id, so the id must not depend on the row's rank or line. */
  id: string;
  label: string;
  /** The time comes before the label, so it shows however narrow the sidebar is. */
  time?: string | undefined;
  description?: string;
  /** The tooltip is paragraphs of plain text. A paragraph that is not text is left out. */
  tooltip?: () => (string | false | undefined)[];
  icon?: string;
  /** The tone is the colour of the row's icon. */
  tone?: 'warning' | 'error';
  task?: ShownTask;
  /** While several vaults are open, a row shows the name of its own, and its commands act there. */
  vault?: string | undefined;
  /** A click opens this target, or else runs `command`, whose id has no `freshlist.` before it. */
  opens?: OpenTarget;
  command?: string;
  /** The children are built when VS Code asks, so that a collapsed group costs nothing. */
  children?: (limit: number) => Row[];
  /** The commands of a heading act on these tasks. */
  tasks?: Task[];
  /** Release Claim acts on this claim, which has no task. */
  claim?: Claim;
  /** The commands of a project's row act on the project of this name. */
  project?: string;
  /** A row that is not a task has these commands in its menu. */
  menu?: string[];
  /** The drop applies to tasks that are dropped on this row, or on a row under it. */
  drop?: Drop;
  /** A row has a fold if the engine sends its children only when asked. */
  fold?: { key: string; isUnfolded: boolean };
  isExpanded?: boolean;
}

/** While rows are held still, a row shows its task with the status that was asked for. */
export interface ShownTask extends Task {
  /** A task has this field once it has been ticked or unticked. */
  statusBefore?: Task['status'];
  /** The task was read from unsaved text, whether or not its row says so. */
  isBeingTyped?: boolean;
}

/** A tick changes a row's box, and not its place or its icon. */
export const beforeTick = (task: ShownTask): Task =>
  task.statusBefore ? { ...task, status: task.statusBefore } : task;

/** Returns undefined for a row with no checkbox. */
export const isTicked = ({ task }: Row): boolean | undefined =>
  task && supports(task, 'status') ? isFinished(task) : undefined;

/** The vault's name comes first, since a narrow sidebar cuts off the end of a description. */
export const describeRow = ({ vault, description }: Row): string => joinParts([vault, description]);

/** Gives the fields that make a row a warning. The tooltip has the message, which the row may cut off. */
export const warn = (message: string): Partial<Row> => ({
  tooltip: () => [message],
  icon: 'warning',
  tone: 'warning',
});

/** A heading's `note` follows its group's count. */
export type Heading = Row & { note?: string | false };

/** A group shows its count. An empty group is hidden unless it takes drops, which may bring its first task. */
export function group({ note, ...row }: Heading, size: number, children: Row['children']): Row[] {
  if (size > 0) return [{ description: joinParts([String(size), note]), ...row, children }];
  // VS Code keeps a row folded that first had no children, so the empty one has an id of its own.
  return row.drop ? [{ ...row, id: `${row.id}/empty`, isExpanded: undefined }] : [];
}

/** Makes a group with a row for each item, a page at a time. */
export const listGroup = <T>(
  heading: Heading,
  items: T[],
  toRow: (item: T, index: number) => Row,
): Row[] => group(heading, items.length, (limit) => paged(heading.id, items, limit, toRow));

/**
 * Lists the tasks that some rows stand for. Headings stand for theirs only when no task is among
 * the rows, since a range of tasks takes in the headings between them, whose own may be folded
 * away.
 */
export function selectTasks(rows: Pick<Row, 'task' | 'tasks'>[]): Task[] {
  const single = rows.flatMap(({ task }) => task ?? []);
  return single.length > 0 ? single : rows.flatMap(({ tasks = [] }) => tasks);
}

/** VS Code converts all of a row's children in one go, which must not hold the extension host. */
export const FIRST_PAGE = 50;

/** Makes the first `limit` rows, and a row that offers more. */
export const paged = <T>(
  id: string,
  items: T[],
  limit: number,
  toRow: (item: T, index: number) => Row,
): Row[] => [...items.slice(0, limit).map(toRow), ...moreRow(id, limit, items.length)];

/** A click doubles its parent's limit, so that a long list takes few clicks and stays flat. */
export function moreRow(id: string, shown: number, total: number): Row[] {
  if (total <= shown) return [];
  const label = `Show ${Math.min(shown, total - shown)} more`;
  const description = `${shown} of ${total}`;
  return [{ id: `${id}/more`, label, description, icon: 'ellipsis', command: 'showMore' }];
}
