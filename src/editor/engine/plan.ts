// This file selects what the Plan page shows.
import type { Agenda, AgendaDay } from '../../core/agenda';
import type { Clock } from '../../core/clock';
import { addDays, daysBetween, type Day } from '../../core/day';
import { findBlock, findDaySpan, type Span } from '../../core/hours';
import type { Reason } from '../../core/lists';
import { upcomingDay, type Task } from '../../core/task';
import { selectAgenda } from '../../day/agenda';
import { selectFallback } from '../../day/anytime';
import { selectToday } from '../../day/briefing';
import type { DayView } from '../../day/day-view';
import { listWorkHours } from '../../day/free-time';
import { isOverdue, isTakenUp } from '../../core/lateness';

const WEEK_DAYS = 7;
const MOST_OF_ANYTIME = 50;

interface PlanRequest {
  day: Day | undefined;
  isWeek: boolean;
  /** This task leads Anytime if it is there, so that one that was just dropped on it is in sight. */
  lastChanged?: Task | undefined;
}

export interface PlanSelection extends Pick<Agenda, 'sources'> {
  clock: Clock;
  days: (AgendaDay & { span: Span; work: Span[] })[];
  /** The task that was changed last is in no list, for this reason. */
  leftOut?: Reason | undefined;
  /** Only a week has these. Its overdue tasks are in neither today's column nor today's load. */
  aside?: { overdue: Task[]; anytime: Task[]; anytimeTotal: number };
}

/** Weeks are counted from today, since a day that has passed can no longer be planned. */
export function selectPlan(view: DayView, request: PlanRequest): PlanSelection {
  const { clock } = view;
  const { day = clock.day, isWeek, lastChanged } = request;
  const weeksAhead = Math.floor(daysBetween(clock.day, day) / WEEK_DAYS);
  const first = isWeek ? addDays(clock.day, weeksAhead * WEEK_DAYS) : day;
  const last = isWeek ? addDays(first, WEEK_DAYS - 1) : day;
  const { days, sources } = selectAgenda(view, { first, last });
  const overdue = isWeek ? selectToday(view).filter((task) => isLeftBehind(task, clock)) : [];
  return {
    clock,
    sources,
    days: days.map((each) => ({
      ...(each.day === clock.day ? leaveOut(each, overdue) : each),
      ...findHours(each.day, clock),
    })),
    leftOut: view.pool().omitted.find(({ task }) => task.id === lastChanged?.id)?.reason,
    aside: isWeek ? { overdue, ...selectUndated(view, lastChanged) } : undefined,
  };
}

/** A late task that has been planned for today belongs to today. */
const isLeftBehind = (task: Task, { day, timekeeping }: Clock): boolean =>
  isOverdue(task, day) && !isTakenUp(task, day) && findBlock(task, timekeeping)?.day !== day;

function leaveOut(day: AgendaDay, untimed: Task[]): AgendaDay {
  const ids = new Set(untimed.map(({ id }) => id));
  return {
    ...day,
    tasks: day.tasks.filter(({ id }) => !ids.has(id)),
    plannedMinutes: untimed.reduce((rest, { minutes = 0 }) => rest - minutes, day.plannedMinutes),
  };
}

function findHours(day: Day, clock: Clock): { span: Span; work: Span[] } {
  const span = findDaySpan(day, clock.timekeeping);
  return { span, work: listWorkHours({ day, ...span }, clock) };
}

/** Anytime also holds tasks that are planned for far ahead, which the page shows on their days instead. */
function selectUndated(
  view: DayView,
  lead: Task | undefined,
): { anytime: Task[]; anytimeTotal: number } {
  const today = view.clock.day;
  const items = view
    .anytime()
    .filter(({ facts, hold }) => hold !== 'not-started' && !upcomingDay(facts, today));
  // Only namesakes of the lead are made into tasks, which is dear.
  const leading = items
    .filter(({ facts }) => facts.title === lead?.title)
    .map((item) => view.expand(item).task)
    .filter(({ id }) => id === lead?.id);
  const best = selectFallback(
    view,
    MOST_OF_ANYTIME - leading.length,
    ({ task }) => task.id !== lead?.id && !upcomingDay(task, today),
  );
  return { anytime: [...leading, ...best.map(({ task }) => task)], anytimeTotal: items.length };
}
