import { findDayStart, type Timekeeping } from '../../core/clock';
import { addDays, type DayRange } from '../../core/day';
import type { TimedEvent } from '../../core/events';
import { findSpan } from '../../core/hours';
import type { Note } from '../notes/note';

/** Lists the events of these notes that overlap some days, by their start. */
export function listNoteEvents(
  notes: Note[],
  { first, last }: DayRange,
  timekeeping: Timekeeping,
  vault: string | undefined,
): TimedEvent[] {
  // No event lasts longer than a day, so only the day before can reach into the first.
  const eve = addDays(first, -1);
  const nearby = notes.flatMap(({ path, events = [] }) =>
    events.filter(({ day }) => day >= eve && day <= last).map((event) => ({ ...event, path })),
  );
  if (nearby.length === 0) return [];
  const from = findDayStart(first, timekeeping);
  return nearby
    .map((event) => ({ ...event, ...findSpan(event.day, event.time, event.endTime, timekeeping) }))
    .filter(({ end }) => end > from)
    .sort((a, b) => a.start - b.start)
    .map(({ title, start, end, path, line }) => ({
      title,
      start: new Date(start).toISOString(),
      end: new Date(end).toISOString(),
      source: 'vault',
      vault,
      path,
      line,
    }));
}
