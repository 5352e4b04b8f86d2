import type { Values } from '../../changes/actions/action';
import { type Task, isFinished } from '../../core/task';
import { supports } from '../../sources';

/** Something that can be opened. A heading goes by its text, so that it is found again if it moves. */
export type OpenTarget =
  | { task: Task }
  | { path: string; line?: number }
  | { path: string; heading: string; occurrence: number };

/** The command that dropping tasks runs on them. */
export interface Drop {
  command: string;
  values?: Values;
}

/** One row of the tree, as plain data. */
export interface Row {
  /** VS Code keeps selection and expansion by id, so it must not depend on the row's rank or line. */
  id: string;
  label: string;
  description?: string;
  /** Paragraphs of plain text. */
  tooltip?: () => string[];
  icon?: string;
  /** The colour of its icon. */
  tone?: 'warning' | 'error';
  task?: Task;
  /** What a click opens, or the command that it runs. */
  opens?: OpenTarget;
  command?: string;
  /** Built when VS Code asks, so that a collapsed group costs nothing. `limit` is for `paged`. */
  children?: (limit: number) => Row[];
  /** For a row that stands for several tasks: what its commands act on. */
  tasks?: Task[];
  /** The name of the project that it stands for. */
  project?: string;
  /** The commands of its menu, if it is not a task. */
  menu?: string[];
  /** What dropping tasks on it, or on a row under it, does to them. */
  drop?: Drop;
  /** For a group with no `drop`: a sentence that says why. */
  whyNoDrop?: string;
  /** Set if the engine sends its children only when asked. */
  branch?: { key: string; isUnfolded: boolean };
  isExpanded?: boolean;
}

/** A task as its row shows it while rows are held still. */
export interface ShownTask extends Task {
  /** Set once it has been ticked or unticked. */
  statusBefore?: Task['status'];
}

/** A tick changes a row's box, and not its place or its icon. */
export const beforeTick = (task: ShownTask): Task =>
  task.statusBefore ? { ...task, status: task.statusBefore } : task;

/** Undefined for a row with no checkbox. */
export const isTicked = ({ task }: Row): boolean | undefined =>
  task && supports(task, 'status') ? isFinished(task) : undefined;

/** A group shows its count, and an empty one is hidden. */
export function group(
  id: string,
  label: string,
  size: number,
  children: (limit: number) => Row[],
  { note, ...rest }: Partial<Row> & { note?: string } = {},
): Row[] {
  const description = note ? `${size} · ${note}` : String(size);
  return size === 0 ? [] : [{ id, label, description, children, ...rest }];
}

/** A group that stays when it is empty, as a bare label, so that the first task can be dropped on it. */
export function dropTarget(size: number, row: Row): Row {
  // VS Code keeps a row folded that first had no children, so the empty one has an id of its own.
  return size > 0 ? row : { ...row, id: `${row.id}/empty`, children: undefined };
}

/**
 * The tasks that some rows stand for. Headings stand for theirs only when no task is among the rows,
 * since a range of tasks takes in the headings between them, whose own may be folded away.
 */
export function selectTasks(rows: Pick<Row, 'task' | 'tasks'>[]): Task[] {
  const single = rows.flatMap(({ task }) => task ?? []);
  return single.length > 0 ? single : rows.flatMap(({ tasks = [] }) => tasks);
}

/** VS Code converts all of a row's children in one go, which must not hold the extension host. */
export const FIRST_PAGE = 50;
export const SHOW_MORE = 'freshlist.showMore';

/** The first `limit` rows, and one that offers more. */
export const paged = <T>(
  id: string,
  items: T[],
  limit: number,
  toRow: (item: T, index: number) => Row,
): Row[] => [...items.slice(0, limit).map(toRow), ...moreRow(id, limit, items.length)];

/** A click doubles its parent's limit, so that a long list takes few clicks and stays flat. */
export function moreRow(id: string, shown: number, total: number): Row[] {
  if (total <= shown) return [];
  return [
    {
      id: `${id}/more`,
      label: `Show ${Math.min(shown, total - shown)} more`,
      description: `${shown} of ${total}`,
      icon: 'ellipsis',
      command: SHOW_MORE,
    },
  ];
}
