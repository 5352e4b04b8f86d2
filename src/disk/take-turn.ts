import { Refusal } from '../core/refusal';
import { Journal, type Pending } from './journal';
import type { Lock } from './lock';
import { recover, wasFinished } from './recovery';
import { Turn } from './turn';

const MOST_TURNS = 5;

export const OVERTAKEN =
  'Freshlist was held up for so long that another of its processes took over, and did not finish this change. Look at the note, and try again.';

/**
 * Runs a job in a turn of its own, once whatever earlier turns left is settled. If another process
 * takes over meanwhile, the job is run again in a new turn. The caller must be inside `lock.run`.
 */
export async function takeTurn<T>(
  vaultFolder: string,
  lock: Lock,
  job: (journal: Journal) => Promise<T>,
): Promise<T> {
  let writtenLate: Pending | undefined;
  for (let turns = 1; turns <= MOST_TURNS; turns++) {
    // The folder comes before the lock is confirmed, so that any later holder is sure to find it.
    const turn = new Turn(vaultFolder);
    const journal = new Journal(vaultFolder, turn);
    try {
      if (!lock.isHeld()) {
        await lock.regain();
        continue;
      }
      turn.endEarlierTurns();
      await recover(journal);
      // The process that took over may have judged this change before its last write landed.
      if (writtenLate && !wasFinished(writtenLate, journal)) {
        journal.open(writtenLate);
        await recover(journal);
      }
      writtenLate = undefined;
      return await job(journal);
    } catch (error) {
      if (!turn.isOver) throw error;
      if (turn.mayHaveWrittenLate) writtenLate = journal.pending;
    } finally {
      turn.end();
    }
  }
  throw new Refusal(OVERTAKEN);
}
