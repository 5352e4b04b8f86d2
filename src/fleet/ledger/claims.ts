import { summarizeError } from '../../core/refusal';
import { SharedRuns } from '../../core/shared-runs';
import { NO_OWNERS } from '../../day/owners';
import { uniqueName } from '../../disk/digest';
import { toRecord } from '../../disk/records';
import type { Vault } from '../../vault';
import { Arrivals } from './arrivals';
import { EventLog } from './event-log';
import type { FailedTask, HeldClaim } from './held';
import { Marks } from './marks';
import { mapIds, readOwners, toTraceKey, type HeldOwners } from './owners';
import { RedisUse } from './redis-use';
import { SeatedStore, toLocalId, type Claimable, type ClaimSettings } from './seated-store';
import type { ClaimDetails, FailureRecord } from '../store/records';
import type { Subject } from '../store/store';

export const DEFAULT_TTL_SECONDS = 30 * 60;
export const LONGEST_TTL_SECONDS = 30 * 86_400;

/** Keeps the claims and failures of every open source. The marks and the activity share their store. */
export class Claims {
  readonly marks: Marks;
  readonly activity: EventLog;
  readonly redisUse: RedisUse;
  private readonly store: SeatedStore;
  private readonly shared = new SharedRuns();

  constructor(settings: ClaimSettings, vaults: Vault[]) {
    this.store = new SeatedStore(settings, vaults);
    this.marks = new Marks(this.store, new Arrivals(settings.stateFolder));
    this.activity = new EventLog(this.store);
    this.redisUse = new RedisUse(
      settings,
      vaults.map(({ root }) => root),
    );
  }

  owners(): Promise<HeldOwners> {
    return this.shared.run('owners', async () =>
      readOwners(await this.store.open(), this.marks, this.store.listSeats()),
    );
  }

  /** A read must answer even when the store is down, so this gives the fault as a problem. */
  ownersIfKnown(): Promise<HeldOwners> {
    const store = this.store.isShared ? 'redis' : 'local';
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
    const [store, subject, { checkout }] = await this.store.findAddress(task);
    const details = { former: [], lease: uniqueName(), ...given, checkout };
    const about = toRecord(mapIds(details, (id) => toLocalId(id, subject.scope)));
    const until = await store.take(subject, owner, toMilliseconds(ttlSeconds), about);
    if (until === undefined) return undefined;
    const { id, vault } = task;
    return { ...details, id, vault, scope: subject.scope, owner, expiresAt: toIsoTime(until) };
  }

  /** Returns when the claim expires, or undefined unless this owner holds the task now. */
  async renew(task: Claimable, owner: string, ttlSeconds: number): Promise<string | undefined> {
    const [store, subject] = await this.store.findAddress(task);
    const until = await store.renew(subject, owner, toMilliseconds(ttlSeconds));
    return until ? toIsoTime(until) : undefined;
  }

  /** Returns false unless this owner holds the task now. */
  async release(task: Claimable, owner: string): Promise<boolean> {
    const [store, subject] = await this.store.findAddress(task);
    return store.release(subject, owner);
  }

  /** Ends anyone's claim on a task, because the task is finished. */
  async finish(task: Claimable): Promise<void> {
    const [store, subject] = await this.store.findAddress(task);
    await store.finish(subject);
  }

  /** Without a record, the stored one is deleted. */
  async setFailures(task: Subject, record?: Omit<FailureRecord, 'id'>): Promise<void> {
    const [store, { id }, { scope, formerScope }] = await this.store.findAddress(task);
    await store.setFailures({ scope, id }, record && toRecord({ ...record, id }));
    if (formerScope !== undefined) await store.setFailures({ scope: formerScope, id }, undefined);
  }

  /** Forgets a task's failures, or only those that are stored in the parts that are given. */
  async forgetFailures({
    record,
    expired = [],
  }: Pick<FailedTask, 'record' | 'expired'>): Promise<void> {
    if (record) await this.setFailures(record);
    for (const { scope, name } of expired)
      await (await this.store.open()).forgetExpired(scope, name);
  }

  async setTrace(claim: HeldClaim, trace: string): Promise<void> {
    const [store, { scope, id }] = await this.store.findAddress(claim);
    const key = toTraceKey(id, claim.lease);
    await store.setTrace(scope, key, toRecord({ key, trace }));
  }

  close(): void {
    this.store.close();
  }
}

export const isOwnerName = (owner: string): boolean => /^(?=.*\S)\P{Cc}{1,200}$/u.test(owner);

const toMilliseconds = (seconds: number): number => Math.ceil(seconds * 1000);

const toIsoTime = (instant: number): string => new Date(instant).toISOString();
