import type { LoggedEvent } from './store/records';
import { groupBy } from '../core/collections';
import type { ActivityEvent } from '../core/answers';
import { clockAt, findDayStart, type Clock } from '../core/clock';
import { Refusal } from '../core/refusal';
import { shorten } from '../core/words';
import { makeExcludedEventTest } from '../day/agent-work';
import { KEPT_MS } from '../disk/kept';
import { parsePastDay, PAST_EXAMPLES } from '../query';
import type { FleetContext } from './ledger/context';

const HIDDEN = { title: 'A task in a note that is excluded', reason: undefined, note: undefined };

/** Lists what agents have done, newest first. `since` is a day in words, or a time in ISO form. */
export async function listActivity(
  context: FleetContext,
  since?: string,
): Promise<ActivityEvent[]> {
  const first = parseSince(since, context.clock());
  const now = Date.now();
  const logged = await context.claims.activity.list();
  const isExcluded = makeExcludedEventTest(context.vaults);
  return [...inferExpiries(logged, now), ...logged]
    .map((event) => (isExcluded(event) ? { ...event, ...HIDDEN } : event))
    .flatMap(({ at, what, id, vault, title, owner, reason, note }) =>
      what === 'renewed' ? [] : { at, what, id, vault, title, owner, reason, note },
    )
    .filter(({ at }) => now - Date.parse(at) < KEPT_MS && Date.parse(at) >= first)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .reverse();
}

/** Nobody logs that a dead agent's claim has run out, so this finds each claim whose promised time has passed. */
const inferExpiries = (
  logged: LoggedEvent[],
  now: number,
): (ActivityEvent & Pick<LoggedEvent, 'path'>)[] =>
  [...groupBy(logged, ({ lease }) => lease).values()].flatMap((events) => {
    const last = events.at(-1);
    const hasEnded = events.some(({ until }) => !until);
    if (!last?.until || hasEnded || Date.parse(last.until) > now) return [];
    return { ...last, at: last.until, what: 'expired' };
  });

/** Returns the first instant of a day in words, or of a time in ISO form. With neither, all time counts. */
export function parseSince(since: string | undefined, { timekeeping }: Clock): number {
  if (since === undefined) return 0;
  // Events and changes are on the real clock, whatever `--now` says.
  const day = parsePastDay(since, clockAt(Date.now(), timekeeping).day);
  if (day) return findDayStart(day, timekeeping);
  const first = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(since) ? Date.parse(since) : NaN;
  if (Number.isNaN(first))
    throw new Refusal(
      'invalid',
      `"${shorten(since, 60)}" is not a day or a time. Try ${PAST_EXAMPLES}.`,
    );
  return first;
}
