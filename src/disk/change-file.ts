import { create, remove, type Attributes } from './hatch';
import { overwrite } from './in-place';
import { whenUnlocked } from './locked';
import { withoutLeftovers } from './leftovers';
import { withoutPadding } from './padding';
import { readSettled, untilQuiet } from './settled';
import type { Turn } from './turn';
import { hasChange, hasEnding, isWhole } from './versions';

/** A step is one file's part in a change. Undefined bytes mean that there is no such file. */
export interface FileStep {
  file: string;
  /** `name` is the path that the user knows the file by. */
  name: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
  /** The file is given these attributes if it has to be created. */
  attributes?: Attributes;
}

export interface StepOutcome {
  /** A step does not land if another program got there first. The file is then as that program left it. */
  hasLanded: boolean;
  /** The file may be damaged if another program saved at the same moment, and earlier lines are missing. */
  mayBeDamaged?: boolean;
}

/** Takes a file from one content to another. */
export async function changeFile(step: FileStep, turn: Turn): Promise<StepOutcome> {
  const { file, before, after, attributes } = step;
  if (!before)
    return {
      hasLanded: !after || (await whenUnlocked(() => create(file, after, turn, attributes))),
    };
  if (!after) return { hasLanded: await whenUnlocked(() => remove(file, before, turn)) };

  const outcome = await overwrite(file, before, after, turn);
  if (outcome === 'written' || outcome === 'conflict') return { hasLanded: outcome === 'written' };
  const [clean, isIntact] =
    outcome === 'overlapped' ? [withoutLeftovers, isWhole] : [withoutPadding, hasEnding];
  const theirs = await mend(file, before, turn, (bytes) => clean(bytes, before, after));
  if (!theirs || outcome === 'padded') return { hasLanded: false };
  return {
    hasLanded: hasChange(theirs, before, after),
    mayBeDamaged: !isIntact(theirs, before, after),
  };
}

const MOST_MENDS = 5;

/** Takes this write's traces out of another program's save, and returns what the file then holds, if it exists. */
async function mend(
  file: string,
  known: Buffer,
  turn: Turn,
  clean: (theirs: Buffer) => Buffer,
): Promise<Buffer | undefined> {
  for (let tries = 1; ; tries++) {
    // After this write, the other program's unfinished save has the length and ending of a whole note.
    // Its content cannot show when it is finished, so wait until the file stops changing.
    await untilQuiet(file);
    const theirs = (await readSettled(file, known)).content?.bytes;
    const mended = theirs && clean(theirs);
    if (!theirs || !mended || mended.equals(theirs) || tries === MOST_MENDS) return theirs;
    if ((await overwrite(file, theirs, mended, turn)) === 'written') return mended;
  }
}
