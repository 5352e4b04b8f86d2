import { type SourceId, toSourceId } from './address';
import type { Clock } from './clock';
import { groupBy } from './collections';
import { compareDays, type Day, daysBetween, hasCome } from './day';
import type { TimedEvent } from './events';
import type { Block } from './hours';
import type { Candidate, DayTask, Points, SourcePoints } from './lists';
import { type Task, longOverdueSince } from './task';
import { count } from './words';

export interface Suggestion {
  task: Task;
  score: number;
  reasons: Points[];
  verified: boolean;
  /** This is the title of the task that the suggested one is nested in. */
  parent?: string;
  /** The task's estimate does not fit before this event, which is the next that takes time. */
  doesNotFitBefore?: TimedEvent;
}

/** A timing is where the clock stands in a task's block. A block that has passed gives none. */
export interface Timing {
  phase: 'under-way' | 'starts-soon' | 'later-today';
  block: Block;
  /** The block is that of a task above this one. */
  isInherited: boolean;
}

export interface Ranked {
  candidate: DayTask;
  score: number;
  reasons: Points[];
  timing?: Timing;
}

/** This is the code of the reason which says that an estimate does not fit. It moves no score. */
export const MISFIT = 'does-not-fit';

/** These are Obsidian Tasks' own urgency figures, so that both tools put tasks in the same order. */
const PRIORITY_POINTS = { highest: 9, high: 6, medium: 3.9, none: 1.95, low: 0, lowest: -1.8 };
/** A deadline far ahead earns this much. A deadline long past earns no more, or it would lead every day. */
const LEAST_URGENCY = 2.4;

/** A habit sorts as if it had this score: below any real task, and above one that its source holds back. */
const HABIT_PLACE = -2;

/**
 * Sorts tasks best first. Ties go by the order of `sources`, and then by a source's own order.
 * Among carried-over tasks the latest note's lead, since older leftovers have been passed over
 * before.
 */
export function rank(candidates: DayTask[], clock: Clock, sources: SourceId[]): Ranked[] {
  const place = ({ candidate, score }: Ranked): number =>
    candidate.task.habit ? HABIT_PLACE : score;
  const order = ({ candidate: { task } }: Ranked): number =>
    sources.indexOf(toSourceId(task.source, task.vault));
  const day = ({ candidate }: Ranked): Day => candidate.task.carriedFrom ?? clock.day;
  return candidates
    .map((candidate) => {
      const reasons = candidate.task.habit ? [] : listReasons(candidate, clock);
      return { candidate, score: sumPoints(reasons), reasons };
    })
    .sort((a, b) => place(b) - place(a) || order(a) - order(b) || compareDays(day(b), day(a)));
}

/**
 * Takes the best tasks, one from each family of sub-tasks. A first sub-task that scores as well as
 * its parent is taken instead, since it is what can be done. A note's plain captures are one
 * family, since none is a task yet.
 */
export function onePerFamily(ranked: Ranked[], most: number): Ranked[] {
  const parents = new Map(
    ranked.map(({ candidate: { task } }) => [
      task.id,
      task.kind === 'capture' ? `${task.vault ?? ''}/${task.path ?? ''}` : task.parentId,
    ]),
  );
  const children = groupBy(ranked, ({ candidate }) => candidate.task.parentId);
  const chosen = new Map<string, Ranked>();
  for (let each of ranked) {
    if (chosen.size === most) break;
    let root = each.candidate.task.id;
    for (let parent; (parent = parents.get(root));) root = parent;
    if (chosen.has(root)) continue;
    for (
      let child;
      (child = children.get(each.candidate.task.id)?.[0]) && child.score === each.score;
    )
      each = child;
    chosen.set(root, each);
  }
  return [...chosen.values()];
}

/** Takes the best tasks, in their order. A family gets a second place only if no other family wants it. */
export function spreadOverFamilies(ranked: Ranked[], most: number): Ranked[] {
  const chosen = new Set(onePerFamily(ranked, most));
  for (const each of ranked) if (chosen.size < most) chosen.add(each);
  return ranked.filter((each) => chosen.has(each));
}

export const toSuggestion = ({ candidate, score, reasons }: Ranked): Suggestion => ({
  task: candidate.task,
  score,
  reasons,
  verified: !candidate.verification,
  parent: candidate.parent,
});

export const findSourcePoints = (
  { sourcePoints }: Pick<Candidate, 'sourcePoints'>,
  { now }: Clock,
): SourcePoints | undefined => (now < (sourcePoints?.until ?? Infinity) ? sourcePoints : undefined);

/** Gives the reason that moved the score most. Having no priority explains nothing, so it is passed over. */
export function mainReason({ task, reasons }: Suggestion): string {
  const [main] = reasons
    .filter(({ code }) => code !== 'no-priority' && code !== MISFIT)
    .sort((a, b) => Math.abs(b.points) - Math.abs(a.points));
  return main?.why ?? (task.habit ? 'daily habit' : 'in the Inbox');
}

export const explainMisfit = ({ reasons }: Suggestion): string | undefined =>
  reasons.find(({ code }) => code === MISFIT)?.why;

export const sumPoints = (reasons: Points[]): number =>
  round(reasons.reduce((sum, { points }) => sum + points, 0));

interface Weighable extends Pick<Candidate, 'planned' | 'waitingSince' | 'sourcePoints'> {
  task: Pick<Task, 'status' | 'due' | 'scheduled' | 'priority' | 'carriedFrom'>;
}

export function listReasons(candidate: Weighable, clock: Clock): Points[] {
  const { task, planned, waitingSince } = candidate;
  const reasons: Points[] = [];
  const add = (code: string, points: number, why: string): void => {
    reasons.push({ code, points: round(points), why });
  };

  const thatDay = clock.realDay ? 'tomorrow' : 'today';
  const forgottenSince = longOverdueSince(task, clock.day);
  if (forgottenSince)
    add('long-overdue', LEAST_URGENCY, describeDue(daysBetween(forgottenSince, clock.day)));
  else if (task.due) {
    const overdue = daysBetween(task.due, clock.day);
    const why = overdue === 0 ? `due ${thatDay}` : describeDue(overdue);
    add(overdue > 0 ? 'overdue' : 'due', dueUrgency(overdue), why);
  }
  const { priority } = task;
  const priorityPoints = PRIORITY_POINTS[priority ?? 'none'];
  // A priority that nobody has acted on for so long is as stale as the date, and would lead every day too.
  const isLapsed = forgottenSince && !planned && task.status === 'open';
  if (priority && isLapsed && priorityPoints > PRIORITY_POINTS.none)
    add('lapsed-priority', PRIORITY_POINTS.none, `${priority} priority, long ago`);
  else
    add(priority ? 'priority' : 'no-priority', priorityPoints, `${priority ?? 'normal'} priority`);
  if (!forgottenSince && hasCome(task.scheduled, clock.day)) {
    const when = task.scheduled === clock.day ? `for ${thatDay}` : 'earlier';
    add('scheduled', 5, `scheduled ${when}`);
  }
  if (task.status === 'in-progress') add('in-progress', 4, 'in progress');
  if (planned) add('planned', 4, `planned for ${thatDay}`);
  if (task.carriedFrom) add('carried-over', 3, 'carried over');
  const waited = waitingSince ? daysBetween(waitingSince, clock.day) : 0;
  if (waited > 0)
    add('in-inbox', Math.min(2, waited / 10), `in the Inbox for ${count(waited, 'day')}`);
  const own = findSourcePoints(candidate, clock);
  if (own) add(own.code, own.points, own.why);
  return reasons;
}

const dueUrgency = (overdue: number): number =>
  12 * (0.2 + (0.8 * (Math.max(-14, Math.min(7, overdue)) + 14)) / 21);

function describeDue(overdue: number): string {
  return overdue > 0 ? `overdue by ${count(overdue, 'day')}` : `due in ${count(-overdue, 'day')}`;
}

const round = (points: number): number => Math.round(points * 100) / 100;
