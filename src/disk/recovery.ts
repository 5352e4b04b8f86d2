// Settles a change that its writer did not finish, from what its files hold now.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../core/refusal';
import { changeFile, type FileStep } from './change-file';
import { codeOf } from './errors';
import { closeHatches } from './hatch';
import { KEPT_MS, type Journal, type Pending } from './journal';
import { isPartWay, paddingBetween } from './padding';
import { removeUnused } from './records';
import { rescue, type Rescue } from './rescues';
import { readSettled } from './settled';
import type { Turn } from './turn';

/** It holds an empty file for each change that recovery finished, whose writer may yet wake and ask. */
const FINISHED = 'finished';

/** Finishes the change in the journal if all of its files were written, and else takes it back. */
export async function recover(journal: Journal): Promise<void> {
  const pending = journal.read();
  if (!pending) return;
  const inspected = await inspect(pending.steps, journal);
  if (!inspected.every(({ state }) => state === 'after')) {
    await takeBack(inspected, journal);
    return;
  }
  removeUnused(join(journal.folder, FINISHED), KEPT_MS);
  const records = { ...pending.records, ...(pending.id && { [`${FINISHED}/${pending.id}`]: '' }) };
  journal.stage(records);
  journal.close(records);
}

export const wasFinished = ({ id }: Pending, { folder }: Journal): boolean =>
  id !== undefined && existsSync(join(folder, FINISHED, id));

/** Returns the files that had to be left as they are, since one was edited meanwhile. */
export async function rollBack(steps: FileStep[], journal: Journal): Promise<Rescue[]> {
  return takeBack(await inspect(steps, journal), journal);
}

/**
 * Goes backwards, so that a line which was being moved returns before it is taken away. An edited
 * file may or may not hold its part of the change, so the steps before it stay made.
 */
async function takeBack(inspected: Inspected[], journal: Journal): Promise<Rescue[]> {
  const rescues: Rescue[] = [];
  for (const { step, now, state } of inspected.toReversed()) {
    if (state === 'before') continue;
    const isPutBack = state === 'torn' || (state === 'after' && rescues.length === 0);
    const outcome =
      isPutBack && (await changeFile({ ...step, before: now, after: step.before }, journal.turn));
    journal.turn.check();
    if (!outcome || !outcome.hasLanded || outcome.mayBeDamaged)
      rescues.push(rescue(journal.folder, step));
  }
  journal.close({});
  return rescues;
}

interface Inspected {
  step: FileStep;
  now: Buffer | undefined;
  state: 'before' | 'after' | 'torn' | 'edited';
}

async function inspect(steps: FileStep[], { turn }: Journal): Promise<Inspected[]> {
  for (const { file, before, after } of steps) if (!before || !after) closeHatches(file, turn);
  const inspected: Inspected[] = [];
  for (const step of steps) {
    const { file, before, after } = step;
    const settled = await readSettled(file, before).catch((error: unknown) => {
      // It is no longer a note that could be read, which must not block every later change.
      if (error instanceof Refusal || codeOf(error) === 'ENOTDIR') return undefined;
      throw error;
    });
    if (!settled) {
      inspected.push({ step, now: undefined, state: 'edited' });
      continue;
    }
    const now = await unpad(step, settled.content?.bytes, turn);
    const is = (other: Buffer | undefined): boolean =>
      now && other ? now.equals(other) : now === other;
    const isTorn = now && before && after && isPartWay(now, before, after);
    const state = is(before) ? 'before' : is(after) ? 'after' : isTorn ? 'torn' : 'edited';
    inspected.push({ step, now, state });
  }
  return inspected;
}

/** A file that is one of its two versions but for the padding becomes that version. Returns what it holds then. */
async function unpad(
  step: FileStep,
  now: Buffer | undefined,
  turn: Turn,
): Promise<Buffer | undefined> {
  const { before, after } = step;
  if (!now || !before || !after || now.equals(before) || now.equals(after)) return now;
  const padding = paddingBetween(before, after);
  const version = [before, after].find((each) => now.equals(Buffer.concat([each, padding])));
  if (!version) return now;
  const { hasLanded } = await changeFile({ ...step, before: now, after: version }, turn);
  return hasLanded ? version : now;
}
