import { Refusal } from '../core/refusal';
import { Journal } from './journal';
import type { Lock } from './lock';
import { recover, recoverLateWrite, type LateWrite } from './recovery';
import { Turn } from './turn';

const MOST_TURNS = 5;

export const OVERTAKEN =
  'Freshlist was held up for so long that another of its processes took over. Look at the note, and try again.';

/**
 * Runs a job in a turn of its own, once whatever earlier turns left is settled. If another process
 * takes over meanwhile, the job is run again in a new turn. The caller must be inside `lock.run`.
 */
export async function takeTurn<T>(
  vaultFolder: string,
  lock: Lock,
  job: (journal: Journal) => Promise<T>,
): Promise<T> {
  let late: LateWrite | undefined;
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
      if (late) await recoverLateWrite(late, journal);
      late = undefined;
      return await job(journal);
    } catch (error) {
      if (!turn.isOver) throw error;
      if (turn.lateFile && journal.pending)
        late = { pending: journal.pending, file: turn.lateFile };
    } finally {
      turn.end();
    }
  }
  throw new Refusal('busy', OVERTAKEN);
}
