// Finds out how far an interrupted change got in each of its files.
import { Refusal } from '../core/refusal';
import { changeFile, type FileStep } from './change-file';
import { findErrorCode } from './errors';
import { closeHatches } from './hatch';
import { isPartWay, withoutPadding } from './padding';
import { readSettled } from './settled';
import type { Turn } from './turn';
import { findVersionEdited } from './versions';

export interface Inspected {
  step: FileStep;
  /** `now` has the bytes that the file holds. */
  now: Buffer | undefined;
  /** The state says which side of its step the file is on. A `torn` file is half written. */
  state: 'before' | 'after' | 'torn' | 'unknown';
  /** Another program has changed an edited file, so neither version may be written over it. */
  isEdited: boolean;
}

/** Clears away hatches and padding, and compares each file with its step. An edited file is `unknown`. */
export async function inspect(steps: FileStep[], turn: Turn): Promise<Inspected[]> {
  for (const { file, before, after } of steps) if (!before || !after) closeHatches(file, turn);
  const files: Inspected[] = [];
  for (const step of steps) {
    const settled = await readSettled(step.file, step.before).catch((error: unknown) => {
      // A file that can no longer be read as a note must not block every later change.
      if (error instanceof Refusal || findErrorCode(error) === 'ENOTDIR') return undefined;
      throw error;
    });
    const now = settled && (await unpad(step, settled.content?.bytes, turn));
    const state = settled ? compare(now, step) : 'unknown';
    files.push({ step, now, state, isEdited: state === 'unknown' });
  }
  return files;
}

/** Gives each edited file the state that its lines show, if they show one. */
export function judgeEdits(files: Inspected[]): Inspected[] {
  const judged = files.map((file): Inspected => {
    const { step, now, isEdited } = file;
    const version = isEdited && now && findVersionEdited(now, step.before, step.after);
    return version ? { ...file, state: version } : file;
  });
  // Steps are made in order. So if a later step was made, an earlier one was too, and its lines
  // were then edited.
  const lastMade = judged.findLastIndex(({ state }) => state === 'after');
  return judged.map((file, index) =>
    file.isEdited && file.state === 'before' && index < lastMade
      ? { ...file, state: 'unknown' }
      : file,
  );
}

function compare(now: Buffer | undefined, { before, after }: FileStep): Inspected['state'] {
  const is = (other: Buffer | undefined): boolean =>
    now && other ? now.equals(other) : now === other;
  if (is(before)) return 'before';
  if (is(after)) return 'after';
  return now && before && after && isPartWay(now, before, after) ? 'torn' : 'unknown';
}

/** Takes the write's blank line out of the file, and returns what the file holds then. */
async function unpad(
  step: FileStep,
  now: Buffer | undefined,
  turn: Turn,
): Promise<Buffer | undefined> {
  const { before, after } = step;
  if (!now || !before || !after || now.equals(before) || now.equals(after)) return now;
  const unpadded = withoutPadding(now, before, after);
  // A half-written file can end in the padding too, and is known by its length.
  const isTorn =
    compare(now, step) === 'torn' && !unpadded.equals(before) && !unpadded.equals(after);
  if (isTorn || unpadded.equals(now)) return now;
  const { hasLanded } = await changeFile({ ...step, before: now, after: unpadded }, turn);
  return hasLanded ? unpadded : now;
}
