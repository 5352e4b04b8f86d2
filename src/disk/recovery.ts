// Settles a change that its writer did not finish, from what its files hold now.
import { changeFile, type FileStep } from './change-file';
import { inspect, judgeEdits, type Inspected } from './inspect';
import type { Journal, Pending } from './journal';
import { rescue, type Rescue } from './rescues';
import { isWhole } from './versions';

/** Finishes or takes back the change in the journal, if there is one. */
export async function recover(journal: Journal): Promise<void> {
  const pending = journal.read();
  if (!pending) return;
  if (journal.isRecorded(pending)) finish(pending, journal);
  else await settle(pending, judgeEdits(await inspect(pending.steps, journal.turn)), journal);
}

/** A late write may have landed in one of a change's files after another process had settled that change. */
export interface LateWrite {
  pending: Pending;
  file: string;
}

export async function recoverLateWrite(
  { pending, file }: LateWrite,
  journal: Journal,
): Promise<void> {
  const wasFinished = journal.isRecorded(pending);
  if (!wasFinished) journal.open(pending);
  const files = judgeEdits(await inspect(pending.steps, journal.turn));
  // The late write may have covered what another program saved meanwhile.
  const suspect = files.find((each) => each.step.file === file && each.isEdited && !isSpared(each));
  if (suspect) rescue(journal.folder, suspect.step);
  if (wasFinished) return;
  // The late write may also have removed a line whose arrival in another note was taken back.
  if (suspect) await makeSteps(files.slice(0, files.indexOf(suspect)), journal);
  await settle(pending, files, journal);
}

const isSpared = ({ step: { before, after }, now, state }: Inspected): boolean =>
  state === 'before' && (!now || !before || !after || isWhole(now, before, after));

/** Takes these steps back, and returns the files that had to stay as they are, since one was edited. */
export async function rollBack(steps: FileStep[], journal: Journal): Promise<Rescue[]> {
  return takeBack(await inspect(steps, journal.turn), journal);
}

/** A change is taken back, unless it is whole, or somebody has built on a part of it and the rest can be made. */
async function settle(pending: Pending, files: Inspected[], journal: Journal): Promise<void> {
  const edited = files.filter(({ isEdited }) => isEdited);
  if (edited.length > 0 && edited.every(({ state }) => state === 'after'))
    await makeSteps(files, journal);
  if (files.every(({ state }) => state === 'after')) finish(pending, journal);
  else await takeBack(files, journal);
}

/** Makes the steps that are still to be made, and updates their states, up to the first that cannot be made. */
async function makeSteps(files: Inspected[], journal: Journal): Promise<void> {
  for (const file of files.filter(({ state }) => state !== 'after')) {
    if (file.isEdited) return;
    const hasLanded = await change(file, file.step.after, journal);
    file.state = hasLanded ? 'after' : 'unknown';
    if (!hasLanded) return;
    file.now = file.step.after;
  }
}

function finish({ records }: Pending, journal: Journal): void {
  journal.stage(records);
  journal.close(records);
}

/**
 * Goes backwards, so that a line which was being moved returns before it is taken away. Where a file
 * has to be left as it is, the line may not have returned, so the steps before it stay made.
 */
async function takeBack(files: Inspected[], journal: Journal): Promise<Rescue[]> {
  const rescues: Rescue[] = [];
  for (const file of files.toReversed()) {
    const { step, state, isEdited } = file;
    if (state === 'before') continue;
    const mayGoBack = state === 'torn' || (state === 'after' && !isEdited && rescues.length === 0);
    if (mayGoBack && (await change(file, step.before, journal))) continue;
    journal.turn.check();
    rescues.push(rescue(journal.folder, step));
  }
  journal.close({});
  return rescues;
}

/** Returns false if another program saved the file meanwhile. */
async function change(
  { step, now }: Inspected,
  after: Buffer | undefined,
  { turn }: Journal,
): Promise<boolean> {
  const { hasLanded, mayBeDamaged } = await changeFile({ ...step, before: now, after }, turn);
  turn.check();
  return hasLanded && !mayBeDamaged;
}
