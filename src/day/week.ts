import type { Week } from '../core/answers';
import { addDays } from '../core/day';
import { tasksOf } from '../core/lists';
import { isForgotten } from '../core/task';
import { deferredTasks } from './anytime';
import type { DayView } from './day-view';
import { finishedByDay } from './logbook';

const WEEK_DAYS = 7;

/** The last seven days, and the open tasks that no day brings up by itself. */
export function selectWeek(view: DayView): Week {
  const to = view.clock.day;
  const from = addDays(to, 1 - WEEK_DAYS);
  const done = [...finishedByDay(view, from, to).values()].flat();
  const aged = [
    ...tasksOf(view.pool().today).filter(
      (task) => isForgotten(task, to) && !view.listMarks(task).includes('waiting'),
    ),
    ...view
      .anytime()
      .flatMap((item) => (item.isTooOld && !item.hold ? view.expand(item).task : [])),
  ];
  return {
    from,
    to,
    done: done.filter(({ status }) => status === 'done'),
    waiting: deferredTasks(view, 'waiting'),
    someday: deferredTasks(view, 'someday'),
    aged,
  };
}
