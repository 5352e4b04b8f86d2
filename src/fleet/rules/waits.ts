// This file works out when a task that was passed over may come free with nobody's help.
import type { DayTask } from '../../core/lists';
import { once } from '../../core/once';
import { listOpenItems } from '../../day/open-items';
import type { Reading } from '../../sources/contract/source';
import { listObstacles, type Scene } from './obstacles';

/** A claim can end at any moment, so an agent that waits for one asks again this often. */
const HELD_SECONDS = 5;
/** An agent is told to wait this long for a source that is down. */
const SOURCE_DOWN_SECONDS = 15;

/** A task waits for this many seconds of its own, and for all of its blockers. */
interface Wait {
  seconds: number;
  blockers: DayTask[];
}

const FOR_EVER: Wait = { seconds: Infinity, blockers: [] };

/** Gives the whole seconds after which an agent that got nothing should ask again, or undefined if there is no work. */
export function findRetryAfter(forTasks: number, scene: Scene): number | undefined {
  const isDown = ({ status: { state }, mayRecover = false }: Reading): boolean =>
    state === 'failed' || (scene.mustVerify && (state === 'cached' || mayRecover));
  const forSources = scene.view.readings.some(isDown) ? SOURCE_DOWN_SECONDS : Infinity;
  const wait = Math.min(forSources, forTasks);
  return wait === Infinity ? undefined : Math.max(1, Math.ceil(wait));
}

/**
 * Gives the seconds until the first of these tasks may be free, or `Infinity` if each needs a
 * person. A held task is somebody's work already, and so counts only for those that wait for it.
 */
export function measureWait(passedOver: DayTask[], scene: Scene): number {
  const { view } = scene;
  const sameness = view.sameness();
  const items = once(
    () => new Map(listOpenItems(view).map((item) => [sameness.identify(item), item])),
  );
  const findWait = (candidate: DayTask): Wait => {
    const { task } = candidate;
    if (task.claimedBy !== undefined) return { seconds: HELD_SECONDS, blockers: [] };
    const ends = new Set(listObstacles(candidate, scene).map(({ endsWith }) => endsWith));
    // A blocker with no obstacle is free, and was not taken, so it is outside what this agent asks for.
    if (ends.size === 0 || ends.has(undefined)) return FOR_EVER;
    const awaited = (ends.has('blockers') && view.findVault(task)?.ties.listBlockers(task)) || [];
    const blockers = awaited.flatMap((each) => items().get(sameness.identify(each)) ?? []);
    if (ends.has('blockers') && blockers.length < Math.max(1, awaited.length)) return FOR_EVER;
    const rest = ends.has('rest') ? (Date.parse(task.restingUntil ?? '') - Date.now()) / 1000 : 0;
    return { seconds: Math.max(rest, ends.has('claim') ? HELD_SECONDS : 0), blockers };
  };

  const known = new Map<string, number>();
  const unheld = passedOver.filter(({ task }) => task.claimedBy === undefined);
  return unheld.reduce((least, each) => Math.min(least, sumUp(each, findWait, known)), Infinity);
}

/**
 * Gives the longest wait among a task and all that it waits for. This keeps a stack of its own, since
 * a chain can be as long as a vault. A task counts as endless until it is summed up, which settles a circle.
 */
function sumUp(
  root: DayTask,
  findWait: (candidate: DayTask) => Wait,
  known: Map<string, number>,
): number {
  const read = ({ task }: DayTask): number => known.get(task.id) ?? Infinity;
  const stack: { candidate: DayTask; wait?: Wait }[] = [{ candidate: root }];
  for (let step; (step = stack.pop());) {
    const { candidate, wait } = step;
    const { id } = candidate.task;
    if (wait)
      known.set(
        id,
        wait.blockers.reduce((most, each) => Math.max(most, read(each)), wait.seconds),
      );
    else if (!known.has(id)) {
      known.set(id, Infinity);
      const own = findWait(candidate);
      stack.push({ candidate, wait: own });
      for (const blocker of own.blockers) stack.push({ candidate: blocker });
    }
  }
  return read(root);
}
