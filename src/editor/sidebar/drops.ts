// This file decides what a drop does, and says why it leaves out the rows that it does.
import { commandsFor } from '../../changes/actions';
import { groupBy } from '../../core/collections';
import { isOpen, type Task } from '../../core/task';
import { nameSome, quoteTitle } from '../../core/words';
import { sourceTitle } from '../../sources';
import type { RowNode } from './drawn-rows';
import { selectTasks, type Drop, type Row } from './row';

const WHERE = 'Drop tasks on Today, a day of Upcoming, Waiting or a project.';

/** These sentences say why a group takes no drops, by the group's id. */
const WHY_CLOSED: Partial<Record<string, string>> = {
  next: 'Next up follows the ranking.',
  inbox: 'The Inbox holds only what has not been planned yet.',
  anytime: 'Anytime holds only what is in no other group.',
  projects: 'That is the list of projects, and not one of them.',
  logbook: 'A task goes to the Logbook when it is ticked.',
};

/** A dragged row is kept as it was when the drag began, so that a read cannot change what is dropped. */
export interface Dragged extends Pick<Row, 'label' | 'task' | 'tasks'> {
  /** The row's place is the nearest row at or above it that takes drops. */
  placeId: string | undefined;
}

export interface DropPlan {
  /** A plan has no action if there is nothing to write. */
  action?: Drop & { tasks: Task[] };
  /** The refusals are sentences that cover every dragged row that the action does not. */
  refusals: string[];
}

export function pickUp(node: RowNode): Dragged {
  const { label, task, tasks } = node.row;
  return { label, task, tasks, placeId: listPlaces(node)[0]?.id };
}

export function planDrop(dragged: Dragged[], target: RowNode | undefined): DropPlan {
  const places = listPlaces(target);
  const [place] = places;
  if (!place?.drop) return { refusals: [explainClosed(target), WHERE] };
  const { drop } = place;

  // Overdue shares Today's drop, so a row of Today that is dropped on Overdue is already there too.
  const isThere = ({ placeId }: Dragged): boolean =>
    places.some(({ id, drop: its }) => id === placeId && its === drop);
  const chosen = new Set(selectTasks(dragged));
  const tasks = new Map<string, Task>();
  const refused: { title: string; why: string }[] = [];
  for (const row of dragged) {
    const own = selectTasks([row]).filter((task) => chosen.has(task));
    if (own.length === 0) refused.push({ title: row.label, why: 'Only tasks can be dragged' });
    for (const task of own) {
      const why = isThere(row)
        ? 'Already there, and rows cannot be reordered'
        : explainUnfit(task, drop);
      if (why) refused.push({ title: task.title, why });
      else tasks.set(task.id, task);
    }
  }
  return {
    action: tasks.size > 0 ? { ...drop, tasks: [...tasks.values()] } : undefined,
    refusals: [...groupBy(refused, ({ why }) => why)].map(
      ([why, rows]) => `${why}: ${nameSome(rows.map(quoteTitle))}.`,
    ),
  };
}

/** Lists the rows at or above a row that take drops, nearest first. */
const listPlaces = (node: RowNode | undefined): Row[] =>
  node ? [...(node.row.drop ? [node.row] : []), ...listPlaces(node.parent)] : [];

function explainClosed(node: RowNode | undefined): string {
  if (!node) return 'That was dropped on no row.';
  if (node.parent) return explainClosed(node.parent);
  return WHY_CLOSED[node.row.id] ?? `${quoteTitle({ title: node.row.label })} takes no tasks.`;
}

function explainUnfit(task: Task, { command, vault = task.vault }: Drop): string | undefined {
  if (commandsFor(task).some(({ id }) => id === command))
    return vault === task.vault ? undefined : 'A task cannot be moved to another vault';
  if (!isOpen(task)) return 'Only open tasks can be planned';
  if (task.filtered) return "What Obsidian's settings hide cannot be changed";
  return (
    UNFIT_KINDS[task.kind] ?? `Freshlist cannot make that change in ${sourceTitle(task.source)}`
  );
}

const UNFIT_KINDS: Partial<Record<Task['kind'], string>> = {
  note: 'A whole note can only be filed in a project',
  file: 'A task with a file of its own cannot be moved',
  check: 'An End-of-Day check can only be ticked',
};
