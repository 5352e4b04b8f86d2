import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { compareDays, type Day } from '../../core/day';
import { isOverdue, isPressing, judgeLateness } from '../../core/lateness';
import { isForgotten, type Task } from '../../core/task';
import { beforeTick, group, type Drop, type Row } from './row';
import { taskTree } from './task-rows';

export const ONTO_TODAY: Drop = { command: 'doToday' };

/** Past this many, overdue tasks that are not pressing would push the day's own off the first screen. */
const MOST_UNFOLDED = 5;

type Part = 'due' | 'pressing' | 'stale' | 'forgotten' | 'rest';

export const todayGroup = (tasks: Task[], clock: Clock): Row[] =>
  group('today', 'Today', tasks.length, (limit) => todayRows(tasks, clock, limit), {
    isExpanded: true,
    drop: ONTO_TODAY,
  });

/** Deadlines lead, under headings, since a narrow sidebar cuts off whatever follows a long title. */
function todayRows(tasks: Task[], clock: Clock, limit: number): Row[] {
  const parts = groupBy(tasks, partFinder(tasks, clock.day));
  const list = (part: Part): Task[] => parts.get(part) ?? [];
  const section = (
    id: string,
    label: string,
    own: Task[],
    below: Row[],
    rest: Partial<Row>,
  ): Row[] => {
    const overdue = [
      ...own.filter((task) => isOverdue(beforeTick(task), clock.day)),
      ...below.flatMap((row) => row.tasks ?? []),
    ];
    const rows = (its: number): Row[] => [...taskTree(id, own, clock, its), ...below];
    // The heading has a `drop` of its own, so that a task dragged from it onto Today is not "already there".
    return group(id, label, overdue.length, rows, {
      tasks: overdue,
      menu: ['postponeAll'],
      drop: ONTO_TODAY,
      ...rest,
    });
  };

  const [due, stale] = [list('due'), list('stale')];
  const isFolded = stale.length > MOST_UNFOLDED;
  const leading = [
    ...list('pressing').sort((a, b) => compareDays(b.due ?? '', a.due ?? '')),
    ...(isFolded ? [] : stale),
  ];
  const forgotten = section('today/long overdue', 'Long overdue', list('forgotten'), [], {
    tooltip: () => ['Dated over 30 days ago.'],
  });
  const folded = isFolded
    ? section('today/stale', leading.length > 0 ? 'Also overdue' : 'Overdue', stale, forgotten, {
        tooltip: () => ['Due over a week ago, or scheduled for a day that has passed.'],
      })
    : forgotten;
  const dueRows = (its: number): Row[] => taskTree('today/due', due, clock, its);
  const restRows = (its: number): Row[] => taskTree('today', list('rest'), clock, its);
  const deadlines = [
    ...group('today/due', 'Due today', due.length, dueRows, { isExpanded: true }),
    ...(leading.length > 0
      ? section('today/overdue', 'Overdue', leading, folded, { isExpanded: true })
      : []),
  ];
  // VS Code indents rows so little that, with no heading, the rest would pass for deadlines too.
  const rest =
    deadlines.length > 0
      ? group('today/rest', 'Also today', list('rest').length, restRows, { isExpanded: true })
      : restRows(limit);
  return [...deadlines, ...rest, ...(leading.length > 0 ? [] : folded)];
}

/** Builds the function that says where in Today a task goes. A sub-task with no date stays with its parent. */
function partFinder(tasks: Task[], today: Day): (task: Task) => Part {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const findPart = (shown: Task): Part => {
    const task = beforeTick(shown);
    const parent = byId.get(task.parentId ?? '');
    if (parent && !(task.due ?? task.scheduled)) {
      const part = findPart(parent);
      const mayBeFolded = part === 'stale' || part === 'forgotten';
      return mayBeFolded && task.status === 'in-progress' ? 'rest' : part;
    }
    if (judgeLateness(task, today) === 'due') return 'due';
    if (isPressing(task, today)) return 'pressing';
    if (isForgotten(task, today)) return 'forgotten';
    return isOverdue(task, today) ? 'stale' : 'rest';
  };
  return findPart;
}
