// gptme's tasks can repeat after an interval. Finishing such a task only makes it wait again.
import { formatLocalTime, HOUR_MS, type Clock } from '../../core/clock';
import { addDays, DAY_MS, isDay, type Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { shorten } from '../../core/words';

const NAMED: Partial<Record<string, string>> = { weekly: '7d', monthly: '30d' };
/** This captures the date and the time as written, and the zone. */
const MOMENT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?$/;

/** Returns the milliseconds in an interval such as `7d`, `12h`, `weekly` or `monthly`, and otherwise undefined. */
function parseInterval(interval: string): number | undefined {
  const text = interval.toLowerCase();
  const [, amount, unit] = /^(\d{1,4})([dh])$/.exec(NAMED[text] ?? text) ?? [];
  return amount === undefined ? undefined : Number(amount) * (unit === 'd' ? DAY_MS : HOUR_MS);
}

/** gptme accepts a cron expression, and works out no date from one. */
export const isCron = (interval: string): boolean => [5, 6].includes(interval.split(/\s+/).length);

/** Returns the time to wait for next: one interval after the present wait, or after now if that is later. */
export function advanceWait(wait: string | undefined, interval: string, clock: Clock): string {
  const length = parseInterval(interval);
  if (length === undefined)
    throw new Refusal(
      'malformed',
      `"${shorten(interval, 80)}" is not an interval that Freshlist knows, so nothing was written. Try one like 7d, 12h, weekly or monthly.`,
    );
  const [, day, time, zone = ''] = MOMENT.exec(wait ?? '') ?? [];
  if (!time && length >= DAY_MS) {
    const from = wait && isDay(wait) && wait > clock.day ? wait : clock.day;
    return addDays(from, Math.floor(length / DAY_MS));
  }
  // `now` and `until` are both times on the clock of the wait's zone, read as if that were UTC.
  const now = zone
    ? clock.now - Date.parse(`1970-01-01T00:00${zone}`)
    : Date.parse(`${formatLocalTime(clock)}Z`);
  const until = Date.parse(`${day ?? ''}T${time ?? ''}Z`);
  return new Date((until > now ? until : now) + length).toISOString().slice(0, 19) + zone;
}

/** Lists the days that a task may have waited for, if finishing it today gave it the day that it has now. */
export function daysWaitedBefore(interval: string, day: Day, today: Day, mostDays: number): Day[] {
  const days = Math.floor((parseInterval(interval) ?? 0) / DAY_MS);
  const from = addDays(day, -days);
  if (days === 0 || from < today) return [];
  return from > today ? [from] : Array.from({ length: mostDays }, (_, ago) => addDays(today, -ago));
}
