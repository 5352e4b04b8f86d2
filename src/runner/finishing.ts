// This file writes down that a command has succeeded. The runner does that, or its watchdog if the runner is killed first.
import type { App } from '../app/app';
import { perform } from '../changes/perform';
import type { Claim } from '../core/answers';
import type { Task } from '../core/task';
import { FENCE_SECONDS } from '../fleet/bookkeeping';
import { releaseWorked } from '../fleet/finishings';
import { renewClaim } from '../fleet/held-claims';
import { supports } from '../sources';
import { persist } from './persist';

export interface Success {
  claim: Claim;
  task: Task;
  note: string | undefined;
}

/** Finishes the task, which ends its claim, and returns the change's notices. */
export async function finishTask(app: App, { claim, task, note }: Success): Promise<string[]> {
  const { id, owner } = claim;
  if (supports(task, 'status'))
    return (await perform(app, { action: 'done', ids: id, owner, values: { note } })).notices;
  // An issue is only read, so work on one ends with its release.
  await releaseWorked(app, task, owner, note);
  return [];
}

/** Finishes the tasks that a dead runner has left. A renewal refuses one that was withdrawn, or that the runner did tick. */
export async function finishLeftTasks(app: App, successes: Success[]): Promise<void> {
  const endsAt = Date.now() + FENCE_SECONDS * 1000;
  const attempt = (step: () => Promise<unknown>): Promise<boolean> =>
    persist(step, () => Date.now() >= endsAt).then(
      () => true,
      () => false,
    );
  // Every lease is extended before the first write, since a short one would not outlast the others' writes.
  const areHeld = await Promise.all(
    successes.map(({ claim }) =>
      attempt(() => renewClaim(app, claim.id, claim.owner, FENCE_SECONDS)),
    ),
  );
  for (const [index, success] of successes.entries())
    if (areHeld[index]) await attempt(() => finishTask(app, success));
}
