// This file says how the hour bears on a ranking: which blocks lead it, and which wait.
import { formatTime, MINUTE_MS, type Clock } from './clock';
import { findRecentSpan, hasBlock } from './hours';
import type { Candidate, Points } from './lists';
import { sumPoints, type Ranked, type Suggestion, type Timing } from './rank';
import type { Task } from './task';

/** A block leads from this long before it starts. */
const LEAD_MS = 15 * MINUTE_MS;

/** The tier alone decides the order. The points outweigh all others, so that the scores agree with that order. */
const PHASES = {
  'under-way': { tier: -2, points: 60 },
  'starts-soon': { tier: -1, points: 50 },
  'later-today': { tier: 1, points: -50 },
};

/** Finds the task that another is nested in. */
type FindParent = (task: Task) => Task | undefined;

export const isTimingReason = ({ code }: Points): boolean => Object.hasOwn(PHASES, code);

export const isLaterToday = ({ reasons }: { reasons: Points[] }): boolean =>
  reasons.some(({ code }) => code === 'later-today');

/** Puts the suggestions and the fallback in the order in which they are shown: blocks that are later today come last. */
export const orderSuggestions = (top: Suggestion[], fallback: Suggestion[]): Suggestion[] => [
  ...top.filter((each) => !isLaterToday(each)),
  ...fallback,
  ...top.filter(isLaterToday),
];

/**
 * Moves the blocks that are under way or about to start to the top of a ranking, and those that are
 * later today to its end. Among them, the one whose end or start is nearest comes first.
 * `dayTasks` has the tasks that the ranked ones may be nested in.
 */
export function applyTiming(ranked: Ranked[], clock: Clock, dayTasks: Candidate[]): Ranked[] {
  // A look ahead is about the whole of tomorrow, and not about any hour of it.
  if (clock.realDay || !dayTasks.some(({ task }) => task.time)) return ranked;
  const byId = new Map(dayTasks.map(({ task }) => [task.id, task]));
  const findParent: FindParent = ({ parentId = '' }) => byId.get(parentId);
  const timed = ranked.map((each): Ranked => {
    const timing = findTiming(each.candidate.task, clock, findParent);
    if (!timing) return each;
    const reasons = [explainTiming(timing, clock), ...each.reasons];
    return { ...each, timing, reasons, score: sumPoints(reasons) };
  });
  const getTier = ({ timing }: Ranked): number => (timing ? PHASES[timing.phase].tier : 0);
  const getEdge = ({ timing }: Ranked): number =>
    timing?.block[timing.phase === 'under-way' ? 'end' : 'start'] ?? 0;
  return timed.sort((a, b) => getTier(a) - getTier(b) || getEdge(a) - getEdge(b));
}

/** Lists the instants at which a task's block starts or stops leading, or its reason changes. */
export function listTimingChanges(task: Task, clock: Clock): number[] {
  const block = hasBlock(task) && findRecentSpan(task, clock);
  return block ? [block.start - LEAD_MS, block.start, block.end] : [];
}

function findTiming(task: Task, clock: Clock, findParent: FindParent): Timing | undefined {
  const { now, day } = clock;
  const timed = findTimedTask(task, findParent);
  const block = timed && findRecentSpan(timed, clock);
  if (!block || now >= block.end) return undefined;
  const isInherited = timed !== task;
  if (now >= block.start) return { phase: 'under-way', block, isInherited };
  if (block.day !== day) return undefined;
  if (now >= block.start - LEAD_MS) return { phase: 'starts-soon', block, isInherited };
  // A task that was started early is plainly one that can be done now.
  return task.status === 'in-progress' ? undefined : { phase: 'later-today', block, isInherited };
}

/** A sub-task with no hour of its own is done in the block of the nearest task above it that has one. */
function findTimedTask(task: Task, findParent: FindParent): Task | undefined {
  // Task files name their parents, and so can lead in a circle.
  const passed = new Set<string>();
  let each: Task | undefined = task;
  while (each && !hasBlock(each)) {
    if (passed.has(each.id)) return undefined;
    passed.add(each.id);
    each = findParent(each);
  }
  return each;
}

/** The words name an hour, and count no minutes, so that they stay true for as long as the phase lasts. */
function explainTiming({ phase, block, isInherited }: Timing, { timekeeping }: Clock): Points {
  const why = {
    'under-way': () => `under way until ${formatTime(block.end, timekeeping)}`,
    'starts-soon': () => `about to start, at ${formatTime(block.start, timekeeping)}`,
    'later-today': () => `later today, at ${formatTime(block.start, timekeeping)}`,
  }[phase]();
  return {
    code: phase,
    points: PHASES[phase].points,
    why: isInherited ? `part of a task that is ${why}` : why,
  };
}
