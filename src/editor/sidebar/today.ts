import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { compareDays, type Day } from '../../core/day';
import { isOverdue, isPressing, judgeLateness } from '../../core/lateness';
import { isForgotten, type Task } from '../../core/task';
import { beforeTick, group, type Drop, type Row } from './row';
import { taskGroup, taskTree } from './task-rows';

export const ONTO_TODAY: Drop = { command: 'doToday' };

/** Past this many, overdue tasks that are not pressing would push the day's own off the first screen. */
const MOST_UNFOLDED = 5;

type Part = 'due' | 'pressing' | 'stale' | 'forgotten' | 'rest';

const TODAY = { id: 'today', label: 'Today', isExpanded: true, drop: ONTO_TODAY };
const DUE = { id: 'today/due', label: 'Due today', isExpanded: true };
const OVERDUE = { id: 'today/overdue', label: 'Overdue', isExpanded: true };
const REST = { id: 'today/rest', label: 'Also today', isExpanded: true };
const STALE = {
  id: 'today/stale',
  tooltip: () => ['Due over a week ago, or scheduled for a day that has passed.'],
};
const FORGOTTEN = {
  id: 'today/long overdue',
  label: 'Long overdue',
  tooltip: () => ['Dated over 30 days ago.'],
};

export const todayGroup = (tasks: Task[], clock: Clock): Row[] =>
  group(TODAY, tasks.length, (limit) => todayRows(tasks, clock, limit));

/** Deadlines lead, under headings, since a narrow sidebar cuts off whatever follows a long title. */
function todayRows(tasks: Task[], clock: Clock, limit: number): Row[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const parts = Object.fromEntries(groupBy(tasks, (task) => findPart(task, byId, clock.day)));
  const { due = [], pressing = [], stale = [], forgotten = [], rest = [] } = parts;
  const section = (heading: Row, own: Task[], below: Row[]): Row[] => {
    const overdue = [
      ...own.filter((task) => isOverdue(beforeTick(task), clock.day)),
      ...below.flatMap((row) => row.tasks ?? []),
    ];
    if (overdue.length === 0) return [];
    // The heading has a `drop` of its own, so that a task dragged from it onto Today is not "already there".
    const row = { ...heading, tasks: overdue, menu: ['postponeAll'], drop: ONTO_TODAY };
    return group(row, overdue.length, (its) => [...taskTree(row.id, own, clock, its), ...below]);
  };

  const isFolded = stale.length > MOST_UNFOLDED;
  pressing.sort((a, b) => compareDays(b.due ?? '', a.due ?? ''));
  const leading = isFolded ? pressing : [...pressing, ...stale];
  const label = leading.length > 0 ? 'Also overdue' : 'Overdue';
  const oldest = section(FORGOTTEN, forgotten, []);
  const folded = isFolded ? section({ ...STALE, label }, stale, oldest) : oldest;
  const deadlines = [
    ...taskGroup(DUE, due, clock),
    ...(leading.length > 0 ? section(OVERDUE, leading, folded) : []),
  ];
  // VS Code indents rows so little that, with no heading, the rest would pass for deadlines too.
  const others =
    deadlines.length > 0
      ? group(REST, rest.length, (its) => taskTree('today', rest, clock, its))
      : taskTree('today', rest, clock, limit);
  return [...deadlines, ...others, ...(leading.length > 0 ? [] : folded)];
}

/** Says where in Today a task goes. A sub-task with no date stays with its parent. */
function findPart(shown: Task, byId: Map<string, Task>, today: Day): Part {
  const task = beforeTick(shown);
  const parent = byId.get(task.parentId ?? '');
  if (parent && !(task.due ?? task.scheduled)) {
    const part = findPart(parent, byId, today);
    const mayBeFolded = part === 'stale' || part === 'forgotten';
    return mayBeFolded && task.status === 'in-progress' ? 'rest' : part;
  }
  if (judgeLateness(task, today) === 'due') return 'due';
  if (isPressing(task, today)) return 'pressing';
  if (isForgotten(task, today)) return 'forgotten';
  return isOverdue(task, today) ? 'stale' : 'rest';
}
