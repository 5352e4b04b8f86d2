import * as vscode from 'vscode';
import type { Clock } from '../../core/clock';
import type { Task } from '../../core/task';
import { plainTitle, taskNotes } from '../../core/words';
import type { TaskFilter } from '../../app/search';
import { freshnessOf } from '../freshness';
import { withoutIcons } from '../inert';
import type { Session } from '../session';

export interface TaskItem extends vscode.QuickPickItem {
  task: Task;
}

export const taskItem = (task: Task, clock: Clock): TaskItem => ({
  label: withoutIcons(plainTitle(task.title)),
  description: withoutIcons(taskNotes(task, clock).join(' · ')),
  task,
});

/** Lets the user choose among the tasks of a fresh read, starting at `likely` if that is one. */
export async function pickTask(
  session: Session,
  filter: TaskFilter,
  title: string,
  likely?: Task,
): Promise<Task | undefined> {
  const { engine } = session;
  const pick = vscode.window.createQuickPick<TaskItem>();
  const read = session.readLocal();

  // The engine does the matching, since only it has every task of a large vault.
  const search = async (): Promise<void> => {
    const snapshot = await read;
    const { tasks, total } = await engine.searchTasks(filter, pick.value);
    if (!snapshot) return;
    const isLikely = ({ id }: Task): number => Number(id === likely?.id);
    pick.items = tasks
      .toSorted((a, b) => isLikely(b) - isLikely(a))
      .map((task) => ({ ...taskItem(task, snapshot.clock), alwaysShow: true }));
    pick.title =
      tasks.length < total
        ? `${title} (${tasks.length} of ${total}: type to find the rest)`
        : title;
    pick.placeholder =
      freshnessOf(snapshot).warning ?? (total > 0 ? 'Type to search' : 'No task fits');
    pick.busy = false;
  };

  Object.assign(pick, { title, busy: true });
  pick.show();
  return new Promise<Task | undefined>((resolve, reject) => {
    let searching: Promise<void> | undefined;
    const startSearch = (): void => {
      const current: Promise<void> = search().then(() => {
        if (searching === current) searching = undefined;
      }, reject);
      searching = current;
    };
    const accept = (item: TaskItem | undefined): void => {
      if (item) resolve(item.task);
    };
    pick.onDidChangeValue(startSearch);
    // Enter can come before the list has caught up with the typing. The selection is then a stale
    // row, or none.
    pick.onDidAccept(() => {
      if (searching) void searching.then(() => accept(pick.items[0]));
      else accept(pick.selectedItems[0] ?? pick.items[0]);
    });
    pick.onDidHide(() => resolve(undefined));
    startSearch();
  }).finally(() => pick.dispose());
}
