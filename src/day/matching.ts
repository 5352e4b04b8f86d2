// This file matches filters against the items of a day view.
import type { DayTask } from '../core/lists';
import type { Task } from '../core/task';
import { makeTaskRecord, type Filter, type TaskRecord } from '../query';
import type { DayView } from './day-view';

export const findRecord = (view: DayView, task: Task): TaskRecord =>
  view.findVault(task)?.searchable().findRecord(task.id) ?? makeTaskRecord(task);

/** Matches a filter against a whole item, since one item can be written on several lines. */
export function matchesItem(
  view: DayView,
  filter: Filter,
  dayTask: DayTask,
  twins = view.listTwins(dayTask),
): boolean {
  const { task, list } = dayTask;
  const isUpcoming = view.upcomingIds().has(task.id);
  const loneVault = view.findVault(task)?.name;
  const standing = { list, isUpcoming, loneVault, hindrances: view.listHindrances(task) };
  const records = twins.map((twin) => findRecord(view, twin));
  return filter.matches({ ...findRecord(view, task), task, standing }, records);
}
