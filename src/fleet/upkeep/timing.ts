// This file keeps a claim from running out while Freshlist itself works on its task.
import type { Claim } from '../../core/answers';
import type { Claims } from '../ledger/claims';
import type { HeldClaim } from '../ledger/held';

/** A claim that lasts this long outlasts any write. */
export const FENCE_SECONDS = 60;
/** While a task is being checked, its claim lasts at least this long, and is renewed. */
export const SHORTEST_CLAIM_SECONDS = 1;
/** A claim is renewed several times in its length, so that one late or failed renewal does not lose it. */
const RENEWALS_PER_CLAIM = 3;
const LONGEST_RENEWAL_INTERVAL_MS = 18_000;

/** Renews a claim until the timer is cleared. */
export const keepAlive = (claims: Claims, claim: HeldClaim, seconds: number): NodeJS.Timeout =>
  setInterval(
    () => void claims.renew(claim, claim.owner, seconds).catch(() => undefined),
    Math.min((seconds * 1000) / RENEWALS_PER_CLAIM, LONGEST_RENEWAL_INTERVAL_MS),
  );

export const countSecondsLeft = ({ expiresAt }: Claim): number =>
  Math.max(1, (Date.parse(expiresAt) - Date.now()) / 1000);
