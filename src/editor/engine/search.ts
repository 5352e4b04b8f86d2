import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { type Completion, completeFilter, parseFilter } from '../../query';
import { chooseVault, type DayContext } from '../../day/context';
import { findIn } from '../../day/find';
import type { DayView } from '../../day/day-view';
import { listCommandIds } from './task-commands';

/** Handing a quick pick every task of a large vault would block the extension host. */
const MOST_RESULTS = 200;

export interface SearchResult {
  tasks: Task[];
  total: number;
  /** Completions are the keys and values that could finish the filter's last term. */
  completions: Completion[];
  error?: string;
}

/** One letter would offer a key at the start of almost any word. */
const SHORTEST_COMPLETED = 2;

/** Finds the tasks that match a filter, and that the editor's command of this id can be run on. */
export function searchTasks(view: DayView, command: string, text: string): SearchResult {
  const completions =
    (text.split(/\s/).at(-1) ?? '').length < SHORTEST_COMPLETED ? [] : completeFilter(text);
  const { day } = view.clock;
  try {
    const filter = parseFilter(text, day);
    const finishedToday =
      command === 'reopen' && !filter.includesFinished
        ? findIn(view, parseFilter(`${text} is:done,cancelled done:today`, day))
        : [];
    const tasks = [...finishedToday, ...findIn(view, filter)].filter(
      (task) => command === 'open' || listCommandIds(task).includes(command),
    );
    return { tasks: tasks.slice(0, MOST_RESULTS), total: tasks.length, completions };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { tasks: [], total: 0, completions, error: error.message };
  }
}

/** Finds a note's task as it is now, so that a click never goes to a remembered line. */
export async function findTask(
  context: DayContext,
  { id, revision, vault }: Task,
): Promise<Task | undefined> {
  const [task] = (await chooseVault(context, vault).locate([{ id, revision }], context.clock()))
    .tasks;
  if (task instanceof Error) throw task;
  return task;
}
