import type { Clock } from '../../core/clock';
import type { Task } from '../../core/task';
import { momentInWords } from '../../core/words';
import { group, paged, type Row } from './row';
import { taskRow } from './task-rows';

/** Who holds what, after what is stuck and needs the user. */
export function agentsGroup(tasks: Task[], clock: Clock): Row[] {
  const stuck = tasks
    .filter(({ claimedBy }) => !claimedBy)
    .sort((a, b) => Number(b.parked ?? false) - Number(a.parked ?? false));
  const ordered = [...stuck, ...tasks.filter(({ claimedBy }) => claimedBy)];
  const parked = stuck.filter((task) => task.parked).length;
  return group(
    'agents',
    'Agents',
    tasks.length,
    (limit) => paged('agents', ordered, limit, (task) => agentRow(task, clock)),
    {
      isExpanded: true,
      note: parked > 0 ? `${parked} parked` : undefined,
    },
  );
}

function agentRow(task: Task, clock: Clock): Row {
  const row = taskRow('agents', task, clock);
  if (task.claimedBy) return row;
  const reasons = (task.failures ?? []).map(({ owner, reason, at }, index): Row => ({
    id: `${row.id}/failure ${index}`,
    label: reason,
    description: `${owner} · ${momentInWords(at, clock)}`,
    tooltip: () => [reason],
    icon: 'error',
    tone: 'warning',
  }));
  return { ...row, children: () => reasons, isExpanded: task.parked };
}
