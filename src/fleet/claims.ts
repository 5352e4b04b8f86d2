import { parseId, qualifyId } from '../core/address';
import type { Claim } from '../core/answers';
import { Refusal, summarizeError, TaskRefusal } from '../core/refusal';
import { SharedRuns } from '../core/shared-runs';
import type { Task } from '../core/task';
import { NO_OWNERS } from '../day/owners';
import { uniqueName } from '../disk/digest';
import { toRecord } from '../disk/records';
import { readTrace, type Vault } from '../vault';
import type { FailedTask, HeldClaim } from './held';
import { listScopes, mapIds, readOwners, toTraceKey, type HeldOwners } from './owners';
import { RedisUse } from './redis-use';
import { couldHold, EVERYWHERE, findSeat, type Seat } from './scopes';
import { openLocalStore } from './store/local';
import {
  LoggedEvent,
  parseStored,
  type ClaimDetails,
  type FailureRecord,
  type MarkDetails,
} from './store/records';
import { openRedisStore } from './store/redis';
import type { ClaimStore, Subject } from './store/store';

export const DEFAULT_TTL_SECONDS = 30 * 60;
export const LONGEST_TTL_SECONDS = 30 * 86_400;

export type { FailedTask, HeldClaim, HeldOwners };

export type Claimable = Pick<Task, 'id' | 'vault'> & (Pick<Task, 'source'> | Subject);

/** Claims are kept in Redis if there is an address, and otherwise in the state folder. */
export interface ClaimSettings {
  redisUrl?: string;
  /** The user has chosen local claims, though the machine may have used Redis. */
  declinesRedis?: boolean;
  stateFolder: string;
}

/**
 * Keeps the claims, failures and activity of every open source, in whichever store is configured.
 * The store holds local ids, so that a claim holds however its vault is opened. Callers see the ids
 * that tasks have now.
 */
export class Claims {
  private opened: Promise<ClaimStore> | undefined;
  private readonly shared = new SharedRuns();
  private readonly redisUse: RedisUse;

  constructor(
    private readonly settings: ClaimSettings,
    private readonly vaults: Vault[],
  ) {
    this.redisUse = new RedisUse(
      settings.stateFolder,
      vaults.map(({ root }) => root),
    );
  }

  owners(): Promise<HeldOwners> {
    return this.shared.run('owners', async () => readOwners(await this.open(), this.listSeats()));
  }

  /** A read must answer even when the store is down, so this gives the fault as a problem. */
  ownersIfKnown(): Promise<HeldOwners> {
    const store = this.settings.redisUrl ? 'redis' : 'local';
    return this.owners().catch((error: unknown) => ({
      ...NO_OWNERS,
      problem: { ...summarizeError(error), store },
    }));
  }

  /** Lists the claims, with the soonest to expire first. */
  async list(): Promise<HeldClaim[]> {
    return [...(await this.owners()).claims.values()].sort(
      (a, b) => Date.parse(a.expiresAt) - Date.parse(b.expiresAt),
    );
  }

  /** Returns undefined if anyone holds the task. */
  async take(
    task: Claimable,
    owner: string,
    ttlSeconds: number,
    given: Partial<ClaimDetails> = {},
  ): Promise<HeldClaim | undefined> {
    const [store, subject, { checkout }] = await this.address(task);
    const details = { former: [], lease: uniqueName(), ...given, checkout };
    const about = toRecord(mapIds(details, (id) => toLocalId(id, subject.scope)));
    const until = await store.take(subject, owner, toMilliseconds(ttlSeconds), about);
    if (until === undefined) return undefined;
    const { id, vault } = task;
    return { ...details, id, vault, scope: subject.scope, owner, expiresAt: toIsoTime(until) };
  }

  /** Returns when the claim expires, or undefined unless this owner holds the task now. */
  async renew(task: Claimable, owner: string, ttlSeconds: number): Promise<string | undefined> {
    const [store, subject] = await this.address(task);
    const until = await store.renew(subject, owner, toMilliseconds(ttlSeconds));
    return until ? toIsoTime(until) : undefined;
  }

  /** Returns false unless this owner holds the task now. */
  async release(task: Claimable, owner: string): Promise<boolean> {
    const [store, subject] = await this.address(task);
    return store.release(subject, owner);
  }

  /** Ends anyone's claim on a task, because the task is finished. */
  async finish(task: Claimable): Promise<void> {
    const [store, subject] = await this.address(task);
    await store.finish(subject);
  }

  /**
   * Keeps the other checkouts from handing out a task that is finished in this one. It must come
   * before the claim ends. A to-do or an issue gets no mark, since its state is always read afresh.
   */
  async markFinished(
    task: Claimable,
    { trace, path, former = [] }: Partial<MarkDetails> = {},
  ): Promise<void> {
    const [store, { id }, { scope, checkout }] = await this.address(task);
    const about = toRecord({ trace, path, former: former.map((each) => toLocalId(each, scope)) });
    if (checkout !== undefined) await store.mark({ scope, id }, checkout, about);
  }

  /** Lets the other checkouts claim a task again. With `isOwnOnly`, a mark that one of those made stays. */
  async unmark(task: Claimable, { isOwnOnly = false } = {}): Promise<void> {
    const [store, { id }, seat] = await this.address(task);
    if (seat.checkout === undefined) return;
    for (const scope of listScopes(seat))
      await store.unmark({ scope, id }, isOwnOnly ? seat.checkout : undefined);
  }

  /** Refuses if this process has no Redis address, though the machine's claims in these vaults are in Redis. */
  checkAddress(): void {
    const { redisUrl, declinesRedis } = this.settings;
    const refusal = redisUrl || declinesRedis ? undefined : this.redisUse.findRefusal();
    if (refusal) throw refusal;
  }

  /** Remembers which store is in use. A task that is handed out where it was marked has been unticked there. */
  async recordHandOut(task: Claimable): Promise<void> {
    if (this.settings.redisUrl) this.redisUse.remember();
    else if (this.settings.declinesRedis) this.redisUse.forget();
    await this.unmark(task, { isOwnOnly: true });
  }

  /** Without a record, the stored one is deleted. */
  async setFailures(task: Subject, record?: Omit<FailureRecord, 'id'>): Promise<void> {
    const [store, { id }, { scope, formerScope }] = await this.address(task);
    await store.setFailures({ scope, id }, record && toRecord({ ...record, id }));
    if (formerScope !== undefined) await store.setFailures({ scope: formerScope, id }, undefined);
  }

  /** Forgets a task's failures, or only those that are stored in the parts that are given. */
  async forgetFailures({
    record,
    expired = [],
  }: Pick<FailedTask, 'record' | 'expired'>): Promise<void> {
    if (record) await this.setFailures(record);
    for (const { scope, name } of expired) await (await this.open()).forgetExpired(scope, name);
  }

  async setTrace(claim: HeldClaim, trace: string): Promise<void> {
    const [store, { scope, id }] = await this.address(claim);
    const key = toTraceKey(id, claim.lease);
    await store.setTrace(scope, key, toRecord({ key, trace }));
  }

  /** Adds an event to the record of what agents did. */
  async log(
    about: Claimable & Partial<Pick<HeldClaim, 'title' | 'owner' | 'lease' | 'trace'>>,
    what: LoggedEvent['what'],
    more: Pick<LoggedEvent, 'reason' | 'until' | 'note' | 'path' | 'lines' | 'isByAgent'> = {},
  ): Promise<void> {
    const [store, { scope, id }] = await this.address(about);
    const { title = '', owner, lease } = about;
    const at = new Date().toISOString();
    const path = readTrace(about.trace)?.path;
    const event = toRecord({ at, what, id, title, owner, lease, path, ...more });
    await store.log(scope, event, what === 'finished');
  }

  /** Lists the events of one kind, or else all. Most are renewals, so the others are not even parsed. */
  async events(what?: LoggedEvent['what']): Promise<(LoggedEvent & Pick<Task, 'vault'>)[]> {
    const store = await this.open();
    // Two worktrees that are open together have one scope, whose events are listed once.
    const scopes = new Map(
      this.listSeats()
        .toReversed()
        .flatMap((seat) => listScopes(seat).map((scope) => [scope, seat.vault])),
    );
    const all = [...scopes].reverse().map(async ([scope, vault]) =>
      (await store.events(scope))
        .filter((text) => what === undefined || text.includes(`"what":"${what}"`))
        .flatMap((text) => parseStored(text, LoggedEvent) ?? [])
        .map((event) => ({ ...event, id: qualifyId(event.id, vault), vault })),
    );
    return (await Promise.all(all)).flat();
  }

  close(): void {
    this.opened?.then((store) => store.close()).catch(() => undefined);
  }

  private listSeats(): Seat[] {
    const isShared = Boolean(this.settings.redisUrl);
    return [...this.vaults.map((vault) => findSeat(vault, isShared)), { scope: EVERYWHERE }];
  }

  /** Returns the store, what the store knows this task as, and the seat of the task's vault. */
  private async address(task: Claimable): Promise<[ClaimStore, Subject, Seat]> {
    const store = await this.open();
    const seat = this.findTaskSeat(task);
    const scope = 'scope' in task ? task.scope : seat.scope;
    return [store, { id: toLocalId(task.id, scope), scope }, seat];
  }

  private findTaskSeat(task: Claimable): Seat {
    if ('scope' in task ? task.scope === EVERYWHERE : task.source !== 'vault')
      return { scope: EVERYWHERE };
    const vault = this.vaults.find((each) => couldHold(each, task.id));
    if (!vault) throw new Refusal('not-found', `${task.id} is not of a vault that is open.`);
    return findSeat(vault, Boolean(this.settings.redisUrl));
  }

  private open(): Promise<ClaimStore> {
    const { redisUrl, stateFolder } = this.settings;
    return (this.opened ??= redisUrl
      ? openRedisStore(redisUrl)
      : Promise.resolve(openLocalStore(stateFolder)));
  }
}

const toLocalId = (id: string, scope: string): string =>
  scope === EVERYWHERE ? id : parseId(id).local;

export const isOwnerName = (owner: string): boolean => /^(?=.*\S)\P{Cc}{1,200}$/u.test(owner);

const toMilliseconds = (seconds: number): number => Math.ceil(seconds * 1000);

const toIsoTime = (instant: number): string => new Date(instant).toISOString();

export const toPublicClaim = ({ id, vault, owner, expiresAt, title, since }: Claim): Claim => ({
  id,
  vault,
  owner,
  expiresAt,
  title,
  since,
});

export const heldByAnother = (claim: Claim, owner: string): Refusal =>
  new TaskRefusal(
    'held',
    `${claim.id} is held by ${claim.owner} until ${claim.expiresAt}, not by ${owner}. Nothing was changed.`,
    (name) => `${name(claim.id)} is held by ${claim.owner}, not by ${owner}. Nothing was changed.`,
  );
