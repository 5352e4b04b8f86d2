// This file puts the table of obstacles to the matches of a claim, and to a task that is held.
import { getOrMake } from '../core/collections';
import { countReasons, type DayTask } from '../core/lists';
import { once } from '../core/once';
import type { Ranked } from '../core/rank';
import type { Task } from '../core/task';
import type { DayView } from '../day/day-view';
import { listLeftOut, listOnlyUpcoming, listOpenItems } from '../day/open-items';
import type { PassedOver } from '../day/select';
import { parseFilter, type Filter } from '../query';
import type { Reading } from '../sources/contract/source';
import { ClaimFilters } from './claim-filters';
import type { FleetContext } from './context';
import { HeldFamilies, Lineage } from './families';
import { findObstacle, foldName, listAssignees, listObstacles, type Scene } from './obstacles';
import { measureWait } from './waits';

/** An agent is told to wait this long for a source that is down. */
const SOURCE_DOWN_SECONDS = 15;

/** These hints say how to reach the tasks that were passed over for a reason. */
const HINTS: [reasons: string[], hint: string][] = [
  [
    ['anytime', 'upcoming'],
    'A claim takes from Upcoming and Anytime only with a filter, such as --where is:open ("where" over MCP).',
  ],
  [
    ['checklist'],
    'In this folder only TODO.md and task files are handed out. To reach another note, add path:NAME to the filter.',
  ],
];

export const findHint = (omitted: Record<string, number>): string | undefined =>
  HINTS.find(([reasons]) => reasons.some((reason) => omitted[reason]))?.[1];

export type Asker = Pick<Scene, 'owner' | 'except'>;

export interface ClaimChoices {
  /** The free tasks are ranked, with the best first. */
  free: Ranked[];
  passedOver: PassedOver[];
  /** Gives the seconds after which more tasks may be free. */
  findRetryAfter: () => number | undefined;
}

/** A survey is what one day view holds for every agent that has the same filter. */
interface Survey extends Pick<Scene, 'lineage' | 'families'> {
  matches: DayTask[];
  assignees: Set<string>;
  choicesByAsker: Map<string, ClaimChoices>;
}

/** Holds the rules for one request to claim, and refuses a wrong filter or having no readable vault rule. */
export class ClaimRules {
  readonly filters: ClaimFilters;
  /** The agent's own filter widens the choice to Upcoming and Anytime. */
  private readonly where: Filter | undefined;
  private readonly mustVerify: boolean;
  private readonly surveys = new WeakMap<DayView, Survey>();

  constructor(context: FleetContext, where: string | undefined) {
    const { day } = context.clock();
    this.where = where === undefined ? undefined : parseFilter(where, day);
    this.filters = new ClaimFilters(context, day);
    this.filters.check();
    this.mustVerify = context.connections.verify;
  }

  /** A choice that any filter narrows is not filled up from Anytime. */
  get isNarrowed(): boolean {
    return this.where !== undefined || !this.filters.isEmpty;
  }

  /** Sorts the matches in a day view into those that are free for this agent and those that are passed over. */
  sort(view: DayView, { owner, except }: Asker): ClaimChoices {
    const { matches, assignees, choicesByAsker, lineage, families } = this.survey(view);
    // Agents to whom nothing is assigned all have the same choices, so a batch works them out once.
    const key = JSON.stringify([assignees.has(foldName(owner)) && owner, ...(except ?? [])]);
    return getOrMake(choicesByAsker, key, () => {
      const { filters, mustVerify, where } = this;
      const { namesPath } = where ?? {};
      const scene = { view, lineage, families, filters, owner, except, namesPath, mustVerify };
      const free: DayTask[] = [];
      const passed: (PassedOver & { candidate: DayTask })[] = [];
      for (const candidate of matches) {
        const { reason } = findObstacle(candidate, scene) ?? {};
        if (reason) passed.push({ candidate, task: candidate.task, reason });
        else free.push(candidate);
      }
      return {
        free: view.rank(free),
        passedOver: passed.map(({ task, reason }) => ({ task, reason })),
        findRetryAfter: once(() =>
          findRetryAfter(
            passed.map(({ candidate }) => candidate),
            scene,
          ),
        ),
      };
    });
  }

  /** Counts what was passed over. A claim with no filter passes over all of Upcoming and Anytime, whose tasks it does not even make. */
  count(view: DayView, passedOver: PassedOver[]): Record<string, number> {
    const counts = countReasons(passedOver);
    if (this.where) return counts;
    const beyond = { upcoming: listOnlyUpcoming(view).length, anytime: view.counts().anytime };
    return {
      ...counts,
      ...Object.fromEntries(Object.entries(beyond).filter(([, amount]) => amount > 0)),
    };
  }

  /** Makes an empty set of held tasks, for those that a batch is about to take. */
  startFamilies(view: DayView): HeldFamilies {
    return new HeldFamilies(this.survey(view).lineage);
  }

  private survey(view: DayView): Survey {
    return getOrMake(this.surveys, view, () => {
      const { where } = this;
      const lineage = new Lineage(view);
      const { today, inbox } = view.pool();
      const matches = where
        ? listOpenItems(view).filter((each) => view.matches(where, lineage.inheritTags(each)))
        : [...today, ...inbox, ...listLeftOut(view)];
      return {
        lineage,
        families: once(() => HeldFamilies.gather(lineage)),
        matches,
        assignees: new Set(matches.flatMap((each) => listAssignees(view, each))),
        choicesByAsker: new Map(),
      };
    });
  }
}

function findRetryAfter(passedOver: DayTask[], scene: Scene): number | undefined {
  const isDown = ({ status: { state }, mayRecover = false }: Reading): boolean =>
    state === 'failed' || (scene.mustVerify && (state === 'cached' || mayRecover));
  const forSources = scene.view.readings.some(isDown) ? SOURCE_DOWN_SECONDS : Infinity;
  const wait = Math.min(forSources, measureWait(passedOver, scene));
  return wait === Infinity ? undefined : Math.max(1, Math.ceil(wait));
}

export interface Withdrawal {
  /** The code is the reason under which `omitted` counts the task. */
  code: string;
  message: string;
}

/** Says why the owner of an open task may no longer work on it. The view must have the reading of the task's source. */
export function findWithdrawal(
  context: FleetContext,
  view: DayView,
  task: Task,
  owner: string,
): Withdrawal | undefined {
  const sameness = view.sameness();
  const line = view.findVault(task)?.ties.findCandidate(task) ?? { task };
  const near = view.anytime().filter(({ path, aliases }) => path === task.path || aliases?.length);
  const key = sameness.identify(line);
  const item = listOpenItems(view, near).find((each) => sameness.identify(each) === key) ?? line;
  const lineage = new Lineage(view);
  const scene: Scene = {
    view,
    lineage,
    families: () => new HeldFamilies(lineage),
    filters: new ClaimFilters(context, view.clock.day),
    owner,
    mustVerify: false,
  };
  // The filters see the task as they did before it was claimed.
  const unclaimed = { ...item, task: { ...item.task, claimedBy: undefined } };
  const [obstacle] = listObstacles(unclaimed, scene).filter(({ withdrawal }) => withdrawal);
  return obstacle && { code: obstacle.reason, message: `The task ${obstacle.withdrawal ?? ''}.` };
}
