import type { Clock } from '../../core/clock';
import type { Task } from '../../core/task';
import { count, momentInWords } from '../../core/words';
import { listGroup, type Row, warn } from './row';
import { taskRow } from './task-rows';

/** Lists who holds what, after the tasks that are stuck and need the user. */
export function agentsGroup(tasks: Task[], clock: Clock): Row[] {
  const stuck = tasks
    .filter(({ claimedBy }) => !claimedBy)
    .sort((a, b) => Number(b.parked ?? false) - Number(a.parked ?? false));
  const ordered = [...stuck, ...tasks.filter(({ claimedBy }) => claimedBy)];
  const parked = stuck.filter((task) => task.parked).length;
  const heading = { id: 'agents', label: 'Agents', note: parked > 0 && `${parked} parked` };
  return listGroup({ ...heading, isExpanded: true }, ordered, (task) => agentRow(task, clock));
}

function agentRow(task: Task, clock: Clock): Row {
  const row = taskRow('agents', task, clock);
  if (task.claimedBy) return row;
  const reasons = (task.failures ?? []).map(({ owner, reason, at }, index): Row => ({
    ...warn(reason),
    id: `${row.id}/failure ${index}`,
    label: reason,
    description: `${owner} · ${momentInWords(at, clock)}`,
    icon: 'error',
  }));
  return { ...row, children: () => reasons, isExpanded: task.parked };
}

/** Makes the one row that says that agents have been at work, which opens Recent Changes. */
export function agentChangesRow(amount: number): Row[] {
  const label = `Agents made ${count(amount, 'change')} today`;
  return amount > 0 ? [{ id: 'changes', label, icon: 'history', command: 'recentChanges' }] : [];
}
