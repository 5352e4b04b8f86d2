import * as vscode from 'vscode';
import type { Clock } from '../../core/clock';
import type { Task } from '../../core/task';
import { plainTitle } from '../../core/words';
import { listRemarks } from '../../sources/words';
import type { DaySnapshot } from '../engine/protocol';
import { describeWithTime } from '../sidebar/task-rows';
import { asLabel, withoutIcons } from '../window/escape';
import { describeFreshness } from '../window/freshness';
import type { Session } from '../window/session';
import { type Button, type Offers, pickAsTyped, type TypedItem } from './boxes';
import type { Dialogue } from './dialogue';

export interface TaskItem extends vscode.QuickPickItem {
  task: Task;
}

export function taskItem(task: Task, clock: Clock): TaskItem {
  const notes = [task.vault, ...listRemarks(task, clock)];
  const { time, description = '' } = describeWithTime(task, clock.day, clock, notes);
  const title = asLabel(plainTitle(task.title));
  return { label: time ? `${time} ${title}` : title, description: withoutIcons(description), task };
}

export const FILTER_EXAMPLE = '#waiting project:Kitchen due:<=friday';

interface PickOptions {
  /** With `preselect`, Enter takes the first task, which is safe for commands that change nothing. */
  preselect?: boolean;
  button?: Button;
}

/**
 * Lets the user choose, by a filter, among the tasks of a fresh read that a command applies to.
 * Enter takes only a row that they moved to, or the single match of what they typed.
 */
export async function pickTask(
  session: Session,
  dialogue: Dialogue,
  command: string,
  title: string,
  { preselect = false, button }: PickOptions = {},
): Promise<Task | undefined> {
  const { engine } = session;
  let read: Promise<DaySnapshot | undefined> | undefined;
  // The engine does the matching, since only it has every task of a large vault.
  const search = async (typed: string): Promise<Offers<TaskItem | TypedItem>> => {
    const snapshot = await (read ??= session.readLocal());
    const { tasks, total, completions, error } = await engine.searchTasks(command, typed);
    if (!snapshot) return { items: [], preferred: undefined };
    const hints = completions.map(({ label, summary, filter }) => ({
      label,
      description: summary,
      retypes: filter,
      iconPath: new vscode.ThemeIcon('filter'),
    }));
    const found = tasks.map((task) => taskItem(task, snapshot.clock));
    const message = error ?? (total === 0 ? 'No task fits' : undefined);
    const messages =
      message && hints.length === 0 ? [{ label: withoutIcons(message), retypes: typed }] : [];
    const items = [...hints, ...found, ...messages];
    const isFirstMeant = preselect || (found.length === 1 && typed.trim() !== '');
    return {
      items,
      preferred: found.length === 0 ? items[0] : isFirstMeant ? found[0] : undefined,
      title:
        tasks.length < total
          ? `${title} (${tasks.length} of ${total}: type to find the rest)`
          : title,
      placeholder:
        describeFreshness(snapshot).warning ?? `Type to search, or filter: ${FILTER_EXAMPLE}`,
    };
  };
  const item = await pickAsTyped(dialogue, { title, button }, search);
  return item && 'task' in item ? item.task : undefined;
}
