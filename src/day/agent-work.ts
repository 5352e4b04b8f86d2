// This file makes the review's part for agents: what they have finished, and what is parked.
import { qualifyId } from '../core/address';
import type { AgentOutcome, AgentWork } from '../core/answers';
import { findDayStart } from '../core/clock';
import { groupBy } from '../core/collections';
import { addDays } from '../core/day';
import { summarizeError } from '../core/refusal';
import { isFinished, isOpen, type Task } from '../core/task';
import { makeExclusionTest, type Vault } from '../vault';
import type { DayContext, PlacedEvent } from './context';
import type { DayView } from './day-view';

/** Makes a test of whether an event is about a note that is excluded now. */
export function makeSecrecyTest(vaults: Vault[]): (event: PlacedEvent) => boolean {
  const isExcluded = makeExclusionTest();
  return ({ vault, path }) =>
    path !== undefined &&
    vaults.every(({ root, label }) => label !== vault || isExcluded(root, path));
}

/** Lists the tasks that an agent holds, or that are resting or parked, in whichever list they are. */
export function fleetTasks(view: DayView): Task[] {
  const followed = view.followedOwners();
  const wanted = new Set([...followed.claims.keys(), ...followed.failed.keys()]);
  if (wanted.size === 0) return [];
  const tasks = view.readings
    .flatMap((reading) => reading.tasks().filter((task) => wanted.has(task.id) && isOpen(task)))
    .map((task) => view.withOwner(task))
    .filter(({ claimedBy, parked, restingUntil }) => claimedBy ?? parked ?? restingUntil);
  // A rolled-over task has its claim on each copy, and the latest comes last.
  const byRecord = groupBy(tasks, ({ id, claimId }) => claimId ?? followed.failed.get(id));
  return [...byRecord.values()].flatMap((copies) => copies.slice(-1));
}

/**
 * Returns undefined if agents have left nothing to review. A day's review goes back to the start of
 * yesterday, since a night's work lies on both sides of midnight.
 */
export async function readAgentWork(
  context: DayContext,
  view: DayView,
  { week = false } = {},
): Promise<AgentWork | undefined> {
  const since = addDays(view.clock.day, week ? -6 : -1);
  const parked = fleetTasks(view).filter((task) => task.parked);
  // A store that has just failed is not asked again, which would double the wait.
  const events =
    view.owners.problem ?? (await context.claims.activity.list('finished').catch(summarizeError));
  if (!Array.isArray(events)) {
    const message = `What agents did is unknown. ${events.message}`;
    return { since, finished: [], parked, problem: { ...events, message } };
  }
  const first = findDayStart(since, view.clock.calendar);
  const isSecret = makeSecrecyTest(context.vaults);
  const recent = events.filter((event) => Date.parse(event.at) >= first && !isSecret(event));
  const finished = selectOutcomes(view, recent);
  return finished.length + parked.length > 0 ? { since, finished, parked } : undefined;
}

const listIds = ({ id, vault, lines }: PlacedEvent): string[] =>
  lines?.map((each) => qualifyId(each, vault)) ?? [id];

/** Selects the finishings that are an agent's and that still stand, the latest first. */
function selectOutcomes(view: DayView, events: PlacedEvent[]): AgentOutcome[] {
  // A task that was cancelled has a reason. So has one that a read found ticked while it was held, and
  // that event may come just after the agent's own.
  const inOrder = events
    .filter(({ reason }) => reason === undefined)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const latest = new Set(new Map(inOrder.map((event) => [listIds(event)[0], event])).values());
  const own = inOrder.filter((event) => latest.has(event) && event.owner);
  if (own.length === 0) return [];
  const wanted = new Set(own.flatMap(listIds));
  const tasks = new Map(
    view.readings
      .flatMap((reading) => reading.tasks().filter(({ id }) => wanted.has(id)))
      .map((task) => [task.id, view.withOwner(task)]),
  );
  return own.reverse().flatMap((event) => {
    const { at, id, vault, title, owner = '', note } = event;
    const [before, after] = listIds(event).map((each) => tasks.get(each));
    const task = after && isFinished(after) ? after : before;
    const isTakenBack = task && task.status !== 'done' && !task.finishedElsewhere;
    if (isTakenBack) return [];
    return { at, id: task?.id ?? id, vault, title: task?.title ?? title, owner, note, task };
  });
}
