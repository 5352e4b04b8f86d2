// This file makes the review's part for agents: what they have finished, and what is stuck.
import { qualifyId } from '../core/address';
import type { AgentOutcome, AgentWork } from '../core/review';
import { findDayStart } from '../core/clock';
import { addDays, weekdayName, type Day } from '../core/day';
import { summarizeError } from '../core/refusal';
import { isFinished } from '../core/task';
import { makeExclusionTest, type Vault } from '../vault';
import type { DayContext, PlacedEvent } from './context';
import type { DayView } from './day-view';
import { listBlockedBehind, listTriedTasks } from './fleet-tasks';

/** Makes a test of whether an event is about a note that is excluded now. */
export function makeExcludedEventTest(vaults: Vault[]): (event: PlacedEvent) => boolean {
  const isExcluded = makeExclusionTest();
  return ({ vault, path }) =>
    path !== undefined &&
    vaults.every(({ root, label }) => label !== vault || isExcluded(root, path));
}

/** A night's work lies on both sides of midnight, and that of Friday night is first read on Monday. */
function findFirstDay(today: Day): Day {
  const name = weekdayName(today);
  return addDays(today, name === 'Monday' ? -3 : name === 'Sunday' ? -2 : -1);
}

/** Returns undefined if agents have left nothing to review. */
export async function readAgentWork(
  context: DayContext,
  view: DayView,
  { week = false } = {},
): Promise<AgentWork | undefined> {
  const { day, timekeeping } = view.clock;
  const weekStart = addDays(day, -6);
  const since = week ? weekStart : findFirstDay(day);
  const isSince = (first: Day): ((each: { at: string }) => boolean) => {
    const start = findDayStart(first, timekeeping);
    return ({ at }) => Date.parse(at) >= start;
  };
  const isRecent = isSince(since);
  const tried = listTriedTasks(view);
  const stuck = {
    parked: tried.filter((task) => task.parked),
    failed: tried.filter(
      (task) => !task.parked && !task.claimedBy && task.failures?.some(isRecent),
    ),
    blocked: listBlockedBehind(view),
  };
  // A store that has just failed is not asked again, which would double the wait.
  const events =
    view.owners.problem ??
    (await context.claims.activity.list({ onlyOutcomes: true }).catch(summarizeError));
  if (!Array.isArray(events)) {
    const message = `What agents did is unknown. ${events.message}`;
    return { since, finished: [], ...stuck, problem: { ...events, message } };
  }
  const isExcludedEvent = makeExcludedEventTest(context.vaults);
  const outcomes = selectOutcomes(
    view,
    events.filter((event) => !isExcludedEvent(event)),
  );
  const finished = outcomes.filter(isRecent);
  const inWeek = outcomes.filter(isSince(weekStart)).length;
  if (inWeek + Object.values(stuck).flat().length === 0) return undefined;
  return { since, finished, earlier: inWeek - finished.length || undefined, ...stuck };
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
  return own.reverse().flatMap((event): AgentOutcome | [] => {
    const { at, id, vault, title, owner = '', note, isWorked } = event;
    const [before, after] = listIds(event).map((each) => tasks.get(each));
    const task = after && isFinished(after) ? after : before;
    const { finishedElsewhere } = task ?? {};
    const isTakenBack = task && task.status !== 'done' && !finishedElsewhere;
    if (isTakenBack && !isWorked) return [];
    const stillOpen = (isWorked && task && !isFinished(task)) || undefined;
    const named = { id: task?.id ?? id, vault, title: task?.title ?? title };
    return { at, ...named, owner, note, finishedElsewhere, stillOpen, task };
  });
}
