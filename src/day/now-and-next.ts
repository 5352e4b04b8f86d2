// This file says what the clock brings up: what is on now, what comes next, and when that changes.
import { dayEndsAt, type Clock } from '../core/clock';
import { DAY_MS } from '../core/day';
import type { CalendarEvent, TimedEvent } from '../core/events';
import { findRecentSpan, type Span } from '../core/hours';
import { isOpen, type Task } from '../core/task';

/** A slot is the span of a timed task or of an event. A deadline's slot lasts no time. */
export type Slot = TaskSlot | EventSlot;

export interface TaskSlot extends Span {
  task: Task;
}

export interface EventSlot extends Span {
  event: TimedEvent;
}

export interface NowAndNext {
  /** Of the slots that are under way, this one began last. */
  now?: Slot | undefined;
  /** This is the first slot of the day that has not begun. */
  next?: Slot | undefined;
  /** This is the day's next event, or else the one that is under way. */
  event?: EventSlot | undefined;
}

/**
 * Lists the slots of the open tasks whose time is today's. Yesterday's count too, since one may run
 * past the day's turn. A task that is given twice, as from Today and from Upcoming, has one slot.
 */
export const listTaskSlots = (tasks: Task[], clock: Clock): TaskSlot[] =>
  [...new Map(tasks.map((task) => [task.id, task])).values()].flatMap((task) => {
    const span = isOpen(task) && findRecentSpan(task, clock);
    return span ? { task, start: span.start, end: span.end } : [];
  });

/** Lists the day's slots by their start. Of two that start together the event comes first, since other people are waiting. */
export function listSlots(tasks: Task[], events: CalendarEvent[], clock: Clock): Slot[] {
  const eventSlots = events.flatMap((event) =>
    event.allDay ? [] : { event, start: Date.parse(event.start), end: Date.parse(event.end) },
  );
  return [...eventSlots, ...listTaskSlots(tasks, clock)].sort((a, b) => a.start - b.start);
}

export function selectNowAndNext(slots: Slot[], { now }: Clock): NowAndNext {
  const ahead = slots.filter(({ start }) => start > now);
  const underWay = slots
    .filter(({ start, end }) => start <= now && now < end)
    .sort((a, b) => b.start - a.start);
  return {
    now: underWay.find(takesAttention),
    next: ahead[0],
    event: [...ahead, ...underWay].find((slot) => 'event' in slot),
  };
}

/** An event that leaves the user free, or lasts for days, would hide all that comes next while it is on. */
const takesAttention = (slot: Slot): boolean =>
  !('event' in slot && slot.event.transparent) && slot.end - slot.start < DAY_MS;

/** Finds the next moment at which a slot begins or ends, or else the day does. */
export const findNextEdge = (slots: Slot[], clock: Clock): number =>
  slots
    .flatMap(({ start, end }) => [start, end])
    .filter((edge) => edge > clock.now)
    .reduce((soonest, edge) => Math.min(soonest, edge), dayEndsAt(clock));
