import { DAY_MS } from '../core/day';

/** If nothing at all was recorded for this long, a clock that has jumped ahead is as likely as a long absence. */
const LONGEST_SILENCE_MS = 30 * DAY_MS;

/**
 * The records that may be deleted. After a long silence none may, until the first record since then
 * has expired too. So a wrong clock has to run for the whole of `keptMs` before it deletes anything.
 */
export function selectExpired<T extends { at: number }>(records: T[], keptMs: number): T[] {
  const edge = Date.now() - keptMs;
  const expired = records.filter(({ at }) => at < edge);
  return expired.some(({ at }) => edge - at < LONGEST_SILENCE_MS) ? expired : [];
}
