import { heldByAnother, type Claimable, type Claims, type HeldClaim } from './claims';

/** Long enough for any write. */
export const FENCE_SECONDS = 60;

/** Keeps an agent whose claim has run out from changing a task that another now holds. */
export class Fence {
  /** The claims that were taken only for the length of the write. */
  private readonly borrowed: HeldClaim[] = [];

  constructor(
    private readonly claims: Claims,
    private readonly owner: string,
  ) {}

  /** Refuses if somebody else holds one of the tasks, and otherwise sees that nobody can until `end`. */
  async hold(tasks: Claimable[], isOnOne: (claim: HeldClaim) => boolean): Promise<void> {
    const { claims, owner } = this;
    const own = await this.ownClaims(isOnOne);
    let isSure = true;
    for (const task of tasks) {
      const claim = own.get(task.id);
      if (claim && Date.parse(claim.expiresAt) - Date.now() > FENCE_SECONDS * 1000) continue;
      if (claim && (await claims.renew(claim, owner, FENCE_SECONDS))) continue;
      const taken = await claims.take(task, owner, FENCE_SECONDS);
      if (taken) this.borrowed.push(taken);
      else isSure = false;
    }
    // A take also fails for a task that is marked as finished, which is nobody's.
    if (!isSure) await this.ownClaims(isOnOne);
  }

  async end(): Promise<void> {
    // One that cannot be released runs out by itself.
    await Promise.allSettled(this.borrowed.map((claim) => this.claims.release(claim, this.owner)));
  }

  private async ownClaims(isOnOne: (claim: HeldClaim) => boolean): Promise<Map<string, HeldClaim>> {
    const held = (await this.claims.list()).filter(isOnOne);
    const foreign = held.find(({ owner }) => owner !== this.owner);
    if (foreign) throw heldByAnother(foreign, this.owner);
    return new Map(held.map((claim) => [claim.id, claim]));
  }
}
