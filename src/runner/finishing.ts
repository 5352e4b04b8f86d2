// This file writes down that a command has succeeded. The runner does that, or its watchdog if the runner is killed first.
import type { App } from '../app/app';
import { perform } from '../changes/perform';
import type { Claim } from '../core/answers';
import { classifyError } from '../core/refusal';
import { isFinished, type Task } from '../core/task';
import { showTask } from '../day/show';
import { FENCE_SECONDS } from '../fleet/upkeep/timing';
import { releaseWorked } from '../fleet/releasing';
import { renewClaim } from '../fleet/renewing';
import { supports } from '../sources';
import { findOwnOutcome } from './own-outcome';
import { persist } from './persist';

export interface Success {
  claim: Claim;
  task: Task;
  note: string | undefined;
  /** The lease lasted until this time when the command exited. */
  endsAt: number;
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

/** Finishes the tasks that a dead runner has left. One that fails is run again, as it would have been. */
export async function finishLeftTasks(app: App, successes: Success[]): Promise<void> {
  const giveUpAt = Date.now() + FENCE_SECONDS * 1000;
  const attempt = <T>(step: () => Promise<T>): Promise<T | undefined> =>
    persist(step, () => Date.now() >= giveUpAt).catch(() => undefined);
  // Every lease is extended before the first write, since a short one would not outlast the others' writes.
  const areDue = await Promise.all(successes.map((each) => attempt(() => isDue(app, each))));
  for (const [index, success] of successes.entries())
    if (areDue[index]) await attempt(() => finishTask(app, success));
}

/** Says whether a success is still to be written. It is not if the task was withdrawn, or the runner did tick it. */
async function isDue(app: App, { claim, endsAt }: Success): Promise<boolean> {
  try {
    await renewClaim(app, claim.id, claim.owner, FENCE_SECONDS);
    return true;
  } catch (error) {
    if (classifyError(error) !== 'not-held' || Date.now() < endsAt) throw error;
    // A lease that has only run out stops no tick, unless somebody else holds the task by then.
    if (await findOwnOutcome(app, claim)) return false;
    const { task } = await showTask(app, claim.id);
    return !isFinished(task) && !task.finishedElsewhere;
  }
}
