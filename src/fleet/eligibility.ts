// Which tasks an agent may be handed, and why not the others.
import { groupBy } from '../core/collections';
import type { Day } from '../core/day';
import { findSourcePoints, type Ranked } from '../core/rank';
import { messageOf, Refusal } from '../core/refusal';
import { parseFilter, type Filter } from '../query';
import type { Reading } from '../sources/contract/source';
import { CONFIG_PATH, readConfig, unknownKeysInWords } from '../vault';
import type { FleetContext } from './context';
import { selectChoices } from '../day/select';
import type { DayTask } from '../core/lists';
import type { DayView } from '../day/day-view';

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

export function claimChoicesOf(view: DayView, rules: ClaimRules): ClaimChoices {
  const { ranked, passedOver } = selectChoices(view, rules.where);
  const byReason = groupBy(ranked, ({ candidate }) => findObstacle(view, candidate, rules));
  const waits = (byReason.get('resting') ?? []).map(
    ({ candidate: { task } }) => (Date.parse(task.restingUntil ?? '') - Date.now()) / 1000,
  );
  const isDown = ({ status: { state }, mayRecover = false }: Reading): boolean =>
    state === 'failed' || (rules.verify && (state === 'cached' || mayRecover));
  if (view.readings.some(isDown)) waits.push(SOURCE_DOWN_SECONDS);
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

function findObstacle(
  view: DayView,
  candidate: DayTask,
  { allowed, verify }: ClaimRules,
): string | undefined {
  const { task } = candidate;
  const own = findSourcePoints(candidate, view.clock);
  if (task.kind === 'note') return 'inbox-note';
  if (candidate.isStep) return 'part-of-a-task';
  if (allowed && !view.matches(allowed, candidate)) return 'not-allowed';
  if (task.parked) return 'parked';
  if (own?.holdsBack) return own.code;
  if (candidate.verification === 'unverifiable' && verify) return 'unverified';
  return view.findHold(task) ?? (task.restingUntil && 'resting');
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
