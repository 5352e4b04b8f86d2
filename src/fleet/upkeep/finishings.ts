// This file adds what came of a task to the record of what agents did.
import { parseId } from '../../core/address';
import { isFinished } from '../../core/task';
import type { Plan, TaskChange } from '../../sources/contract/plan';
import type { Located } from '../../sources/contract/source';
import type { HeldClaim } from '../ledger/held';
import type { FleetContext } from '../ledger/context';

interface Finishing {
  plan: Plan;
  located: Located[];
  /** The change ended these claims. */
  ended: HeldClaim[];
  isCancelled: boolean;
  isChanged: boolean;
  note: string | undefined;
}

/** Logs each claim that ended, and each other task that an agent finished or that was given a note. */
export async function logFinishings(
  { actor, claims }: FleetContext,
  { plan, located, ended, isCancelled, isChanged, note }: Finishing,
): Promise<void> {
  const reason = isCancelled ? 'It was cancelled.' : undefined;
  const describe = ({ before, after }: TaskChange): { path?: string; lines: string[] } => ({
    path: after.path,
    lines: [before ?? after, after].map(({ id, path }) => (path ? parseId(id).local : id)),
  });
  // Over MCP an agent may finish its task without naming itself. Anywhere else, that is the user.
  const isUnnamedAgent = actor.owner === undefined && actor.via === 'mcp' && !isCancelled;

  const byId = new Map(plan.tasks.map((task) => [task.before?.id, task]));
  const findTask = (claim: HeldClaim): TaskChange | undefined =>
    [claim.id, ...located.flatMap((each) => each.follow?.(claim) ?? [])]
      .map((id) => byId.get(id))
      .find(Boolean);
  const own = ended.map(findTask);
  const claimed = new Set(own);
  const unclaimed = plan.tasks.filter((task) => !claimed.has(task));
  for (const [index, claim] of ended.entries()) {
    // A claim that is on none of the named tasks is on a twin of one.
    const task = own[index] ?? unclaimed.shift();
    const owner = isUnnamedAgent ? claim.owner : actor.owner;
    await claims.activity.log({ ...claim, owner }, 'finished', {
      reason,
      note,
      ...(task && describe(task)),
    });
  }

  const owner = isUnnamedAgent && note !== undefined ? actor.by : actor.owner;
  if (!isChanged || (owner ?? note) === undefined) return;
  for (const task of unclaimed) {
    const { before, after } = task;
    // An agent may have ticked the box itself, and then adds only its note.
    const isNews =
      before &&
      (!isFinished(before) || (owner !== undefined && before.revision !== after.revision));
    if (isNews)
      await claims.activity.log({ ...after, owner }, 'finished', {
        reason,
        note,
        ...describe(task),
      });
  }
}
