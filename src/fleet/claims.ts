import { basename } from 'node:path';
import { localStore } from './store/local';
import {
  asStored,
  detailsIn,
  eventsIn,
  failuresIn,
  type ClaimDetails,
  type FailureRecord,
} from './store/records';
import { RedisStore } from './store/redis';
import type { ClaimStore, Subject } from './store/store';
import type { LoggedEvent } from './store/events';
import type { Claim } from '../core/answers';
import { preferring } from '../core/collections';
import { messageOf, Refusal, TaskRefusal } from '../core/refusal';
import { SharedRuns } from '../core/shared-runs';
import { answersTo } from '../core/address';
import type { Task } from '../core/task';
import { NO_OWNERS, type Owners } from '../day/owners';
import { uniqueName } from '../disk/digest';
import { ignoreCodes } from '../disk/errors';
import { realPath } from '../disk/real-path';
import { configuredName } from '../vault';

export const DEFAULT_TTL_SECONDS = 30 * 60;
export const LONGEST_TTL_SECONDS = 30 * 86_400;

/** The scope of tasks from outside the vault, which are the same whichever vault is open. */
const EVERYWHERE = 'everywhere';

export interface HeldClaim extends Claim, Subject, ClaimDetails {}

export interface FailedTask extends FailureRecord, Subject {}

export type HeldOwners = Owners<HeldClaim, FailedTask>;

export type Claimable = Pick<Task, 'id' | 'source'> | Subject;

/** Which store to use, and the vaults whose tasks can be claimed in it. */
export interface ClaimSettings {
  vaults: string[];
  redisUrl?: string;
  stateFolder: string;
}

/** The claims on one vault's tasks, and on to-dos and issues, in whichever store is configured. */
export class Claims {
  private opened: Promise<ClaimStore> | undefined;
  private readonly shared = new SharedRuns();

  constructor(private readonly settings: ClaimSettings) {}

  owners(): Promise<HeldOwners> {
    return this.shared.run('owners', async () => {
      const all = await this.inEachScope(async (store, scope) => ({
        scope,
        ...(await store.holdings(scope)),
      }));
      const claims = all.flatMap(({ scope, claims }) =>
        claims.map(({ about, ...claim }) => ({ ...detailsIn(about), ...claim, scope })),
      );
      const failed = all.flatMap(({ scope, failures }) =>
        failuresIn(failures).map((record) => ({ ...record, scope })),
      );
      return {
        claims: new Map(claims.map((claim) => [claim.id, claim])),
        finished: new Set(all.flatMap(({ finished }) => finished)),
        failed: new Map(failed.map((task) => [task.id, task])),
      };
    });
  }

  /** For reads, which must answer even when the store is down. */
  ownersIfKnown(): Promise<HeldOwners> {
    const store = this.settings.redisUrl ? 'redis' : 'local';
    return this.owners().catch((error: unknown) => ({
      ...NO_OWNERS,
      problem: { message: messageOf(error), store },
    }));
  }

  /** The soonest to expire first. */
  async list(): Promise<HeldClaim[]> {
    return [...(await this.owners()).claims.values()].sort(
      (a, b) => Date.parse(a.expiresAt) - Date.parse(b.expiresAt),
    );
  }

  /** The claim that has or had this id, or the start of it. Refuses if another owner holds it. */
  async find(id: string, owner: string): Promise<HeldClaim | undefined> {
    const [claim, other] = preferring(
      [...(await this.owners()).claims.values()].filter((each) =>
        [each.id, ...each.former].some((known) => answersTo(known, id)),
      ),
      (each) => answersTo(each.id, id),
    );
    if (other)
      throw new Refusal(`Several claims have an id that starts with ${id}. Give more of it.`);
    if (claim && claim.owner !== owner) throw heldByAnother(claim, owner);
    return claim;
  }

  async take(
    task: Claimable,
    owner: string,
    ttlSeconds: number,
    given: Partial<ClaimDetails> = {},
  ): Promise<HeldClaim | undefined> {
    const store = await this.store();
    const subject = this.subjectOf(store, task);
    const details = { former: [], lease: uniqueName(), ...given };
    const claim = await store.take(subject, owner, milliseconds(ttlSeconds), asStored(details));
    return claim && { ...details, ...claim, ...subject };
  }

  /** Undefined unless this owner holds it now. */
  async renew(task: Claimable, owner: string, ttlSeconds: number): Promise<Claim | undefined> {
    const store = await this.store();
    return store.renew(this.subjectOf(store, task), owner, milliseconds(ttlSeconds));
  }

  /** False unless this owner holds it now. */
  async release(task: Claimable, owner: string): Promise<boolean> {
    const store = await this.store();
    return store.release(this.subjectOf(store, task), owner);
  }

  /** Ends anyone's claim on a task, because the task is finished. */
  async finish(task: Claimable): Promise<void> {
    const store = await this.store();
    const subject = this.subjectOf(store, task);
    await store.finish(subject);
    // Only a note takes time to sync. A to-do's or an issue's own state is always read afresh.
    if (subject.scope === EVERYWHERE) await store.reopen(subject);
  }

  /** Lets a task that was finished be claimed again. */
  async reopen(task: Claimable): Promise<void> {
    const store = await this.store();
    await store.reopen(this.subjectOf(store, task));
  }

  /** Undefined forgets them. */
  async setFailures({ scope, id }: Subject, record: FailureRecord | undefined): Promise<void> {
    await (await this.store()).setFailures({ scope, id }, record && asStored(record));
  }

  /** Adds to the activity record. */
  async log(
    about: Claimable & Partial<Pick<HeldClaim, 'title' | 'owner' | 'lease'>>,
    what: LoggedEvent['what'],
    more: Pick<LoggedEvent, 'reason' | 'until'> = {},
  ): Promise<void> {
    const { id, title = '', owner, lease } = about;
    const store = await this.store();
    const event = { at: new Date().toISOString(), what, id, title, owner, lease, ...more };
    await store.log(this.subjectOf(store, about).scope, asStored(event));
  }

  async events(): Promise<LoggedEvent[]> {
    return eventsIn((await this.inEachScope((store, scope) => store.events(scope))).flat());
  }

  close(): void {
    this.opened?.then((store) => store.close()).catch(() => undefined);
  }

  private async inEachScope<T>(
    ask: (store: ClaimStore, scope: string) => Promise<T>,
  ): Promise<T[]> {
    const store = await this.store();
    return Promise.all(
      [...new Set([this.vaultScope(store), EVERYWHERE])].map((scope) => ask(store, scope)),
    );
  }

  private subjectOf(store: ClaimStore, task: Claimable): Subject {
    if ('scope' in task) return { id: task.id, scope: task.scope };
    return { id: task.id, scope: task.source === 'vault' ? this.vaultScope(store) : EVERYWHERE };
  }

  /** On one machine a vault is its folder. Across machines it can only be its name. */
  private vaultScope({ isShared }: ClaimStore): string {
    const [vault] = this.settings.vaults;
    if (!vault) return EVERYWHERE;
    const folder = ignoreCodes(['ENOENT'], () => realPath(vault)) ?? vault;
    return `vault ${isShared ? (configuredName(vault) || basename(folder)).normalize() : folder}`;
  }

  private store(): Promise<ClaimStore> {
    const { redisUrl, stateFolder } = this.settings;
    return (this.opened ??= redisUrl
      ? RedisStore.open(redisUrl)
      : Promise.resolve(localStore(stateFolder)));
  }
}

export const isOwnerName = (owner: string): boolean => /^(?=.*\S)\P{Cc}{1,200}$/u.test(owner);

const milliseconds = (seconds: number): number => Math.ceil(seconds * 1000);

export const publicClaim = ({ id, owner, expiresAt, title, since }: Claim): Claim => ({
  id,
  owner,
  expiresAt,
  title,
  since,
});

export const heldByAnother = (claim: Claim, owner: string): Refusal =>
  new TaskRefusal(
    `${claim.id} is held by ${claim.owner} until ${claim.expiresAt}, not by ${owner}. Nothing was changed.`,
    (name) => `${name(claim.id)} is held by ${claim.owner}, not by ${owner}. Nothing was changed.`,
  );
