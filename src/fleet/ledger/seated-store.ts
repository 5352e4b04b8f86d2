import { existsSync } from 'node:fs';
import { parseId } from '../../core/address';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import type { Vault } from '../../vault';
import { couldHold, EVERYWHERE, findSeat, type Seat } from './scopes';
import { openLocalStore } from '../store/local';
import { openRedisStore } from '../store/redis';
import type { ClaimStore, Subject } from '../store/store';

export type Claimable = Pick<Task, 'id' | 'vault'> & (Pick<Task, 'source'> | Subject);

/** Claims are kept in Redis if there is an address, and otherwise in the state folder. */
export interface ClaimSettings {
  redisUrl?: string;
  /** The user has chosen local claims, though the machine may have used Redis. */
  declinesRedis?: boolean;
  stateFolder: string;
}

/**
 * Opens the configured store on first use, and says where each task belongs in it. The store holds
 * local ids, so that a claim holds however its vault is opened.
 */
export class SeatedStore {
  /** Several machines may use the store. */
  readonly isShared: boolean;
  private opened: Promise<ClaimStore> | undefined;
  private readonly lastSeats = new Map<Vault, Seat>();

  constructor(
    private readonly settings: ClaimSettings,
    private readonly vaults: Vault[],
  ) {
    this.isShared = Boolean(settings.redisUrl);
  }

  open(): Promise<ClaimStore> {
    const { redisUrl, stateFolder } = this.settings;
    return (this.opened ??= redisUrl
      ? openRedisStore(redisUrl)
      : Promise.resolve(openLocalStore(stateFolder)));
  }

  close(): void {
    this.opened?.then((store) => store.close()).catch(() => undefined);
  }

  listSeats(): Seat[] {
    return [...this.vaults.map((vault) => this.findVaultSeat(vault)), { scope: EVERYWHERE }];
  }

  /** Returns the store, what the store knows this task as, and the seat of the task's vault. */
  async findAddress(task: Claimable): Promise<[ClaimStore, Subject, Seat]> {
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
    return this.findVaultSeat(vault);
  }

  /** A worktree that is removed no longer says whose it was, and its agent must still be able to release. */
  private findVaultSeat(vault: Vault): Seat {
    const last = this.lastSeats.get(vault);
    const seat = last && !existsSync(vault.root) ? last : findSeat(vault, this.isShared);
    this.lastSeats.set(vault, seat);
    return seat;
  }
}

export const toLocalId = (id: string, scope: string): string =>
  scope === EVERYWHERE ? id : parseId(id).local;
