// This file selects the open tasks that agents hold or have left stuck.
import type { BlockedTask } from '../core/review';
import { getOrMake, groupBy } from '../core/collections';
import type { DayTask } from '../core/lists';
import { isOpen, type Task } from '../core/task';
import type { DayView } from './day-view';
import { listOpenItems } from './open-items';

/** Lists the tasks that an agent holds, or that are resting or parked. */
export const listFleetTasks = (view: DayView): Task[] =>
  listTriedTasks(view).filter((task) => task.claimedBy ?? task.parked ?? task.restingUntil);

/** Lists the tasks that an agent holds or has failed at, in whichever list they are. */
export function listTriedTasks(view: DayView): Task[] {
  const followed = view.followedOwners();
  const wanted = new Set([...followed.claims.keys(), ...followed.failed.keys()]);
  if (wanted.size === 0) return [];
  const tasks = view.readings
    .flatMap((reading) => reading.tasks().filter((task) => wanted.has(task.id) && isOpen(task)))
    .map((task) => view.withOwner(task))
    .filter(({ claimedBy, failures }) => claimedBy ?? failures?.length);
  // A rolled-over task has its claim on each copy, and the latest comes last.
  const byRecord = groupBy(tasks, ({ id, claimId }) => claimId ?? followed.failed.get(id));
  return [...byRecord.values()].flatMap((copies) => copies.slice(-1));
}

/** Lists what waits, directly or through others, for a task that is parked or finished elsewhere. The nearest come first. */
export function listBlockedBehind(view: DayView): BlockedTask[] {
  const { failed, finished } = view.owners;
  if (failed.size + finished.size === 0) return [];
  const sameness = view.sameness();
  const waiters = new Map<string, Set<DayTask>>();
  const stuck = new Map<string, Task>();
  for (const item of listOpenItems(view)) {
    const { task } = item;
    if (task.parked ?? task.finishedElsewhere) stuck.set(sameness.identify(item), task);
    else if (!item.isStep && view.listHindrances(task).includes('blocked'))
      for (const blocker of view.findVault(task)?.ties.listBlockers(task) ?? [])
        getOrMake(waiters, sameness.identify(blocker), () => new Set()).add(item);
  }
  const blocked = new Map<DayTask, BlockedTask>();
  // A map's iterator also reaches the entries that are added meanwhile, each once.
  for (const [key, { title }] of stuck)
    for (const item of waiters.get(key) ?? []) {
      getOrMake(blocked, item, () => ({ ...item.task, waitsFor: [] })).waitsFor.push(title);
      stuck.set(sameness.identify(item), item.task);
    }
  return [...blocked.values()];
}
