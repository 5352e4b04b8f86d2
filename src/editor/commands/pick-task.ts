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

/** Lets the user choose among the tasks of a fresh read. */
export async function pickTask(
  session: Session,
  filter: TaskFilter,
  title: string,
): Promise<Task | undefined> {
  const { engine } = session;
  const pick = vscode.window.createQuickPick<TaskItem>();
  const chosen = new Promise<Task | undefined>((resolve) => {
    pick.onDidAccept(() => {
      if (pick.selectedItems[0]) resolve(pick.selectedItems[0].task);
    });
    pick.onDidHide(() => {
      resolve(undefined);
    });
  });
  Object.assign(pick, { title, busy: true, matchOnDescription: true });
  pick.show();
  try {
    const snapshot = await session.readLocal();
    if (!snapshot) return undefined;
    const search = async (text: string): Promise<boolean> => {
      const { tasks, total } = await engine.searchTasks(filter, text);
      pick.items = tasks.map((task) => taskItem(task, snapshot.clock));
      pick.title =
        tasks.length < total
          ? `${title} (${tasks.length} of ${total}: type to find the rest)`
          : title;
      return tasks.length < total;
    };
    if (await search('')) {
      pick.onDidChangeValue((text) => void search(text));
      if (pick.value) await search(pick.value);
    }
    pick.placeholder =
      freshnessOf(snapshot).warning ?? (pick.items.length > 0 ? 'Type to search' : 'No task fits');
    pick.busy = false;
    return await chosen;
  } finally {
    pick.dispose();
  }
}
