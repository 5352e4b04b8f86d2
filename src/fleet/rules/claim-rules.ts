// This file sorts the matches of a claim into those that are free and those that have an obstacle.
import { getOrMake } from '../../core/collections';
import { countReasons, type DayTask } from '../../core/lists';
import { once } from '../../core/once';
import type { Ranked, Suggestion } from '../../core/rank';
import type { DayView } from '../../day/day-view';
import { matchesItem } from '../../day/matching';
import { listLeftOut, listOnlyUpcoming, listOpenItems } from '../../day/open-items';
import { fillPlaces, type PassedOver } from '../../day/select';
import { parseFilter, type Filter } from '../../query';
import { ClaimFilters } from './claim-filters';
import type { FleetContext } from '../ledger/context';
import { HeldFamilies, Lineage } from './families';
import { findObstacle, foldName, type Scene } from './obstacles';
import { findRetryAfter, measureWait } from './waits';

export type Asker = Pick<Scene, 'owner' | 'except'>;

export interface ClaimChoices {
  /** The free tasks are ranked, with the best first. */
  free: Ranked[];
  passedOver: PassedOver[];
  /** Gives the seconds after which more tasks may be free. */
  findRetryAfter: () => number | undefined;
  /** Says whether a match is free or may come free with nobody's help. If none may, `retryAfter` is only for a source. */
  mayComeFree: () => boolean;
  /** Fills empty places with tasks that this agent could claim with a filter. A choice that any filter narrows is not filled up. */
  selectFallback: (places: number) => Suggestion[];
}

/** A survey is what one day view holds for every agent that has the same filter. */
interface Survey extends Pick<Scene, 'lineage' | 'families'> {
  matches: DayTask[];
  /** Some task file is assigned to each of these names. */
  assignees: Set<string>;
  choicesByAsker: Map<string, ClaimChoices>;
}

/** Holds the rules for one request to claim, and refuses if its filter is wrong, or if no vault's `claimWhere` can be read. */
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
      const obstructed: DayTask[] = [];
      const passedOver: PassedOver[] = [];
      for (const candidate of matches) {
        const obstacle = findObstacle(candidate, scene);
        (obstacle ? obstructed : free).push(candidate);
        if (obstacle) passedOver.push({ task: candidate.task, reason: obstacle.reason });
      }
      const fallbacks = new Map<number, Suggestion[]>();
      const isFree = (candidate: DayTask): boolean => !findObstacle(candidate, scene);
      const measure = once(() => measureWait(obstructed, scene));
      return {
        free: view.rankForNow(free),
        passedOver,
        findRetryAfter: () => findRetryAfter(measure(), scene),
        mayComeFree: () => free.length > 0 || measure() < Infinity,
        selectFallback: (places) =>
          where || !filters.isEmpty
            ? []
            : getOrMake(fallbacks, places, () => fillPlaces(view, places, isFree)),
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
        ? listOpenItems(view).filter((each) => matchesItem(view, where, lineage.inheritTags(each)))
        : [...today, ...inbox, ...listLeftOut(view)];
      return {
        lineage,
        families: once(() => HeldFamilies.gather(lineage)),
        matches,
        assignees: new Set(
          view.vaults.flatMap(({ ties }) => ties.listEveryAssignee()).map(foldName),
        ),
        choicesByAsker: new Map(),
      };
    });
  }
}
