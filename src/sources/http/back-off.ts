import * as z from 'zod';
import { MINUTE_MS } from '../../core/clock';
import type { AccountCache } from './account-cache';

const LONGEST_WAIT_MS = 65 * MINUTE_MS;

const RECORD = 'wait-length';
const Wait = z.object({ format: z.literal(1), until: z.number(), length: z.number() });

/** Returns when the account may next send a request. The wait is stored, so that every process obeys it. */
export function findBackOffEnd(cache: AccountCache): number {
  const { until = 0, length = 0 } = cache.read(RECORD, Wait) ?? {};
  // If the clock has gone back since, the wait lasts its own length from now, and no more.
  return until - Date.now() > length ? backOff(cache, length) : until;
}

/** Starts a wait, and returns when it ends. */
export function backOff(cache: AccountCache, wantedMs: number): number {
  const length = Math.min(wantedMs, LONGEST_WAIT_MS);
  const until = Date.now() + length;
  cache.write(RECORD, { format: 1, until, length });
  return until;
}
