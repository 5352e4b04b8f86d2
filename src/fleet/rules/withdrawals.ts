// This file looks for an obstacle that has come up since a task was claimed.
import type { Task } from '../../core/task';
import type { DayView } from '../../day/day-view';
import { listOpenItems } from '../../day/open-items';
import { ClaimFilters } from './claim-filters';
import type { FleetContext } from '../ledger/context';
import { HeldFamilies, Lineage } from './families';
import { listObstacles, type Scene } from './obstacles';

export interface Withdrawal {
  /** `omitted` counts the task under this reason. */
  reason: string;
  message: string;
}

/** Says why the owner of an open task may no longer work on it. The view must have the reading of the task's source. */
export function findWithdrawal(
  context: FleetContext,
  view: DayView,
  task: Task,
  owner: string,
): Withdrawal | undefined {
  const sameness = view.sameness();
  const line = view.findVault(task)?.ties.findCandidate(task) ?? { task };
  const near = view.anytime().filter(({ path, aliases }) => path === task.path || aliases?.length);
  const key = sameness.identify(line);
  const item = listOpenItems(view, near).find((each) => sameness.identify(each) === key) ?? line;
  const lineage = new Lineage(view);
  const scene: Scene = {
    view,
    lineage,
    families: () => new HeldFamilies(lineage),
    filters: new ClaimFilters(context, view.clock.day),
    owner,
    mustVerify: false,
  };
  // The filters see the task as they did before it was claimed.
  const unclaimed = { ...item, task: { ...item.task, claimedBy: undefined } };
  const [obstacle] = listObstacles(unclaimed, scene).filter(({ withdrawal }) => withdrawal);
  return obstacle && { reason: obstacle.reason, message: `The task ${obstacle.withdrawal ?? ''}.` };
}
