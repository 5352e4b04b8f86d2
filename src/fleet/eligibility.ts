// Which tasks an agent may be handed, and why not the others.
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

export interface ClaimChoices {
  /** Best first. */
  free: Ranked[];
  passedOver: { reason: string }[];
  /** The seconds after which more may be free. */
  retryAfter: number | undefined;
}

/** The rules for one request to claim. The constructor refuses if a filter or the configuration is wrong. */
export class ClaimRules {
  /** The agent's own filter widens the choice to Anytime. */
  private readonly where: Filter | undefined;
  /** The configuration's `claimWhere` only narrows the choice. */
  private readonly allowed: Filter | undefined;
  private readonly mustVerify: boolean;

  constructor(context: FleetContext, where: string | undefined) {
    const { day } = context.clock();
    this.where = where === undefined ? undefined : parseFilter(where, day);
    this.allowed = context.vaults[0] && readClaimFilter(context.vaults[0].root, day);
    this.mustVerify = context.connections.verify;
  }

  /** Whether any filter applies, in which case Anytime is not offered as a fallback. */
  get isNarrowed(): boolean {
    return (this.where ?? this.allowed) !== undefined;
  }

  /** Sorts the tasks of a day view into those that are free and those that are passed over. */
  sort(view: DayView): ClaimChoices {
    const { ranked, passedOver } = selectChoices(view, this.where);
    const free: Ranked[] = [];
    const obstacles: ClaimChoices['passedOver'] = [];
    const isDown = ({ status: { state }, mayRecover = false }: Reading): boolean =>
      state === 'failed' || (this.mustVerify && (state === 'cached' || mayRecover));
    let wait = view.readings.some(isDown) ? SOURCE_DOWN_SECONDS : Infinity;
    for (const each of ranked) {
      const reason = this.findObstacle(view, each.candidate);
      if (reason) obstacles.push({ reason });
      else free.push(each);
      const { restingUntil = '' } = each.candidate.task;
      if (reason === 'resting')
        wait = Math.min(wait, (Date.parse(restingUntil) - Date.now()) / 1000);
    }
    const retryAfter = wait === Infinity ? undefined : Math.max(1, Math.ceil(wait));
    return { free, passedOver: obstacles.concat(passedOver), retryAfter };
  }

  private findObstacle(view: DayView, candidate: DayTask): string | undefined {
    const { task } = candidate;
    const own = findSourcePoints(candidate, view.clock);
    if (task.kind === 'note') return 'inbox-note';
    if (candidate.isStep) return 'part-of-a-task';
    if (this.allowed && !view.matches(this.allowed, candidate)) return 'not-allowed';
    if (task.parked) return 'parked';
    if (own?.holdsBack) return own.code;
    if (candidate.verification === 'unverifiable' && this.mustVerify) return 'unverified';
    return view.findHold(task) ?? (task.restingUntil && 'resting');
  }
}

function readClaimFilter(root: string, today: Day): Filter | undefined {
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
