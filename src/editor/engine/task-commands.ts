import { commandsFor, EDITOR_COMMANDS } from '../../changes/actions';
import type { Values } from '../../changes/actions/action';
import type { Task } from '../../core/task';

/** Lists the ids of the commands that apply to a task. The menus in package.json look for them. */
export const listCommandIds = (task: Task): string[] => [
  ...commandsFor(task).map(({ id }) => id),
  ...(task.claimedBy ? ['releaseClaim'] : []),
  ...(task.failures || task.inHand ? ['retry'] : []),
];

/** An offer is a command as a button or a quick fix shows it. `values` answers what the command would ask. */
export interface Offer {
  label: string;
  command: string;
  values?: Values;
}

export const toOffer = (command: string): Offer => ({
  command,
  label: EDITOR_COMMANDS.find((each) => each.command.id === command)?.command.button ?? command,
});
