import { InvalidArgumentError } from 'commander';
import type { Agenda, AgendaDay } from '../core/agenda';
import { isWhole } from '../core/answers';
import { formatTime, type Clock } from '../core/clock';
import { daysBetween } from '../core/day';
import { WHEN_EXAMPLES } from '../core/when';
import {
  dayInFull,
  dayInWords,
  eventHoursInWords,
  joinParts,
  minutesInWords,
  timeInWords,
} from '../core/words';
import { compareMoments, findMoment, MOST_AGENDA_DAYS, readAgenda } from '../day/agenda';
import { printId } from '../sources';
import type { AppCommand } from './answer';
import { parseLimit } from './options';
import { BOXES, freshness, listTimedRemarks } from './print';
import { joinEventRemarks } from './print-events';
import { printEventTitle, printTitle, styled, widest } from './style';

export function addAgendaCommand(program: AppCommand): void {
  program
    .command('agenda')
    .description("a day's events and tasks, and what is planned against what is free")
    .option('--day <when>', `the first day: ${WHEN_EXAMPLES} (default: today)`)
    .option('--days <n>', `how many, up to ${MOST_AGENDA_DAYS}`, parseDays, 1)
    .answers(readAgenda, printAgenda);
}

function parseDays(text: string): number {
  const days = parseLimit(text);
  if (days <= MOST_AGENDA_DAYS) return days;
  throw new InvalidArgumentError(`An agenda has at most ${MOST_AGENDA_DAYS} days.`);
}

interface AgendaLine {
  /** The line is sorted by this instant. All-day events come before all, and tasks with no time after all. */
  at: number;
  hours: string;
  text: string;
}

function printAgenda({ days, sources }: Agenda, clock: Clock): string[] {
  const linesByDay = days.map((day) => listLines(day, clock));
  const width = widest(linesByDay.flat().map(({ hours }) => hours));
  const isSure = isWhole(sources);
  const where = isSure ? '' : ' in what could be read';
  const printed = days.flatMap((day, index) => {
    const lines = (linesByDay[index] ?? []).map(({ hours, text }) =>
      `  ${width > 0 ? `${hours.padEnd(width)}  ` : ''}${text}`.trimEnd(),
    );
    const nothing = `${day.day < clock.day ? 'No events' : 'Nothing is planned'}${where}.`;
    return [
      '',
      printHeading(day, clock, isSure),
      ...(lines[0] ? lines : [`  ${styled('dim', nothing)}`]),
    ];
  });
  return [...printed.slice(1), ...freshness(sources, clock)];
}

/** Free time is not stated as a fact while a source may be hiding an event. */
function printHeading(
  { day, freeMinutes, plannedMinutes }: AgendaDay,
  clock: Clock,
  isSure: boolean,
): string {
  const free =
    freeMinutes > 0 ? `${isSure ? '' : 'perhaps '}${minutesInWords(freeMinutes)}` : 'no time';
  const isOverfull = plannedMinutes > freeMinutes;
  const facts = joinParts([
    Math.abs(daysBetween(clock.day, day)) <= 1 && dayInWords(day, clock.day),
    plannedMinutes > 0 && `${minutesInWords(plannedMinutes)} planned`,
    day >= clock.day && `${free} free`,
  ]);
  return `${styled('bold', dayInFull(day))}  ${styled(isOverfull ? 'yellow' : 'dim', facts)}`.trimEnd();
}

/** Weaves a day's events and tasks into one timeline, with a line for now while there are hours on it. */
function listLines({ day, events, tasks }: AgendaDay, clock: Clock): AgendaLine[] {
  const lines = [
    ...events.map((event) => ({
      at: event.allDay ? -Infinity : Date.parse(event.start),
      hours: eventHoursInWords(event, day, clock.timekeeping),
      text: `•   ${printEventTitle(event)}  ${styled('dim', joinEventRemarks(event))}`,
    })),
    ...tasks.map((task) => {
      const { at } = findMoment(task, day, clock);
      const isTimed = at < Infinity;
      // The heading has named the day, so the remarks do not say that the task is in its note.
      const remarks = listTimedRemarks(
        { ...task, noteDay: task.noteDay === day ? clock.day : task.noteDay },
        clock,
      );
      const id = printId(task.id);
      const facts = [
        task.vault,
        !isTimed && timeInWords(task),
        ...remarks.filter((each) => each !== task.id),
        id,
      ];
      return {
        at,
        hours: (isTimed && timeInWords(task)) || '',
        text: `${BOXES[task.status]} ${printTitle(task.title)}  ${styled('dim', joinParts(facts))}`,
      };
    }),
  ];
  if (day === clock.day && lines.some(({ at }) => Number.isFinite(at)))
    lines.push({
      at: clock.now,
      hours: formatTime(clock.now, clock.timekeeping),
      text: styled('green', '─── now'),
    });
  return lines.sort(compareMoments);
}
