// A task that agents have failed at first rests, and is then parked.
import { MINUTE_MS } from '../core/clock';
import type { Failure, Task } from '../core/task';

/** A task rests this long after each failure. The failure after the last rest parks it. */
const RESTS_MS = [10 * MINUTE_MS, 60 * MINUTE_MS];

export interface FailureHistory {
  /** The oldest failure comes first. */
  failures: Failure[];
  restsUntil: number;
  /** An issue was retried while this was the user's last answer on it. Its history may then have no failure. */
  freedAnswer?: string | undefined;
}

const isParked = ({ failures }: Pick<FailureHistory, 'failures'>): boolean =>
  failures.length > RESTS_MS.length;

/** Adds a failure to a task's history. `restMs` replaces the usual rest. */
export const withFailure = (
  earlier: Failure[],
  failure: Failure,
  restMs: number | undefined,
): FailureHistory => ({
  failures: [...earlier, failure],
  restsUntil: Date.parse(failure.at) + (restMs ?? RESTS_MS[earlier.length] ?? 0),
});

/** Gives the fields in which a task tells of its failures. */
export const failureFields = (
  history: FailureHistory,
  now: number,
): Pick<Task, 'failures' | 'parked' | 'restingUntil'> => ({
  failures: history.failures,
  ...(isParked(history)
    ? { parked: true }
    : history.restsUntil > now && { restingUntil: new Date(history.restsUntil).toISOString() }),
});
