import type { Values } from '../../changes/actions/action';
import type { NoteAddress } from '../../core/address';
import { type Task, isFinished } from '../../core/task';
import { supports } from '../../sources';

/** Something that can be opened. A heading goes by its text, so that it is found again if it moves. */
export type OpenTarget =
  | { task: Task }
  | (NoteAddress & { line?: number })
  | (NoteAddress & { heading: string; occurrence: number });

/** The command that dropping tasks runs on them. */
export interface Drop {
  command: string;
  values?: Values;
  /** While several vaults are open, a project takes only the tasks of its own. */
  vault?: string | undefined;
}

/** One row of the tree, as plain data. */
export interface Row {
  /** VS Code keeps selection and expansion by id, so it must not depend on the row's rank or line. */
  id: string;
  label: string;
  description?: string;
  /** The tooltip is paragraphs of plain text. Those that are not text are left out. */
  tooltip?: () => (string | false | undefined)[];
  icon?: string;
  /** The colour of its icon. */
  tone?: 'warning' | 'error';
  task?: Task;
  /** The vault that the row is of, while several are open. The row shows its name, and its commands act there. */
  vault?: string | undefined;
  /** What a click opens, or the command that it runs, without `freshlist.`. */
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

/** Joins the parts of a row's description, leaving out those that are not text. */
export const joinNotes = (notes: (string | false | undefined)[]): string =>
  notes.filter(Boolean).join(' · ');

/** The vault's name comes first, since a narrow sidebar cuts off the end of a description. */
export const describeRow = ({ vault, description }: Row): string => joinNotes([vault, description]);

/** The fields that make a row a warning. Its tooltip has the message, which the row may cut off. */
export const warn = (message: string): Partial<Row> => ({
  tooltip: () => [message],
  icon: 'warning',
  tone: 'warning',
});

/** A group's heading. Its `note` follows its count. */
export type Heading = Row & { note?: string | false };

/** A group shows its count. An empty one is hidden, unless it takes drops: its first task may come by one. */
export function group({ note, ...row }: Heading, size: number, children: Row['children']): Row[] {
  if (size > 0) return [{ description: joinNotes([String(size), note]), ...row, children }];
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
 * The tasks that some rows stand for. Headings stand for theirs only when no task is among the rows,
 * since a range of tasks takes in the headings between them, whose own may be folded away.
 */
export function selectTasks(rows: Pick<Row, 'task' | 'tasks'>[]): Task[] {
  const single = rows.flatMap(({ task }) => task ?? []);
  return single.length > 0 ? single : rows.flatMap(({ tasks = [] }) => tasks);
}

/** VS Code converts all of a row's children in one go, which must not hold the extension host. */
export const FIRST_PAGE = 50;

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
  const label = `Show ${Math.min(shown, total - shown)} more`;
  const description = `${shown} of ${total}`;
  return [{ id: `${id}/more`, label, description, icon: 'ellipsis', command: 'showMore' }];
}
