// This file finds out whether an owner may go on with its task. A source that cannot be read objects to nothing.
import { ignoreFailure } from '../../core/failures';
import type { Code } from '../../core/refusal';
import { isFinished, type Task } from '../../core/task';
import type { DayView } from '../../day/day-view';
import { readSource } from '../../day/read';
import { ownsId, sourceTitle } from '../../sources';
import { isCheap, type Source } from '../../sources/contract/source';
import type { HeldClaim } from '../ledger/held';
import type { FleetContext } from '../ledger/context';
import { endIfFinished, findOwnStanding, isLost, type Standing } from './standings';
import { findWithdrawal } from '../rules/withdrawals';

/** An objection says why a claim is not renewed. Unless it `ends` the claim, that keeps the time that it had. */
export interface Objection {
  code: Code;
  message: string;
  ends: boolean;
}

const LOST: Objection = {
  code: 'not-found',
  message:
    'The task cannot be found. It was reworded, moved or deleted. The claim stays until it is released or expires.',
  ends: false,
};

const withdraw = (message: string, ends = true): Objection => ({ code: 'not-held', message, ends });

/** Without `isThorough`, a source that is expensive to read is not asked to check the task. */
export async function findObjection(
  context: FleetContext,
  held: HeldClaim,
  { isThorough }: { isThorough: boolean },
): Promise<Objection | undefined> {
  const standing = await findOwnStanding(context, held);
  if (!standing) return undefined;
  const { state, view, stored } = standing;
  await endIfFinished(context, standing);
  if (state === 'finished') return withdraw(describeFinished(standing.task));
  if (isLost(context, standing)) return LOST;
  const remote = context.sources.find((source) => ownsId(source.name, held.id) && !isCheap(source));
  if (remote) return isThorough ? askSource(context, view, remote, held) : undefined;
  const task = findLiveTask(standing);
  const withdrawal = task && findWithdrawal(context, view, task, held.owner);
  // Another checkout's notes may be behind. They lack the ticks that unblocked the task, and end no claim.
  if (!withdrawal || (stored.isFromElsewhere && withdrawal.reason === 'blocked')) return undefined;
  return withdraw(withdrawal.message, !stored.isFromElsewhere);
}

/** Asks a source that is expensive to read, as a claim does. Only a fresh and whole answer can withdraw a task. */
async function askSource(
  context: FleetContext,
  view: DayView,
  source: Source,
  { id, owner }: HeldClaim,
): Promise<Objection | undefined> {
  const { clock } = view;
  const listed = await context.shared.runFor(`renew ${source.id}`, id, (about) =>
    readSource(source, { clock, about }),
  );
  if (listed.status.state !== 'fresh') return undefined;
  const checked = context.connections.verify && (await listed.verify?.([id], { forClaim: true }));
  const reading = checked || listed;
  const task = reading.tasks().find((each) => each.id === id);
  if (!task)
    return listed.status.problems.length === 0 || listed.tasks().some((each) => each.id === id)
      ? withdraw(
          `${sourceTitle(source.name)} no longer lists it as yours: it was closed, reassigned or deleted.`,
        )
      : undefined;
  if (isFinished(task)) return withdraw(describeFinished(task));
  const whole = view.with({ readings: [...view.readings, reading] });
  const withdrawal = findWithdrawal(context, whole, task, owner);
  return withdrawal && withdraw(withdrawal.message);
}

/** A line that was rolled over is steered on its latest copy, which is the one that the claim follows. */
const findLiveTask = ({ task, ids, view }: Standing<HeldClaim>): Task | undefined =>
  ids
    .flatMap((id) => view.vaults.map((vault) => ignoreFailure(() => vault.locate({ id }))))
    .find(Boolean) ?? task;

export function describeFinished(task: Task | undefined): string {
  if (task?.kind === 'issue') return 'The issue is closed.';
  return task?.status === 'cancelled'
    ? 'The task was cancelled.'
    : 'The task is finished: it is done.';
}
