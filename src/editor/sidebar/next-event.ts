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
    time: start <= clock.now ? 'now' : formatTime(start, clock.timekeeping),
    label: title,
    description: joinParts(['event', until]),
    tooltip: () => [
      isolate(title),
      joinParts([momentInWords(event.start, clock), until]),
      path ?? 'Click to open the Plan page',
    ],
    icon: 'watch',
    vault,
  };
  return [
    path === undefined ? { ...row, command: 'plan' } : { ...row, opens: { vault, path, line } },
  ];
}
