import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { ignoreFailure } from '../core/failures';
import { Refusal } from '../core/refusal';
import { uniqueName } from './digest';
import { Leases } from './leases';

/** The lock lasts this long unless it is renewed, so a killed process blocks others for no longer. */
const LOCK_MS = 3000;
const RENEW_EVERY_MS = LOCK_MS / 3;
const LONGEST_WAIT_MS = 60_000;
/** Part of the pause is random, so that waiting processes do not all retry at once. */
const RETRY_MS = 10;
const RETRY_JITTER_MS = 40;

/** Keeps other Freshlist processes out while one of them changes files. */
export class Lock {
  private readonly leases: Leases;
  private readonly owner = uniqueName();
  /** This process's own callers take turns in order, without polling. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    stateFolder: string,
    private readonly key: string,
  ) {
    this.leases = new Leases(join(stateFolder, 'locks'));
  }

  /** Runs the job under the lock. Returns undefined if `isNeeded` turns false during the wait. */
  run<T>(job: () => Promise<T>): Promise<T>;
  run<T>(job: () => Promise<T>, isNeeded: () => boolean): Promise<T | undefined>;
  run<T>(job: () => Promise<T>, isNeeded = (): boolean => true): Promise<T | undefined> {
    const turn = this.queue.then(async () =>
      (await this.take(isNeeded)) ? this.hold(job) : undefined,
    );
    // A long queue of writes would otherwise run without a break, and starve timers.
    this.queue = turn.catch(() => undefined).then(() => setImmediate());
    return turn;
  }

  /** A lease that ran out during a long parse, and that nobody else took, is taken again. */
  isHeld(): boolean {
    const { leases, key, owner } = this;
    return (leases.renew(key, owner, LOCK_MS) ?? leases.take(key, owner, LOCK_MS)) !== undefined;
  }

  /** Waits until the lock is this process's again, after a job was suspended for longer than its lease. */
  async regain(): Promise<void> {
    await this.take(() => !this.isHeld());
  }

  private async take(isNeeded: () => boolean): Promise<boolean> {
    const giveUpAt = performance.now() + LONGEST_WAIT_MS;
    while (isNeeded()) {
      if (this.leases.take(this.key, this.owner, LOCK_MS)) return true;
      if (performance.now() > giveUpAt)
        throw new Refusal(
          'busy',
          'Other Freshlist processes have been writing for a minute. Try again.',
        );
      this.leases.sweep();
      await sleep(RETRY_MS + Math.random() * RETRY_JITTER_MS);
    }
    return false;
  }

  private async hold<T>(job: () => Promise<T>): Promise<T> {
    // The lease is renewed, because an editor's save can take longer than it lasts.
    const renewal = setInterval(() => ignoreFailure(() => this.isHeld()), RENEW_EVERY_MS);
    try {
      return await job();
    } finally {
      clearInterval(renewal);
      // A lease runs out by itself, and the job's own outcome is what the caller must hear.
      ignoreFailure(() => this.leases.release(this.key, this.owner, { isPatient: false }));
    }
  }
}
