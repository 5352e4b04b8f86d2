import { parseId, qualifyId } from '../core/address';
import type { Claim } from '../core/answers';
import { Refusal, summarizeError, TaskRefusal } from '../core/refusal';
import { SharedRuns } from '../core/shared-runs';
import type { Task } from '../core/task';
import { NO_OWNERS, type Owners } from '../day/owners';
import { uniqueName } from '../disk/digest';
import { toRecord } from '../disk/records';
import type { Vault } from '../vault';
import { couldHold, EVERYWHERE, nameScope } from './scopes';
import { openLocalStore } from './store/local';
import { ClaimDetails, FailureRecord, LoggedEvent, parseStored } from './store/records';
import { openRedisStore } from './store/redis';
import type { ClaimStore, Subject } from './store/store';

export const DEFAULT_TTL_SECONDS = 30 * 60;
export const LONGEST_TTL_SECONDS = 30 * 86_400;

export interface HeldClaim extends Claim, Subject, ClaimDetails {}

export interface FailedTask extends FailureRecord, Subject, Pick<Task, 'vault'> {}

export type HeldOwners = Owners<HeldClaim, FailedTask>;

export type Claimable = Pick<Task, 'id' | 'vault'> & (Pick<Task, 'source'> | Subject);

/** Claims are kept in Redis if there is an address, and otherwise in the state folder. */
export interface ClaimSettings {
  redisUrl?: string;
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

  constructor(
    private readonly settings: ClaimSettings,
    private readonly vaults: Vault[],
  ) {}

  owners(): Promise<HeldOwners> {
    return this.shared.run('owners', async () => {
      const all = await this.inEachScope(readOwners);
      return {
        claims: new Map(all.flatMap(({ claims }) => claims).map((claim) => [claim.id, claim])),
        finished: new Set(all.flatMap(({ finished }) => finished)),
        failed: new Map(all.flatMap(({ failed }) => failed).map((task) => [task.id, task])),
      };
    });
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

  /** Returns undefined if anyone holds the task, or it is marked as finished. */
  async take(
    task: Claimable,
    owner: string,
    ttlSeconds: number,
    given: Partial<ClaimDetails> = {},
  ): Promise<HeldClaim | undefined> {
    const [store, subject] = await this.address(task);
    const details = { former: [], lease: uniqueName(), ...given };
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
    // Only a note takes time to sync. A to-do's or an issue's own state is always read afresh.
    if (subject.scope === EVERYWHERE) await store.reopen(subject);
  }

  /** Lets a task that was finished be claimed again. */
  async reopen(task: Claimable): Promise<void> {
    const [store, subject] = await this.address(task);
    await store.reopen(subject);
  }

  /** Without a record, the task's failures are forgotten. */
  async setFailures(task: Subject, record?: Omit<FailureRecord, 'id'>): Promise<void> {
    const [store, subject] = await this.address(task);
    await store.setFailures(subject, record && toRecord({ ...record, id: subject.id }));
  }

  /** Adds an event to the record of what agents did. */
  async log(
    about: Claimable & Partial<Pick<HeldClaim, 'title' | 'owner' | 'lease'>>,
    what: LoggedEvent['what'],
    more: Pick<LoggedEvent, 'reason' | 'until' | 'note'> = {},
  ): Promise<void> {
    const [store, { scope, id }] = await this.address(about);
    const { title = '', owner, lease } = about;
    const at = new Date().toISOString();
    await store.log(scope, toRecord({ at, what, id, title, owner, lease, ...more }));
  }

  async events(): Promise<(LoggedEvent & Pick<Task, 'vault'>)[]> {
    const all = await this.inEachScope(async (store, scope, vault) =>
      (await store.events(scope))
        .flatMap((text) => parseStored(text, LoggedEvent) ?? [])
        .map((event) => ({ ...event, id: qualifyId(event.id, vault), vault })),
    );
    return all.flat();
  }

  close(): void {
    this.opened?.then((store) => store.close()).catch(() => undefined);
  }

  private async inEachScope<T>(
    ask: (store: ClaimStore, scope: string, vault?: string) => Promise<T>,
  ): Promise<T[]> {
    const store = await this.open();
    const scopes = this.vaults.map((vault) => nameScope(vault, Boolean(this.settings.redisUrl)));
    return Promise.all(
      [...scopes, EVERYWHERE].map((scope, index) => ask(store, scope, this.vaults[index]?.label)),
    );
  }

  /** Returns the store, and what the store knows this task as. */
  private async address(task: Claimable): Promise<[ClaimStore, Subject]> {
    const store = await this.open();
    const scope = 'scope' in task ? task.scope : this.findScope(task);
    return [store, { id: toLocalId(task.id, scope), scope }];
  }

  private findScope({ id, source }: Pick<Task, 'id' | 'source'>): string {
    if (source !== 'vault') return EVERYWHERE;
    const vault = this.vaults.find((each) => couldHold(each, id));
    if (!vault) throw new Refusal('not-found', `${id} is not of a vault that is open.`);
    return nameScope(vault, Boolean(this.settings.redisUrl));
  }

  private open(): Promise<ClaimStore> {
    const { redisUrl, stateFolder } = this.settings;
    return (this.opened ??= redisUrl
      ? openRedisStore(redisUrl)
      : Promise.resolve(openLocalStore(stateFolder)));
  }
}

async function readOwners(
  store: ClaimStore,
  scope: string,
  vault?: string,
): Promise<{ claims: HeldClaim[]; finished: string[]; failed: FailedTask[] }> {
  const { claims, finished, failures } = await store.holdings(scope);
  const qualify = (id: string): string => qualifyId(id, vault);
  return {
    claims: claims.map(({ id, owner, expiresAt, about }) => {
      // A claim that release 0.1 took has nothing stored with it.
      const details = (about && parseStored(about, ClaimDetails)) || { former: [] };
      const subject = { id: qualify(id), scope, vault };
      return { ...mapIds(details, qualify), ...subject, owner, expiresAt: toIsoTime(expiresAt) };
    }),
    finished: finished.map(qualify),
    failed: failures
      .flatMap((text) => parseStored(text, FailureRecord) ?? [])
      .map((record) => ({ ...record, id: qualify(record.id), scope, vault })),
  };
}

const toLocalId = (id: string, scope: string): string =>
  scope === EVERYWHERE ? id : parseId(id).local;

const mapIds = (details: ClaimDetails, convert: (id: string) => string): ClaimDetails => ({
  ...details,
  former: details.former.map(convert),
  failedAs: details.failedAs && convert(details.failedAs),
});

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
