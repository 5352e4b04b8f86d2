import { type Clock, formatTime } from '../../core/clock';
import { isolate } from '../../core/direction';
import { joinParts, momentInWords, shorten } from '../../core/words';
import type { EventSlot } from '../../day/now-and-next';
import { endInWords, titleEvent } from '../window/times';
import type { Row } from './row';

/** The row's id is the same for every event, so that the next one takes its place and no other row is redrawn. */
export function nextEventRow(slot: EventSlot | undefined, clock: Clock): Row[] {
  if (!slot) return [];
  const { event, start, end } = slot;
  const { vault, path, line } = event;
  const title = shorten(titleEvent(event), 300);
  const until = end > start && endInWords(slot, clock);
  const row: Row = {
    id: 'event',
    // A narrow sidebar cuts the description off, so the label itself says that this is no task.
    time: start <= clock.now ? 'Event now:' : `Event at ${formatTime(start, clock.timekeeping)}:`,
    label: title,
    description: joinParts([until]),
    tooltip: () => [
      isolate(title),
      joinParts([momentInWords(event.start, clock), until]),
      path ?? 'Click to open the Plan page',
    ],
    icon: 'watch',
    vault,
  };
  return [
    path === undefined
      ? { ...row, command: 'planToday' }
      : { ...row, opens: { vault, path, line } },
  ];
}
