import { commandsFor } from '../../changes/actions';
import type { Task } from '../../core/task';

/** Lists the ids of the commands that apply to a task. The menus in package.json look for them. */
export const listCommandIds = (task: Task): string[] => [
  ...commandsFor(task).map(({ id }) => id),
  ...(task.claimedBy ? ['releaseClaim'] : []),
  ...(task.failures ? ['retry'] : []),
];
