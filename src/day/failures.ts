// What becomes of a task that agents have failed at.
import { MINUTE_MS } from '../core/clock';
import type { Failure, Task } from '../core/task';

/** The rest after each failure. The failure after the last of these parks the task. */
const RESTS_MS = [10 * MINUTE_MS, 60 * MINUTE_MS];

export interface FailureHistory {
  /** Oldest first. */
  failures: Failure[];
  restsUntil: number;
}

const isParked = ({ failures }: Pick<FailureHistory, 'failures'>): boolean =>
  failures.length > RESTS_MS.length;

/** `restMs` replaces the usual rest. */
export const withFailure = (
  earlier: Failure[],
  failure: Failure,
  restMs: number | undefined,
): FailureHistory => ({
  failures: [...earlier, failure],
  restsUntil: Date.parse(failure.at) + (restMs ?? RESTS_MS[earlier.length] ?? 0),
});

/** What a task says of its failures. */
export const failureFields = (
  history: FailureHistory,
  now: number,
): Pick<Task, 'failures' | 'parked' | 'restingUntil'> => ({
  failures: history.failures,
  ...(isParked(history)
    ? { parked: true }
    : history.restsUntil > now && { restingUntil: new Date(history.restsUntil).toISOString() }),
});
