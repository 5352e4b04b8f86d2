// A claim is stored under the id that its task had, and a task in a note can get another.
import type { Change } from '../core/answers';
import { messageOf } from '../core/refusal';
import type { Task } from '../core/task';
import type { Rename } from '../sources/contract/plan';
import type { Reading } from '../sources/contract/source';
import type { App } from '../app/app';
import { moveClaim } from './claim-copies';

export const traceIn = (readings: Reading[], task: Task): string | undefined =>
  readings.find(({ status }) => status.name === task.source)?.traceOf?.(task);

/** Stores each claim on a renamed task under its new id, where other machines will look for it. */
export async function moveClaims(app: App, renamed: Rename[]): Promise<void> {
  if (renamed.length === 0 || !app.vault) return;
  const { claims } = await app.claims.owners();
  const moves = renamed.filter(({ from }) => claims.has(from.id));
  if (moves.length === 0) return;
  const clock = app.clock();
  const reading = await app.vault.read({ clock });
  const { tasks } = await app.vault.locate(
    moves.map(({ to }) => to),
    clock,
  );
  for (const [index, { from }] of moves.entries()) {
    const task = tasks[index];
    if (task && !(task instanceof Error))
      await moveClaim(app.claims, from.id, task, reading.traceOf?.(task));
  }
}

/** The change stands whatever becomes of its claims, so a failure here is only a notice. */
export async function withClaimsUpdated(
  change: Change,
  update: () => Promise<void>,
): Promise<Change> {
  try {
    await update();
  } catch (error) {
    change.notices.push(
      `The change is made, but its claim could not be updated. ${messageOf(error)}`,
    );
  }
  return change;
}
