// This file decides which tasks an agent may be handed, and why not the others.
import { problemInWords, type SourceStatus } from '../core/answers';
import type { Day } from '../core/day';
import { findSourcePoints, type Ranked } from '../core/rank';
import { describeError, Refusal, summarizeError } from '../core/refusal';
import { parseFilter, type Filter } from '../query';
import type { Reading } from '../sources/contract/source';
import { checkVault, CONFIG_PATH, readConfig, unknownKeysInWords, type Vault } from '../vault';
import type { FleetContext } from './context';
import { selectChoices, type PassedOver } from '../day/select';
import { REASONS, type DayTask } from '../core/lists';
import type { Task } from '../core/task';
import type { DayView } from '../day/day-view';

/** An agent is told to wait this long for a source that is down. */
const SOURCE_DOWN_SECONDS = 15;

export interface ClaimChoices {
  /** The free tasks are ranked, with the best first. */
  free: Ranked[];
  passedOver: PassedOver[];
  /** More tasks may be free after this many seconds. */
  retryAfter: number | undefined;
}

export interface Withdrawal {
  /** The code is the reason under which `omitted` counts the task. */
  code: string;
  message: string;
}

/** Says why the owner of an open task may no longer work on it. The view must have the reading of the task's source. */
export const findWithdrawal = (
  context: FleetContext,
  view: DayView,
  task: Task,
  owner: string,
): Withdrawal | undefined =>
  owner ? new ClaimRules(context, undefined).findWithdrawal(view, task) : undefined;

/** Holds the rules for one request to claim, and refuses a wrong filter or having no readable vault rule. */
export class ClaimRules {
  /** The agent's own filter widens the choice to Anytime. */
  private readonly where: Filter | undefined;
  /**
   * This maps each vault's label to its `claimWhere` filter, which only narrows what an agent may
   * claim, or to the refusal that reading the filter met.
   */
  private readonly allowed = new Map<string | undefined, Filter | Refusal | undefined>();
  private readonly firstVault: string | undefined;
  private readonly mustVerify: boolean;

  constructor(context: FleetContext, where: string | undefined) {
    const { day } = context.clock();
    this.where = where === undefined ? undefined : parseFilter(where, day);
    this.firstVault = context.vaults[0]?.label;
    for (const vault of context.vaults) this.allowed.set(vault.label, readClaimFilter(vault, day));
    const rules = [...this.allowed];
    if (rules.length > 0 && rules.every(([, rule]) => rule instanceof Refusal)) {
      const faults = rules.map(([vault, rule]) =>
        problemInWords({ vault, message: describeError(rule) }),
      );
      throw new Refusal('misconfigured', faults.join(' '));
    }
    this.mustVerify = context.connections.verify;
  }

  /** A choice that any filter narrows is not filled up from Anytime. */
  get isNarrowed(): boolean {
    return [this.where, ...this.allowed.values()].some(Boolean);
  }

  /** Adds to a vault's status why none of its tasks is handed out, where the failure of its read does not say so. */
  addFault(status: SourceStatus): SourceStatus {
    const { vault, state, problems } = status;
    const rule = this.allowed.get(vault);
    if (!(rule instanceof Refusal) || state === 'failed') return status;
    return { ...status, problems: [...problems, { ...summarizeError(rule), vault }] };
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
      if (reason) obstacles.push({ task: each.candidate.task, reason });
      else free.push(each);
      const { restingUntil = '' } = each.candidate.task;
      if (reason === 'resting')
        wait = Math.min(wait, (Date.parse(restingUntil) - Date.now()) / 1000);
    }
    const retryAfter = wait === Infinity ? undefined : Math.max(1, Math.ceil(wait));
    return { free, passedOver: obstacles.concat(passedOver), retryAfter };
  }

  /** Says why a task that is held may no longer be worked on. */
  findWithdrawal(view: DayView, task: Task): Withdrawal | undefined {
    if (!this.isAllowed(view, { task }))
      return { code: 'not-allowed', message: 'The task does not match claimWhere.' };
    const code = view.findHold(task);
    return code && { code, message: `The task is ${REASONS[code]}.` };
  }

  private findObstacle(view: DayView, candidate: DayTask): string | undefined {
    const { task } = candidate;
    const own = findSourcePoints(candidate, view.clock);
    if (task.kind === 'note') return 'inbox-note';
    if (candidate.isStep) return 'part-of-a-task';
    if (!this.isAllowed(view, candidate)) return 'not-allowed';
    if (task.parked) return 'parked';
    if (own?.holdsBack) return own.code;
    if (candidate.verification === 'unverifiable' && this.mustVerify) return 'unverified';
    return view.findHold(task) ?? (task.restingUntil && 'resting');
  }

  /** Each vault that has a line for the item must allow it. The first vault speaks for the other sources. */
  private isAllowed(view: DayView, candidate: DayTask): boolean {
    if (![...this.allowed.values()].some(Boolean)) return true;
    const twins = view.listTwins(candidate);
    const vaults = [candidate.task, ...twins].map(({ vault }) => vault ?? this.firstVault);
    if (candidate.linksTo) vaults.push(this.firstVault);
    return [...new Set(vaults)].every((vault) => {
      const rule = this.allowed.get(vault);
      return !rule || (!(rule instanceof Refusal) && view.matches(rule, candidate, twins));
    });
  }
}

/** A vault whose `claimWhere` cannot be known gives a refusal, since it may mean to keep any task back. */
function readClaimFilter({ root, label }: Vault, today: Day): Filter | Refusal | undefined {
  const nothing =
    label === undefined ? 'Nothing was claimed.' : 'Nothing was claimed from this vault.';
  let config: ReturnType<typeof readConfig>;
  try {
    if (label !== undefined) checkVault(root);
    config = readConfig(root);
  } catch (error) {
    return new Refusal('misconfigured', describeError(error));
  }
  const { claimWhere, unknownKeys } = config;
  const refuse = (cause: string): Refusal => new Refusal('misconfigured', `${nothing} ${cause}`);
  // A key that Freshlist does not know may be a misspelt `claimWhere`.
  if (unknownKeys.length > 0) return refuse(`${CONFIG_PATH}: ${unknownKeysInWords(unknownKeys)}`);
  try {
    return claimWhere?.trim() ? parseFilter(claimWhere, today) : undefined;
  } catch (error) {
    return refuse(`Correct claimWhere in ${CONFIG_PATH}. ${describeError(error)}`);
  }
}
