// This file gathers the occurrences of every series into the events of some days.
import type { Problem } from '../../../core/answers';
import { MINUTE_MS, type Timekeeping } from '../../../core/clock';
import { DAY_MS, LAST_DAY, utcDay, type Day, type DayRange } from '../../../core/day';
import { MOST_EVENTS, type CalendarEvent } from '../../../core/events';
import { countMinutes } from '../../../core/hours';
import { Refusal } from '../../../core/refusal';
import type { FoundEvents } from '../../contract/source';
import { Budget } from './budget';
import { isOnDay, type DayBounds } from './day-bounds';
import { PlacedSeries, type Occurrence } from './occurrences';
import {
  describeBrokenLine,
  describeCut,
  describeDoubtfulZone,
  describeGivingUp,
  describeUnknownZone,
} from './problems';
import type { Series } from './series';
import { toTitle } from './title';
import type { WrittenEvent } from './written-event';
import { buildIanaZone } from './zones';

/** One listing may take this many steps, and one series a tenth of them on one day. */
const STEPS_PER_LISTING = 20_000_000;
const STEPS_PER_SERIES = STEPS_PER_LISTING / 10;

const LAST_INSTANT = Date.parse(LAST_DAY) + DAY_MS - 1;

/** This has the problems of each event, which are worded once however often it occurs. */
type Troubles = Map<WrittenEvent, Problem[]>;

export function listEvents(all: Series[], days: DayRange, timekeeping: Timekeeping): FoundEvents {
  const userZone = buildIanaZone(timekeeping.timeZone);
  const dayStart = countMinutes(timekeeping.dayStartsAt || '00:00') * MINUTE_MS;
  const findBounds = (first: number, next: number): DayBounds => ({
    date: { start: first, end: next },
    span: { start: userZone.toInstant(first + dayStart), end: userZone.toInstant(next + dayStart) },
  });
  const [first, next] = [Date.parse(days.first), Date.parse(days.last) + DAY_MS];
  const whole = findBounds(first, next);
  const placed = all
    .filter((series) => mayTouch(series, whole))
    .map((series) => new PlacedSeries(series, userZone));

  const budget = new Budget(STEPS_PER_LISTING);
  const troubles: Troubles = new Map();
  const kept: Occurrence[] = [];
  const cutDays: Day[] = [];
  let held: Occurrence[] = [];
  for (let date = first; date < next; date += DAY_MS) {
    const [day, dayBefore] = [findBounds(date, date + DAY_MS), findBounds(date - DAY_MS, date)];
    const near = placed.filter(({ series }) => mayTouch(series, day));
    const found = takeInTurns(near.map((series) => listSafely(series, day, budget, troubles)));
    // What began on an earlier day was kept or cut there, and what was kept takes room here too.
    held = held.filter((occurrence) => isOnDay(occurrence, day));
    const fresh = found.filter((occurrence) => date === first || !isOnDay(occurrence, dayBefore));
    const added = fresh.slice(0, MOST_EVENTS - held.length);
    held.push(...added);
    kept.push(...added);
    if (found.length > held.length) cutDays.push(utcDay(date));
  }
  kept.sort((a, b) => Number(b.isDate) - Number(a.isDate) || a.start - b.start || a.end - b.end);
  const cut = cutDays.length > 0 ? [describeCut(cutDays)] : [];
  return { events: kept.map(toEvent), problems: [...cut, ...[...troubles.values()].flat()] };
}

const mayTouch = ({ earliest, latest }: Series, { span }: DayBounds): boolean =>
  earliest < span.end && latest > span.start;

/**
 * Takes one occurrence from each series in turn, until there is one more than a day holds. So a rule
 * that repeats every second is what gets cut, and not the day's meetings.
 */
function takeInTurns(lists: Iterator<Occurrence>[]): Occurrence[] {
  const taken: Occurrence[] = [];
  // A list goes back to the end of the queue after its turn.
  const queue = [...lists];
  for (const list of queue) {
    const step = list.next();
    if (step.done) continue;
    if (taken.push(step.value) > MOST_EVENTS) break;
    queue.push(list);
  }
  return taken;
}

/** Lists a series' occurrences on a day, and turns what goes wrong into problems that spare the other series. */
function* listSafely(
  series: PlacedSeries,
  day: DayBounds,
  budget: Budget,
  troubles: Troubles,
): Generator<Occurrence> {
  const { lead } = series;
  try {
    for (const occurrence of series.list(day, new Budget(STEPS_PER_SERIES, budget))) {
      const { event, unknownZone } = occurrence;
      if (unknownZone !== undefined) {
        if (!troubles.get(event)?.length)
          troubles.set(event, [describeUnknownZone(event, unknownZone)]);
        continue;
      }
      if (!troubles.has(event))
        troubles.set(
          event,
          event.brokenLines.map((line) => describeBrokenLine(line, event)),
        );
      yield occurrence;
    }
    if (series.doubtfulZone !== undefined && !troubles.get(lead)?.length)
      troubles.set(lead, [describeDoubtfulZone(lead, series.doubtfulZone)]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    troubles.set(lead, [describeGivingUp(lead, error)]);
  }
}

function toEvent({ event, summary, isDate, start, end }: Occurrence): CalendarEvent {
  const facts = { source: 'calendar', title: toTitle(summary) } as const;
  if (isDate)
    return {
      ...facts,
      allDay: true,
      start: utcDay(start),
      lastDay: utcDay(Math.min(end - 1, LAST_INSTANT)),
    };
  return {
    ...facts,
    start: new Date(start).toISOString(),
    end: new Date(Math.min(end, LAST_INSTANT)).toISOString(),
    ...(event.isTransparent && { transparent: true }),
  };
}
