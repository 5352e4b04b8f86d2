// A filter chooses among every item that is still to be done, whichever list it is in.
import { isAhead } from '../core/day';
import type { AnytimeItem, DayTask, Omission } from '../core/lists';
import { isOpen } from '../core/task';
import type { DayView } from './day-view';
import { listIds } from './sameness';

/** Such a line is left out only because another line or app stands for its item. */
const isRepeated = ({ reason }: Omission): boolean =>
  reason === 'superseded' || reason === 'logbook';

/** Gives what is left out of the pool, with its reason as its hold. */
export const listLeftOut = (view: DayView): DayTask[] =>
  view.pool().omitted.map((omission) => {
    const { task, reason } = omission;
    return { task: isRepeated(omission) ? task : view.withOwner(task), hold: reason };
  });

/** Gives the tasks of Upcoming, each with its hold if it cannot be started yet. */
const listUpcoming = (view: DayView): DayTask[] =>
  view.upcoming().map((candidate) => {
    const isEarly = isAhead(candidate.task.scheduled, view.clock.day);
    const hold = candidate.hold ?? (isEarly ? 'not-started' : undefined);
    return addItemOwner(view, { ...candidate, hold });
  });

/** Lists each open item once, with its owner and its hold. `anytime` narrows that list, whose tasks are dear to make. */
export function listOpenItems(view: DayView, anytime: AnytimeItem[] = view.anytime()): DayTask[] {
  const { today, inbox, omitted } = view.pool();
  const repeated = new Set(omitted.filter(isRepeated).map(({ task }) => task.id));
  const markers = view
    .sourceLists()
    .flatMap((lists) => lists.markers?.() ?? [])
    .map((task): DayTask => ({ task: view.withOwner(task), hold: 'marker' }));
  const others = [...listLeftOut(view), ...listUpcoming(view), ...markers];
  const seen = new Set<string>();
  // A task can be in Today and in Upcoming at once. The first list that has it decides.
  return [
    ...today,
    ...inbox,
    ...anytime.map((item) => addItemOwner(view, view.expand(item))),
    ...others.filter(({ task }) => !repeated.has(task.id)),
  ].filter((each) => {
    const key = isOpen(each.task) ? view.sameness().identify(each) : each.task.id;
    return !seen.has(key) && seen.add(key);
  });
}

/** An item may be held under the id of any of its lines, or of the to-do or issue that they link to. */
function addItemOwner(view: DayView, item: DayTask): DayTask {
  if (!item.aliases?.length) return view.addOwner(item);
  const allIds = [...listIds([item]), ...view.listTwins(item).map(({ id }) => id)];
  return view.addOwner({ ...item, allIds });
}

/** Lists the tasks of Upcoming that are not also in the pool, or left out of it. */
export function listOnlyUpcoming(view: DayView): DayTask[] {
  const { today, inbox, omitted } = view.pool();
  const sameness = view.sameness();
  const lines = [...today, ...inbox, ...omitted.filter((each) => !isRepeated(each))];
  const seen = new Set(lines.map((each) => sameness.identify(each)));
  return listUpcoming(view).filter((each) => {
    const key = sameness.identify(each);
    return !seen.has(key) && seen.add(key);
  });
}
