// Which tasks an agent may be handed, and why not the others.
import { groupBy } from '../core/collections';
import type { Day } from '../core/day';
import type { Candidate } from '../core/lists';
import { isInHand, type Ranked } from '../core/rank';
import { messageOf, Refusal } from '../core/refusal';
import { parseFilter, type Filter, type Standing } from '../query';
import type { Reading } from '../sources/contract/source';
import { CONFIG_PATH, readConfig, unknownKeysInWords } from '../vault';
import type { FleetContext } from './context';
import { matcherOf, twinsIn } from '../day/matching';
import { poolOf, type ReadResult } from '../day/read-result';
import { choicesOf, setAsideFinder } from '../day/select';

/** How long an agent is told to wait for a source that is down. */
const SOURCE_DOWN_SECONDS = 15;

export interface ClaimRules {
  /** The agent's own filter, which widens the choice to Anytime. */
  where: Filter | undefined;
  /** The configuration's `claimWhere`, which only narrows it. */
  allowed: Filter | undefined;
  verify: boolean;
}

export interface ClaimChoices {
  /** Best first. */
  free: Ranked[];
  passedOver: { reason: string }[];
  /** The seconds after which more may be free. */
  retryAfter: number | undefined;
}

export function claimRulesOf(context: FleetContext, where: string | undefined): ClaimRules {
  const { day } = context.clock();
  return {
    where: where === undefined ? undefined : parseFilter(where, day),
    allowed: context.vaults[0] && claimFilter(context.vaults[0].root, day),
    verify: context.connections.verify,
  };
}

export function claimChoicesOf(readResult: ReadResult, rules: ClaimRules): ClaimChoices {
  const { ranked, passedOver } = choicesOf(readResult, rules.where);
  const whyNot = unclaimableFinder(readResult, rules);
  const byReason = groupBy(ranked, whyNot);
  const waits = (byReason.get('resting') ?? []).map(
    ({ candidate: { task } }) => (Date.parse(task.restingUntil ?? '') - Date.now()) / 1000,
  );
  const isDown = ({ status: { state }, mayRecover = false }: Reading): boolean =>
    state === 'failed' || (rules.verify && (state === 'cached' || mayRecover));
  if (readResult.readings.some(isDown)) waits.push(SOURCE_DOWN_SECONDS);
  return {
    free: byReason.get(undefined) ?? [],
    passedOver: [
      ...[...byReason].flatMap(([reason, some]) => (reason ? some.map(() => ({ reason })) : [])),
      ...passedOver,
    ],
    retryAfter:
      waits.length > 0 ? Math.max(1, Math.ceil(waits.reduce((a, b) => Math.min(a, b)))) : undefined,
  };
}

function unclaimableFinder(
  readResult: ReadResult,
  { allowed, verify }: ClaimRules,
): (ranked: Ranked) => string | undefined {
  const whySetAside = setAsideFinder(readResult);
  const isAllowed = allowed && allowedFinder(readResult, allowed);
  return ({ candidate }) => {
    const { task } = candidate;
    if (task.kind === 'note') return 'inbox-note';
    if (candidate.isStep) return 'part-of-a-task';
    if (isAllowed?.(candidate) === false) return 'not-allowed';
    if (task.parked) return 'parked';
    // An issue that the user has just replied to counts as dealt with.
    if (isInHand(candidate, readResult.clock)) return 'in-hand';
    if (candidate.verification === 'unverifiable' && verify) return 'unverified';
    return whySetAside(task) ?? (task.restingUntil && 'resting');
  };
}

function allowedFinder(readResult: ReadResult, allowed: Filter): (candidate: Candidate) => boolean {
  const matches = matcherOf(readResult, allowed);
  const twins = twinsIn(readResult);
  const { today, inbox } = poolOf(readResult);
  const lists = new Map<string, Standing['list']>([
    ...today.map(({ task }) => [task.id, 'today'] as const),
    ...inbox.map(({ task }) => [task.id, 'inbox'] as const),
  ]);
  return (candidate) =>
    matches(candidate.task, lists.get(candidate.task.id) ?? 'anytime', twins.of(candidate));
}

function claimFilter(root: string, today: Day): Filter | undefined {
  const { claimWhere, unknownKeys } = readConfig(root);
  // A misspelt `claimWhere` would hand out all that it was meant to keep back.
  if (unknownKeys.length > 0)
    throw new Refusal(`Nothing was claimed. ${CONFIG_PATH}: ${unknownKeysInWords(unknownKeys)}`);
  try {
    return claimWhere?.trim() ? parseFilter(claimWhere, today) : undefined;
  } catch (error) {
    throw new Refusal(
      `Nothing was claimed. Correct claimWhere in ${CONFIG_PATH}. ${messageOf(error)}`,
    );
  }
}
