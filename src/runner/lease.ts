// This file keeps one claim alive, and notices when it is lost.
import type { Claim } from '../core/answers';
import { classifyError, describeError, type Code } from '../core/refusal';
import type { FleetContext } from '../fleet/context';
import { renewClaim } from '../fleet/held-claims';
import { GRACE_MS } from './process-tree';

/** One timer looks at the clock this often, so a lease is judged rightly after the machine has slept. */
const TICK_MS = 50;
const RENEWALS_PER_LEASE = 3;
const LONGEST_RETRY_MS = 2000;

/** These refusals say that the task is no longer the owner's to work on. Any other error may pass. */
const LOSSES: readonly Code[] = ['not-held', 'held', 'not-found', 'ambiguous', 'changed'];

export interface LeaseListener {
  /** The store has extended the lease to `endsAt`. */
  onExtended(): void;
  /** The task was withdrawn or finished, or the claim has ended. */
  onLost(reason: string): void;
  /** The lease cannot be renewed, and ends in `leftMs`. */
  onRunningOut(reason: string, leftMs: number): void;
  /** The first error of a row has come, and renewing goes on. */
  onFault(message: string): void;
}

export class Lease {
  /** The lease lasts at least until this time by this machine's clock, which may differ from the store's. */
  endsAt: number;
  /** This says why the task is no longer the owner's, once that is known. */
  loss: string | undefined;
  private fault: string | undefined;
  private renewAt: number;
  private checkedPeriod: number;
  private isChecking = false;
  private isClosed = false;
  private readonly ttlMs: number;
  private readonly timer = setInterval(() => this.tick(), TICK_MS);

  /** Between renewals, the task is looked at once in each `checkMs`. */
  constructor(
    private readonly context: FleetContext,
    private readonly claim: Claim,
    private readonly times: { ttl: number; checkMs: number },
    private readonly listener: LeaseListener,
  ) {
    this.ttlMs = times.ttl * 1000;
    this.endsAt = Date.now() + this.ttlMs;
    this.renewAt = Date.now() + this.ttlMs / RENEWALS_PER_LEASE;
    this.checkedPeriod = this.findPeriod();
  }

  /** Looks at the task now, and sets `loss` if it is no longer the owner's. Any other error is thrown. */
  check(): Promise<void> {
    return this.noteLoss(this.renew());
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.timer);
  }

  private tick(): void {
    const leftMs = this.endsAt - Date.now();
    // A renewal that is only slow gets the whole lease. One that has failed leaves time to stop.
    const marginMs = this.fault ? Math.min(GRACE_MS, this.ttlMs / 4) : 0;
    if (!this.loss && leftMs <= marginMs + TICK_MS)
      this.listener.onRunningOut(
        `The claim could not be renewed in time. ${this.fault ?? ''}`.trim(),
        Math.max(0, leftMs - 4 * TICK_MS),
      );
    if (Date.now() >= this.renewAt) void this.noteFault(this.noteLoss(this.renew()));
    else if (!this.loss && !this.isChecking && this.checkedPeriod !== this.findPeriod()) {
      this.isChecking = true;
      void this.noteFault(this.check()).then(() => (this.isChecking = false));
    } else return;
    this.checkedPeriod = this.findPeriod();
  }

  /** Every lease counts its periods from one moment, so that their checks share a read. */
  private findPeriod(): number {
    return Math.floor(Date.now() / this.times.checkMs);
  }

  /** A lost claim is still renewed, since a withdrawn task stays held until its command has ended. */
  private async renew(): Promise<void> {
    const { claim, ttlMs } = this;
    const askedAt = Date.now();
    this.renewAt = askedAt + Math.min(ttlMs / RENEWALS_PER_LEASE, LONGEST_RETRY_MS);
    await renewClaim(this.context, claim.id, claim.owner, this.times.ttl);
    this.endsAt = Math.max(this.endsAt, askedAt + ttlMs);
    this.renewAt = this.endsAt - ttlMs + ttlMs / RENEWALS_PER_LEASE;
    if (!this.isClosed) this.listener.onExtended();
  }

  private async noteLoss(step: Promise<unknown>): Promise<void> {
    try {
      await step;
    } catch (error) {
      if (!LOSSES.includes(classifyError(error))) throw error;
      if (this.loss || this.isClosed) return;
      this.loss = describeError(error);
      this.listener.onLost(this.loss);
    }
  }

  private async noteFault(step: Promise<void>): Promise<void> {
    try {
      await step;
      this.fault = undefined;
    } catch (error) {
      if (!this.fault && !this.isClosed) this.listener.onFault(describeError(error));
      this.fault = describeError(error);
    }
  }
}
