import type { Week } from '../core/answers';
import { addDays, compareDays } from '../core/day';
import { tasksOf } from '../core/lists';
import { isForgotten } from '../core/task';
import { anytimeOf, deferredTasks } from './anytime';
import { finishedByDay } from './logbook';
import { type ReadResult, inContextOf, markFinder, poolOf } from './read-result';

const WEEK_DAYS = 7;

/** The last seven days, and the open tasks that no day brings up by itself. */
export function weekOf(readResult: ReadResult): Week {
  const to = readResult.clock.day;
  const from = addDays(to, 1 - WEEK_DAYS);
  const done = [...finishedByDay(readResult, from, to)]
    .sort(([a], [b]) => compareDays(b, a))
    .flatMap(([, tasks]) => tasks.filter(({ status }) => status === 'done'));
  const marksOf = markFinder(readResult);
  const inContext = inContextOf(readResult);
  const aged = [
    ...tasksOf(poolOf(readResult).today).filter(
      (task) => isForgotten(task, to) && !marksOf(task).includes('waiting'),
    ),
    ...anytimeOf(readResult).flatMap((item) =>
      item.isTooOld && !item.hold ? inContext(item.candidate()).task : [],
    ),
  ];
  return {
    from,
    to,
    done,
    waiting: deferredTasks(readResult, 'waiting'),
    someday: deferredTasks(readResult, 'someday'),
    aged,
  };
}
