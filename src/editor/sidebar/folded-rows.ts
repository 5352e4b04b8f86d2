import type { Clock } from '../../core/clock';
import { isAhead } from '../../core/day';
import { REASONS } from '../../core/lists';
import type { Task } from '../../core/task';
import { joinParts, plainTitle, shorten } from '../../core/words';
import type { FoldedList } from '../engine/protocol';
import { moreRow, type Row, warn } from './row';
import { describeWithTime, listNotes, taskTree } from './task-rows';

export function foldedRow(list: FoldedList, clock: Clock, isExpanded = false): Row {
  const { key, vault, label, size, shown, opens, status, beforeLimit = size } = list;
  const amount = beforeLimit > size ? `${size} of ${beforeLimit}` : String(size);
  return {
    id: key,
    vault,
    label: shorten(plainTitle(label), 300),
    description: joinParts([amount, status]),
    tooltip: () => [label, opens?.path],
    fold: { key, isUnfolded: shown !== undefined },
    children: (limit) => rowsIn(list, clock, limit, isExpanded),
    isExpanded,
  };
}

/** With `opensLone`, an inner list that has no sibling is open too. */
export function rowsIn(list: FoldedList, clock: Clock, limit: number, opensLone = false): Row[] {
  const { key, shown } = list;
  if (!shown) return [];
  return [
    ...shown.lists.map((each) => foldedRow(each, clock, opensLone && shown.of === 1)),
    ...taskTree(key, shown.tasks, clock, limit, (task) => describeIn(list, task, clock)),
    ...moreRow(`${key}/rest`, limit, shown.of),
  ];
}

/** A row does not repeat its heading. A task of Anytime that cannot be taken up yet is marked, and says why. */
function describeIn({ label, status, shown }: FoldedList, task: Task, clock: Clock): Partial<Row> {
  const hold = shown?.holds?.[task.id];
  // The notes name a later day of the task's own, which says more than the reason does.
  const isDated =
    hold === 'not-started' && [task.start, task.scheduled].some((day) => isAhead(day, clock.day));
  return {
    ...((hold ?? status) && { icon: 'debug-pause' }),
    ...describeWithTime(task, clock.day, clock, [
      status && `project ${status}`,
      hold && !isDated && REASONS[hold],
      ...listNotes(task, clock).filter((note) => note !== label),
    ]),
  };
}

/** Makes the row of a query, whose results end with when they were read. A wrong query says why. */
export function viewRow(list: FoldedList, clock: Clock, whenRead: string): Row {
  const { key, vault, error, opens } = list;
  const row = foldedRow(list, clock);
  if (error) return { id: key, vault, label: row.label, description: error, ...warn(error), opens };
  const edit = {
    id: `${key}/edit`,
    label: 'Edit query',
    description: whenRead,
    icon: 'edit',
    opens,
  };
  return { ...row, children: (limit) => [...rowsIn(list, clock, limit), edit] };
}
