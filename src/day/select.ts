import type { Selection } from '../core/answers';
import type { Candidate, Reason } from '../core/lists';
import { type Pool, countReasons } from '../core/pool';
import { type Ranked, spreadOverFamilies, toSuggestion } from '../core/rank';
import type { Task } from '../core/task';
import type { Filter, Standing } from '../query';
import { anytimeOf, countAnytime, fallbackOf, holdFinder } from './anytime';
import type { DayContext } from './context';
import { matcherOf, nameList, twinsIn } from './matching';
import {
  type ReadResult,
  inContextOf,
  markFinder,
  poolOf,
  readAll,
  shortlist,
  statusesOf,
  takenAs,
  takenIn,
  topOf,
  verifyTop,
} from './read-result';

/** The best tasks to do now, verified. */
export async function select(
  context: DayContext,
  limit: number,
  where?: Filter,
): Promise<Selection> {
  const readResult = await verifyTop(await readAll(context), (now) => {
    const { ranked } = choicesOf(now, where);
    return [...new Set([...topOf(limit, () => ranked)(now), ...spreadOverFamilies(ranked, limit)])];
  });
  const pool = poolOf(readResult);
  const { ranked, passedOver } = choicesOf(readResult, where, pool);
  const top = spreadOverFamilies(ranked, limit);
  return selectionOf(readResult, top, where ? 0 : limit - top.length, passedOver, pool);
}

interface Choices {
  /** What may be suggested, best first. */
  ranked: Ranked[];
  /** Why each other match of the filter may not, where the pool's own counts do not say so. */
  passedOver: { reason: string }[];
}

/** A filter widens the choice to Anytime, and narrows it to what can be done now. */
export function choicesOf(
  readResult: ReadResult,
  where: Filter | undefined,
  pool = poolOf(readResult),
): Choices {
  if (!where) return { ranked: shortlist(readResult, pool), passedOver: [] };
  const matches = matchesOf(readResult, where, pool);
  const freeIn = (isInbox: boolean): Candidate[] =>
    matches
      .filter(({ list, hold }) => !hold && (list === 'inbox') === isInbox)
      .map(({ candidate }) => candidate);
  return {
    ranked: shortlist(readResult, { today: freeIn(false), inbox: freeIn(true) }),
    passedOver: matches.flatMap(({ candidate, list, hold }) => {
      const taken = takenAs(candidate.task);
      const reason = taken ? list !== 'today' && list !== 'inbox' && taken : hold;
      return reason ? { reason } : [];
    }),
  };
}

interface Match {
  candidate: Candidate;
  list: Standing['list'];
  hold: Reason | undefined;
}

function matchesOf(readResult: ReadResult, where: Filter, pool: Pool): Match[] {
  const matches = matcherOf(readResult, where);
  const twins = twinsIn(readResult);
  const holdOf = holdFinder(readResult);
  const whySetAside = setAsideFinder(readResult);
  const inContext = inContextOf(readResult);
  const all: Match[] = [
    ...(['today', 'inbox'] as const).flatMap((list) =>
      pool[list].map((candidate) => ({ candidate, list, hold: whySetAside(candidate.task) })),
    ),
    ...anytimeOf(readResult).map((item) => ({
      candidate: inContext(item.candidate()),
      list: nameList(item),
      hold: holdOf(item),
    })),
  ];
  return all.filter(({ candidate, list }) => matches(candidate.task, list, twins.of(candidate)));
}

/** Builds the function that says why a task is no work for an agent, though a deadline may keep it in Today. */
export function setAsideFinder(readResult: ReadResult): (task: Task) => Reason | undefined {
  const marksOf = markFinder(readResult);
  const holdOf = holdFinder(readResult);
  return (task) => marksOf(task)[0] ?? holdOf(task);
}

/** `emptyPlaces` is how many to take from Anytime. */
export const selectionOf = (
  readResult: ReadResult,
  top: Ranked[],
  emptyPlaces: number,
  passedOver: { reason: string }[],
  pool = poolOf(readResult),
): Selection => ({
  suggestions: top.map(toSuggestion),
  fallback: fallbackOf(readResult, emptyPlaces),
  omitted: countReasons([...pool.omitted, ...takenIn(pool), ...passedOver]),
  tooOld: countAnytime(readResult).tooOld,
  sources: statusesOf(readResult),
});
