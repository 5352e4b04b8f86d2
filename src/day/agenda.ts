// This file selects the events and the tasks of some days, and weighs what is planned against what is free.
import type { Agenda, AgendaDay } from '../core/agenda';
import type { Clock } from '../core/clock';
import { groupBy } from '../core/collections';
import { addDays, daysBetween, isAhead, type Day, type DayRange } from '../core/day';
import { findBlock, findSpan, findTimeDay, type Span } from '../core/hours';
import { toTasks, type Candidate } from '../core/lists';
import { Refusal } from '../core/refusal';
import { isOpen, upcomingDay, type Task } from '../core/task';
import { dayMeant } from '../core/when';
import type { DayLists } from '../sources/contract/source';
import { selectToday } from './briefing';
import { withEvents, type DayContext } from './context';
import type { DayView } from './day-view';
import { gatherEvents } from './events';
import { countFreeMinutes } from './free-time';
import { readAll } from './read';
import { keepDistinct } from './sameness';

export const MOST_AGENDA_DAYS = 366;
/** An agenda needs the days on both sides of it, and those must have years of four digits too. */
const KNOWN_DAYS: DayRange = { first: '1000-01-01', last: '9998-12-31' };

export interface AgendaRequest {
  /** The first day is in the user's words. */
  day?: string | undefined;
  days?: number | undefined;
}

/** Reads the agenda, for which every calendar is fetched afresh. */
export async function readAgenda(
  context: DayContext,
  { day = 'today', days = 1 }: AgendaRequest = {},
): Promise<Agenda> {
  const first = dayMeant(day, context.clock().day);
  if (days > MOST_AGENDA_DAYS)
    throw new Refusal('invalid', `An agenda has at most ${MOST_AGENDA_DAYS} days.`);
  if (first < KNOWN_DAYS.first || daysBetween(first, KNOWN_DAYS.last) < days - 1)
    throw new Refusal('invalid', 'An agenda must lie within the years 1000 to 9998.');
  const view = await readAll(withEvents(context), { isForAgenda: true });
  return selectAgenda(view, { first, last: addDays(first, days - 1) });
}

/** A past day has only its events, since what was left open on it has moved on to Today or Anytime. */
export function selectAgenda(view: DayView, range: DayRange): Agenda {
  const { clock } = view;
  const { days, sources } = gatherEvents(view, range);
  const tasksByDay = listComingTasks(view, range.last).set(clock.day, selectToday(view));
  const listBlocks = (day: Day): Span[] =>
    (tasksByDay.get(day) ?? []).flatMap((task) => findBlock(task, clock.timekeeping) ?? []);
  return {
    days: days.map((each): AgendaDay => {
      const { day, events, busy } = each;
      // A block of the day before may run on into this one.
      const taken = [...busy, ...listBlocks(addDays(day, -1)), ...listBlocks(day)];
      const tasks = (tasksByDay.get(day) ?? []).map((task) => ({
        task,
        ...findMoment(task, day, clock),
      }));
      return {
        day,
        events,
        tasks: toTasks(tasks.toSorted(compareMoments)),
        freeMinutes: countFreeMinutes(each, taken, clock),
        plannedMinutes: tasks.reduce(
          (sum, { task, isBlock }) => sum + (isBlock ? 0 : (task.minutes ?? 0)),
          0,
        ),
      };
    }),
    sources,
  };
}

/** Finds when on this day a task begins or is due. A task with no time on this day gets infinity, so that it sorts last. */
export function findMoment(
  task: Task,
  day: Day,
  { timekeeping }: Clock,
): { at: number; isBlock: boolean } {
  if (!task.time || findTimeDay(task, timekeeping) !== day) return { at: Infinity, isBlock: false };
  return { at: findSpan(day, task.time, undefined, timekeeping).start, isBlock: !task.isTimeDue };
}

/** Two moments may both be at infinity, so they cannot be compared by subtraction. */
export const compareMoments = (a: { at: number }, b: { at: number }): number =>
  Number(a.at > b.at) - Number(a.at < b.at);

/** Lists the tasks that come up on each day after today, as Upcoming would if it looked as far as `last`. */
function listComingTasks(view: DayView, last: Day): Map<Day, Task[]> {
  const { day: today, timekeeping } = view.clock;
  if (last <= today) return new Map();
  const sameness = view.sameness();
  const finished = sameness.group(view.lists().logbook);
  const later = view
    .sourceLists()
    .flatMap((lists) => lists.listLater?.(addDays(last, 1)) ?? listDated(lists, today))
    .filter(({ task }) => !view.findProjectHold(task) && !view.hasFinishedLink(task));
  const inToday = sameness.group(view.pool().today);
  // A task is on the day when it is planned, and not again on its deadline, so its estimate counts once.
  const isOnlyDue = (each: Candidate): boolean =>
    inToday.has(sameness.identify(each)) && !isPlannedLater(each.task, view.clock);
  // The next instance of a repeating task shares its 🆔 with the one that was finished.
  const open = [...view.upcoming(), ...later].filter(
    (each) =>
      isOpen(each.task) &&
      !isOnlyDue(each) &&
      (each.task.recurrence !== undefined || !finished.has(sameness.identify(each))),
  );
  const byDay = groupBy(open, ({ task }) => {
    const day = upcomingDay(task, today) ?? today;
    // A time that is written with its date may be in the night that ends the day before.
    const isAtNight = task.isTimeDated && findTimeDay(task, timekeeping) === addDays(day, -1);
    return isAtNight ? addDays(day, -1) : day;
  });
  return new Map(
    [...byDay]
      .filter(([day]) => day <= last)
      .map(([day, its]) => [
        day,
        keepDistinct(its).map(({ task, allIds }) => view.withOwner(task, allIds)),
      ]),
  );
}

const isPlannedLater = (task: Task, { day, timekeeping }: Clock): boolean =>
  [task.comesUpOn, task.scheduled, findBlock(task, timekeeping)?.day].some((each) =>
    isAhead(each, day),
  );

/** In a source that does not say what comes up later, the tasks' own dates decide. */
function listDated({ today, inbox, anytime = [] }: DayLists, day: Day): Candidate[] {
  const dated = anytime.filter(({ facts }) => upcomingDay(facts, day));
  return [...today, ...inbox]
    .filter(({ task }) => upcomingDay(task, day))
    .concat(dated.map((item) => item.candidate()));
}
