// This file keeps the claims in step with a change: it fences them before the write, and moves,
// ends and logs them after it.
import type { Change } from '../../core/answers';
import type { TaskRef } from '../../core/edit';
import { describeError } from '../../core/refusal';
import type { NewStatus } from '../../core/task';
import { findTrace } from '../../day/owners';
import type { Plan, Rename } from '../../sources/contract/plan';
import type { Located } from '../../sources/contract/source';
import type { Vault } from '../../vault';
import type { FleetContext } from '../ledger/context';
import { moveClaim } from './claim-copies';
import type { Claimable } from '../ledger/seated-store';
import { type HeldClaim, heldByAnother } from '../ledger/held';
import type { HeldOwners } from '../ledger/owners';
import { logFinishings } from './finishings';
import { describeFinish } from './marking';
import type { TaskToMark } from '../ledger/marks';
import { normalizeId } from '../ledger/scopes';
import { FENCE_SECONDS } from './timing';

/** A change did this to tasks, as far as their claims are concerned. */
interface ChangedTasks {
  renamed: Rename[];
  finished?: TaskToMark[];
  /** These claims are on the finished tasks, perhaps under other ids. */
  ended?: HeldClaim[];
  /** An undo has left these tasks open, which says nothing of what another checkout has finished. */
  restored?: Claimable[];
}

/**
 * Moves the claims of renamed tasks, marks finished ones and ends anyone's claim on them, and frees restored ones.
 * The change stands whatever becomes of its claims, so a failure here is only a notice.
 */
export async function settleClaims(
  context: FleetContext,
  change: Change,
  { renamed, finished = [], ended = [], restored = [] }: ChangedTasks,
  andThen?: () => Promise<void>,
): Promise<Change> {
  try {
    for (const vault of context.vaults) await moveClaims(context, vault, renamed);
    await context.claims.marks.add(finished, { wereOpen: change.changed });
    for (const task of [...finished.map(({ task }) => task), ...ended])
      await context.claims.finish(task);
    for (const task of restored) await context.claims.marks.remove(task, { isOwnOnly: true });
    await andThen?.();
  } catch (error) {
    change.notices.push(
      `The change is made, but its claim could not be updated. ${describeError(error)}`,
    );
  }
  return change;
}

/** Looks after the claims around one edit of named tasks. */
export class ClaimsOnChange {
  /** These claims were taken only for the length of the write. */
  private readonly borrowed: HeldClaim[] = [];

  /** `before` has the owners as they were before the edit. */
  constructor(
    private readonly context: FleetContext,
    private readonly before: HeldOwners,
  ) {}

  /** A claim's trace lets its id find the task even after the line was changed by hand. */
  addTrace(ref: TaskRef): TaskRef {
    const typed = normalizeId(this.context.vaults, ref.id);
    return { ...ref, trace: findTrace(this.before, typed) };
  }

  /**
   * Keeps an agent whose claim has run out from changing a task that another now holds. It refuses
   * if somebody else holds one of the plan's tasks, and otherwise sees that nobody can until `unfence`.
   */
  async fence(plan: Plan, located: Located[]): Promise<void> {
    const { claims, actor } = this.context;
    const { owner } = actor;
    if (owner === undefined) return;
    const findOwn = async (): Promise<Map<string, HeldClaim>> => {
      const held = pickTouched(await claims.list(), plan, located);
      const foreign = held.find((claim) => claim.owner !== owner);
      if (foreign) throw heldByAnother(foreign, owner);
      return new Map(held.map((claim) => [claim.id, claim]));
    };
    const own = await findOwn();
    let isSure = true;
    for (const task of listTouched(plan)) {
      const claim = own.get(task.id);
      if (claim && Date.parse(claim.expiresAt) - Date.now() > FENCE_SECONDS * 1000) continue;
      if (claim && (await claims.renew(claim, owner, FENCE_SECONDS))) continue;
      const taken = await claims.take(task, owner, FENCE_SECONDS);
      if (taken) this.borrowed.push(taken);
      else isSure = false;
    }
    // A take also fails for a task that release 0.2.0 marked as finished, which is nobody's.
    if (!isSure) await findOwn();
  }

  /** Gives the borrowed claims back. A failure is ignored, since such a claim soon runs out by itself. */
  async unfence(): Promise<void> {
    const { claims } = this.context;
    await Promise.allSettled(this.borrowed.map((claim) => claims.release(claim, claim.owner)));
  }

  /** Brings the claims into line with a committed plan. `status` is the one that the edit set, if any. */
  settle(
    change: Change,
    plan: Plan,
    located: Located[],
    status?: NewStatus,
    note?: string,
  ): Promise<Change> {
    const { context, before } = this;
    const renamed = addFollowers(plan.history.renamed, [...before.claims.values()], located);
    if (!status) return settleClaims(context, change, { renamed });
    if (status === 'open')
      return settleClaims(context, change, { renamed }, () => this.unmark(plan, located));
    const ended = pickTouched([...before.claims.values()], plan, located);
    const finished = listTouched(plan).map((task) => describeFinish(task, located, ended));
    return settleClaims(context, change, { renamed, finished, ended }, async () => {
      for (const failed of pickTouched([...before.failed.values()], plan, located))
        await context.claims.forgetFailures(failed);
      const [isCancelled, isChanged] = [status === 'cancelled', change.changed];
      await logFinishings(context, { plan, located, ended, isCancelled, isChanged, note });
      // The agent's claim may be in a Redis whose address this process has lost.
      if (context.actor.owner !== undefined && isChanged && ended.length === 0)
        context.claims.redisUse.checkAddress();
    });
  }

  /** A mark is picked by any id that it goes by, or `reopen` would leave it in force. */
  private async unmark(plan: Plan, located: Located[]): Promise<void> {
    const { marks } = this.context.claims;
    const followed = (await marks.list()).filter(
      ({ former, ...ref }) =>
        pickTouched([ref, ...former.map((id) => ({ id }))], plan, located).length > 0,
    );
    for (const task of listTouched(plan)) await marks.remove(task);
    for (const { id } of followed) await marks.remove({ id, source: 'vault' });
  }
}

const listTouched = ({ tasks, sameAs }: Plan): Plan['sameAs'] => [
  ...tasks.flatMap(({ before }) => before ?? []),
  ...sameAs,
];

/** Picks the claims or failures that are on a task which the plan changes, under any of its ids. */
function pickTouched<T extends TaskRef>(stored: T[], plan: Plan, located: Located[]): T[] {
  const touched = new Set(listTouched(plan).map(({ id }) => id));
  return stored.filter((ref) =>
    [ref.id, ...located.flatMap((each) => each.follow?.(ref) ?? [])].some((id) => touched.has(id)),
  );
}

/** A claim that has followed an edit by hand is stored under an older id than the one that a change renames. */
const addFollowers = (renamed: Rename[], held: HeldClaim[], located: Located[]): Rename[] => {
  const byId = new Map(renamed.map((rename) => [rename.from.id, rename]));
  const followers = held.flatMap((claim) => {
    if (byId.size === 0 || byId.has(claim.id) || claim.isFromElsewhere) return [];
    const [id = ''] = located.flatMap((each) => each.follow?.(claim) ?? []);
    const rename = byId.get(id);
    return rename ? { ...rename, from: { ...rename.from, id: claim.id } } : [];
  });
  return [...renamed, ...followers];
};

/** Stores each claim on a renamed task under its new id, where other machines will look for it. */
async function moveClaims(context: FleetContext, vault: Vault, all: Rename[]): Promise<void> {
  const renamed = all.filter(({ to }) => vault.toLocalId(to.id));
  if (renamed.length === 0) return;
  const { claims } = await context.claims.owners();
  const moves = renamed.filter(({ from }) => claims.has(from.id));
  if (moves.length === 0) return;
  const clock = context.clock();
  const refs = moves.map(({ to }) => to);
  const [reading, found] = await Promise.all([vault.read({ clock }), vault.locate(refs, clock)]);
  for (const [index, { from }] of moves.entries()) {
    const task = found.tasks[index];
    if (task && !(task instanceof Error))
      await moveClaim(context.claims, from.id, task, (old) => reading.trace(task, old));
  }
}
