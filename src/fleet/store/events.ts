import type { ActivityEvent } from '../../core/answers';
import { groupBy } from '../../core/collections';
import { DAY_MS } from '../../core/day';

export const ACTIVITY_KEPT_MS = 7 * DAY_MS;

/** An event as it is stored. */
export interface LoggedEvent extends Omit<ActivityEvent, 'what'> {
  what: Exclude<ActivityEvent['what'], 'expired'> | 'renewed';
  /** The same in every event of one claim. */
  lease?: string;
  /** When the claim runs out, in an event that starts or extends it. */
  until?: string;
}

/**
 * Newest first. Nobody is there to log that a dead agent's claim has run out, so that is worked out
 * from a claim whose last event promised a time that has passed.
 */
export function activityOf(logged: LoggedEvent[], now: number): ActivityEvent[] {
  const expiries = [...groupBy(logged, ({ lease }) => lease).values()].flatMap(
    (events): ActivityEvent[] => {
      const last = events.at(-1);
      if (!last?.until || Date.parse(last.until) > now || events.some(({ until }) => !until))
        return [];
      return [
        { at: last.until, what: 'expired', id: last.id, title: last.title, owner: last.owner },
      ];
    },
  );
  const events = logged.flatMap(({ at, what, id, title, owner, reason }) =>
    what === 'renewed' ? [] : { at, what, id, title, owner, reason },
  );
  return [...expiries, ...events]
    .filter(({ at }) => now - Date.parse(at) < ACTIVITY_KEPT_MS)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .reverse();
}
