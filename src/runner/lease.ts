// This file keeps one claim alive, and notices when it is lost.
import type { Claim } from '../core/answers';
import { describeError, Refusal, type Code } from '../core/refusal';
import { FENCE_SECONDS } from '../fleet/upkeep/timing';
import type { FleetContext } from '../fleet/ledger/context';
import { checkClaim, renewClaim } from '../fleet/renewing';
import { GRACE_MS } from './process-tree';

/** One timer looks at the clock this often, so a lease is judged rightly after the machine has slept. */
const TICK_MS = 50;
/** A command is killed this long before its lease ends. */
const KILLING_MS = 200;
const CHECK_MS = 2000;
const RENEWALS_PER_LEASE = 3;
/** Only a renewal asks an expensive source about its task, so such a task is renewed at least this often. */
const REMOTE_RENEWAL_MS = 30_000;
const RETRY_MS = 2000;

/** These refusals say that the task is no longer the owner's to work on. Any other error may pass. */
const LOSSES: readonly Code[] = ['not-held', 'held', 'not-found'];

export interface LeaseListener {
  /** The store has extended the lease to `endsAt`. */
  onExtended(): void;
  /** The task was withdrawn or finished, or the claim has ended. */
  onLost(reason: string): void;
  /** The lease cannot be renewed, and the command has `graceMs` left to end. */
  onRunningOut(reason: string, graceMs: number): void;
  /** A renewal or a check has failed, after one that did not. Renewing goes on. */
  onFault(message: string): void;
}

export class LeaseKeeper {
  /** The lease lasts until this time by this machine's clock, which may differ from the store's. */
  endsAt: number;
  /** This says why the task is no longer the owner's, once that is known. */
  loss: Refusal | undefined;
  private fault: string | undefined;
  private readonly renewalMs: number;
  private renewAt: number;
  private checkedPeriod = findPeriod();
  private readonly pending = new Set<Promise<void>>();
  private isKept = true;
  private wasMissing = false;
  // After a stall, answers and exits that have arrived are read before an immediate runs.
  private readonly timer = setInterval(() => setImmediate(() => this.tick()), TICK_MS);

  constructor(
    private readonly context: FleetContext,
    private readonly claim: Claim,
    private readonly terms: { ttl: number; isRemote: boolean },
    private readonly listener: LeaseListener,
  ) {
    const ttlMs = terms.ttl * 1000;
    const longestMs = terms.isRemote ? REMOTE_RENEWAL_MS : Infinity;
    this.renewalMs = Math.min(ttlMs / RENEWALS_PER_LEASE, longestMs);
    this.endsAt = Date.now() + ttlMs;
    // A claim may have waited for the rest of its batch, so its first renewal counts from its taking.
    this.renewAt = (claim.since ? Date.parse(claim.since) : 0) + this.renewalMs;
  }

  /**
   * Looks at the task a last time, and leaves a lease that outlasts any write. Nothing looks after
   * that, since a look would take the runner's own tick for somebody else's.
   */
  async secure(): Promise<void> {
    this.close();
    const renew = (): Promise<void> =>
      this.catchLoss(this.renew(Math.max(this.terms.ttl, FENCE_SECONDS)));
    // A renewal that is under way would shorten the lease again.
    if (this.pending.size > 0) await Promise.allSettled([...this.pending, renew()]);
    if (!this.loss) await renew();
  }

  close(): void {
    this.isKept = false;
    clearInterval(this.timer);
  }

  private tick(): void {
    if (!this.isKept || this.loss) return;
    const { context, claim, terms, fault } = this;
    const leftMs = this.endsAt - Date.now();
    // A renewal that is only slow gets the whole lease. One that has failed leaves time to stop.
    if (leftMs <= (fault ? Math.min(GRACE_MS, (terms.ttl * 1000) / 4) : TICK_MS))
      this.listener.onRunningOut(
        `The claim could not be renewed in time. ${fault ?? ''}`.trim(),
        Math.max(0, leftMs - KILLING_MS),
      );
    if (Date.now() >= this.renewAt) this.track(this.renew(terms.ttl));
    else if (this.pending.size === 0 && this.checkedPeriod !== findPeriod())
      this.track(checkClaim(context, claim.id, claim.owner));
  }

  private async renew(seconds: number): Promise<void> {
    const askedAt = Date.now();
    this.renewAt = askedAt + Math.min(this.renewalMs, RETRY_MS);
    await renewClaim(this.context, this.claim.id, this.claim.owner, seconds, () => {
      this.endsAt = Math.max(this.endsAt, askedAt + seconds * 1000);
      this.renewAt = Math.max(this.renewAt, askedAt + this.renewalMs);
      if (this.isKept && !this.loss) this.listener.onExtended();
    });
  }

  private track(step: Promise<void>): void {
    this.checkedPeriod = findPeriod();
    const tracked: Promise<void> = this.catchLoss(step)
      .then(
        () => (this.fault = undefined),
        (error: unknown) => {
          if (!this.fault && this.isKept) this.listener.onFault(describeError(error));
          this.fault = describeError(error);
        },
      )
      .finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }

  private async catchLoss(step: Promise<void>): Promise<void> {
    try {
      await step;
      this.wasMissing = false;
    } catch (error) {
      if (!(error instanceof Refusal && LOSSES.includes(error.code))) throw error;
      // A merge or a sync may take a line away for a moment, so a running command gets a second look.
      const isFirstMiss = error.code === 'not-found' && !this.wasMissing && this.isKept;
      this.wasMissing = true;
      if (this.loss || isFirstMiss) return;
      this.loss = error;
      if (this.isKept) this.listener.onLost(error.message);
    }
  }
}

/** Every lease counts its periods from one moment, so that their checks share a read. */
const findPeriod = (): number => Math.floor(Date.now() / CHECK_MS);
