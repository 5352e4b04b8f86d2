import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { addDays, compareDays, weekdayName, type Day } from '../../core/day';
import { UPCOMING_DAYS } from '../../core/lists';
import { upcomingDay, type Task } from '../../core/task';
import { capitalized, count, dateInWords, dayInWords, joinParts } from '../../core/words';
import { describeHome } from '../../sources/words';
import { group, type Row } from './row';
import { describeWithTime, taskTree } from './task-rows';

/** Lists each of the next seven days, even an empty one, and then the later days that have a task. */
export function upcomingGroup(tasks: Task[], clock: Clock): Row {
  const today = clock.day;
  const rows = (): Row[] => {
    const byDay = groupBy(tasks, (task) => upcomingDay(task, today) ?? today);
    const week = Array.from({ length: UPCOMING_DAYS }, (_, index) => addDays(today, index + 1));
    return [...new Set([...week, ...byDay.keys()])]
      .sort(compareDays)
      .flatMap((day) => dayRow(day, week.includes(day), byDay.get(day) ?? [], clock));
  };
  return {
    id: 'upcoming',
    label: 'Upcoming',
    description: tasks.length > 0 ? String(tasks.length) : undefined,
    children: rows,
    drop: { command: 'postpone' },
  };
}

function dayRow(day: Day, isThisWeek: boolean, tasks: Task[], clock: Clock): Row[] {
  const today = clock.day;
  const id = `upcoming/${day}`;
  const label = day === addDays(today, UPCOMING_DAYS) ? weekdayName(day) : dayInWords(day, today);
  const describe = (task: Task): Partial<Row> =>
    describeWithTime(task, day, clock, [
      task.due && (task.due === day ? 'due' : `due ${dayInWords(task.due, today)}`),
      !task.noteDay && describeHome(task, today),
    ]);
  const heading = {
    id,
    label: capitalized(label),
    // A bare count beside a date would pass for a part of it.
    description: joinParts([
      isThisWeek && dateInWords(day),
      tasks.length > 0 && count(tasks.length, 'task'),
    ]),
    isExpanded: true,
    drop: { command: 'postpone', values: { when: day } },
  };
  return group(heading, tasks.length, (limit) => taskTree(id, tasks, clock, limit, describe));
}
