// This file words times, and what is on now and next, for the editor's lists, status bar and reminders.
import { type Clock, formatTime } from '../../core/clock';
import { isolate } from '../../core/direction';
import type { TimedEvent } from '../../core/events';
import { findTimeDay } from '../../core/hours';
import type { Task } from '../../core/task';
import { oneLine } from '../../core/text';
import {
  dayInWords,
  listInWords,
  momentInWords,
  plainEventTitle,
  plainTitle,
  quoteTitle,
  shorten,
  timeInWords,
} from '../../core/words';
import type { NowAndNext, Slot } from '../../day/now-and-next';
import { withoutIcons, withoutLinks } from './escape';

const LONGEST_IN_BAR = 24;
const LONGEST_IN_TOOLTIP = 100;
const MOST_NAMED = 5;

export const titleEvent = (event: TimedEvent): string => oneLine(plainEventTitle(event));

export const endInWords = ({ end }: Slot, clock: Clock): string =>
  `until ${momentInWords(new Date(end).toISOString(), clock)}`;

/** Writes a task's time where it would pass for another day's, as in "09:00 yesterday". */
export function timeWithDay(task: Task, { day, timekeeping }: Clock): string | undefined {
  const [hours, itsDay] = [timeInWords(task), findTimeDay(task, timekeeping)];
  return hours && itsDay && `${hours} ${dayInWords(itsDay, day)}`;
}

const titleSlot = (slot: Slot, most: number): string =>
  isolate(
    shorten('task' in slot ? oneLine(plainTitle(slot.task.title)) : titleEvent(slot.event), most),
  );

/** Gives the few words for the status bar, and a line each for what is on now and next. */
export function describeNowAndNext(
  { now, next }: NowAndNext,
  clock: Clock,
): { text: string | undefined; lines: string[] } {
  const sayNow = (slot: Slot, most: number): string => `Now: ${titleSlot(slot, most)}`;
  const sayNext = (slot: Slot, most: number): string => {
    const word = 'task' in slot && slot.task.isTimeDue ? 'Due' : 'Next';
    return `${word} at ${formatTime(slot.start, clock.timekeeping)}: ${titleSlot(slot, most)}`;
  };
  const text = now ? sayNow(now, LONGEST_IN_BAR) : next && sayNext(next, LONGEST_IN_BAR);
  const lines = [
    now && `${sayNow(now, LONGEST_IN_TOOLTIP)}, ${endInWords(now, clock)}`,
    next && sayNext(next, LONGEST_IN_TOOLTIP),
  ];
  return {
    text: text && withoutIcons(text),
    lines: lines.flatMap((line) => (line ? withoutIcons(line) : [])),
  };
}

/** Writes one message for all the tasks whose time has come. */
export function reminderInWords(tasks: Task[]): string {
  const named = tasks
    .slice(0, MOST_NAMED)
    .map(
      (task) => `${quoteTitle(task)} (${task.isTimeDue ? 'due ' : ''}${timeInWords(task) ?? ''})`,
    );
  const more = tasks.length > MOST_NAMED ? [`${tasks.length - MOST_NAMED} more`] : [];
  return withoutLinks(`Time for ${listInWords([...named, ...more], 'and')}.`);
}
