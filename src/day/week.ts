import type { Week } from '../core/answers';
import { addDays } from '../core/day';
import { toTasks } from '../core/lists';
import { isForgotten } from '../core/task';
import { listDeferred } from './anytime';
import type { DayView } from './day-view';
import { listFinishedByDay } from './logbook';

const WEEK_DAYS = 7;

/** Selects what the last seven days finished, and the open tasks that no day brings up by itself. */
export function selectWeek(view: DayView): Week {
  const to = view.clock.day;
  const from = addDays(to, 1 - WEEK_DAYS);
  const done = [...listFinishedByDay(view, from, to).values()].flat();
  const aged = [
    ...toTasks(view.pool().today).filter(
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
    waiting: listDeferred(view, 'waiting'),
    someday: listDeferred(view, 'someday'),
    aged,
  };
}
