import type { Claim } from '../../core/answers';
import type { Clock } from '../../core/clock';
import type { Task } from '../../core/task';
import { count, joinParts, momentInWords, plainTitle } from '../../core/words';
import { listGroup, type Row, warn } from './row';
import { taskRow } from './task-rows';

/** Lists who holds what, after the tasks that are stuck and need the user. */
export function agentsGroup(
  { agents: tasks, lostClaims }: { agents: Task[]; lostClaims: Claim[] },
  clock: Clock,
): Row[] {
  const stuck = tasks
    .filter(({ claimedBy }) => !claimedBy)
    .sort((a, b) => Number(b.parked ?? false) - Number(a.parked ?? false));
  const ordered = [...stuck, ...lostClaims, ...tasks.filter(({ claimedBy }) => claimedBy)];
  const parked = stuck.filter((task) => task.parked).length;
  const heading = { id: 'agents', label: 'Agents', note: parked > 0 && `${parked} parked` };
  return listGroup({ ...heading, isExpanded: true }, ordered, (each) =>
    'owner' in each ? lostClaimRow(each, clock) : agentRow(each, clock),
  );
}

function lostClaimRow(claim: Claim, clock: Clock): Row {
  const { id, vault, title, owner, expiresAt } = claim;
  return {
    ...warn(
      `${owner} holds this claim until ${momentInWords(expiresAt, clock)}, but its task is not here. The task was reworded, moved or deleted, or is in another copy of the notes, or in a source that cannot be read.`,
    ),
    id: `agents/claim ${id}`,
    label: plainTitle(title ?? id),
    description: joinParts(['task not found', owner]),
    vault,
    claim,
    menu: ['releaseClaim'],
  };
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
