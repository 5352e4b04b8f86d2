// This file decides what a move writes, or why it cannot be made.
import { formatTime } from '../../../core/clock';
import type { Day } from '../../../core/day';
import { findSpan, findTaskDay, formatHours, type Span } from '../../../core/hours';
import type { Task } from '../../../core/task';
import { dayInWords, noteOfDayInWords } from '../../../core/words';
import type { Card, PlanChange, PlanModel, Spot } from './model';
import { nameDay } from './words';

type Times = Pick<PlanModel, 'today' | 'timekeeping'>;

/** A verdict is the one change that makes a move, or else a sentence that says why there is none. */
export type Verdict = PlanChange | string;

const UNSUPPORTED = 'Freshlist cannot make that change to this kind of task.';

export const isSameSpot = (a: Spot, b: Spot): boolean => identify(a) === identify(b);

/** Names the part of the page that holds a spot. The whole timeline is one lane. */
export const nameLane = (spot: Spot): string =>
  'day' in spot ? `${spot.kind} ${spot.day}` : spot.kind;

const identify = (spot: Spot): string =>
  'span' in spot ? `${spot.span.start} ${spot.span.end}` : nameLane(spot);

export function judgeMove(card: Card, to: Spot, times: Times): Verdict {
  const { task, can } = card;
  if ('day' in to && to.day < times.today) return `${nameDay(to.day)} has passed.`;
  switch (to.kind) {
    case 'overdue':
      return 'Overdue holds only what is late.';
    case 'anytime':
      return judgeUndating(card, times.today);
    case 'day':
      if (task.habit && to.day !== task.noteDay)
        return "It is a habit, and each day's note has its own.";
      return can.postpone
        ? { task, action: 'postpone', values: { when: to.day }, to }
        : UNSUPPORTED;
    case 'untimed':
      return can.time ? { task, action: 'edit', values: { at: 'none' }, to } : UNSUPPORTED;
    case 'hours':
      return can.time ? judgeTiming(card, to, times) : 'This kind of task takes no time of day.';
  }
}

function judgeUndating({ task, can, hours }: Card, today: Day): Verdict {
  // An old note lets go of its tasks, and only the read after the change shows whether it has.
  const mayLetGo = task.scheduled !== undefined && task.noteDay && task.noteDay < today;
  const tie = explainTie(mayLetGo ? { ...task, noteDay: undefined } : task, today);
  if (tie) return tie;
  if (task.scheduled === undefined) return 'It has no date of its own to clear.';
  if (!can.date) return UNSUPPORTED;
  const values = { scheduled: 'none', at: (hours ?? task.time) && can.time ? 'none' : undefined };
  return { task, action: 'edit', values, to: { kind: 'anytime' } };
}

/** Says what ties a task to a day, apart from its scheduled date. */
export function explainTie({ due, noteDay, status }: Task, today: Day): string | undefined {
  if (due) return `It is due ${dayInWords(due, today)}, and a deadline keeps a task on its day.`;
  if (noteDay) return `It is in ${nameNote(noteDay, today)}, which gives it a day.`;
  return status === 'in-progress' ? 'It is in progress, which keeps it in Today.' : undefined;
}

const nameNote = (day: Day, today: Day): string =>
  noteOfDayInWords(day, today).replace(/^note/, 'the note');

function judgeTiming(
  { task, spot }: Card,
  to: Extract<Spot, { kind: 'hours' }>,
  { timekeeping }: Times,
): Verdict {
  const { day, span } = to;
  const time = formatTime(span.start, timekeeping);
  // A block that was written with no end gets one only by being stretched.
  const isOpenEnded =
    spot.kind === 'hours' && task.endTime === undefined && measure(spot.span) === measure(span);
  const endTime = isOpenEnded ? undefined : formatTime(span.end, timekeeping);
  const meant = findSpan(day, time, endTime, timekeeping);
  if (meant.start !== span.start || (endTime && meant.end !== span.end))
    return 'The clocks go back then, and a time in a note means the first of the two hours.';
  const isOnDay = spot.kind === 'hours' || findTaskDay(task, task.noteDay) === day;
  const at = formatHours({ time, endTime });
  return { task, action: 'edit', values: { at, scheduled: isOnDay ? undefined : day }, to };
}

const measure = ({ start, end }: Span): number => end - start;
