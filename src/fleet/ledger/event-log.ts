import { qualifyId } from '../../core/address';
import type { Task } from '../../core/task';
import { toRecord } from '../../disk/records';
import { readTrace } from '../../vault';
import type { HeldClaim } from './held';
import { listScopes } from './scopes';
import type { Claimable, SeatedStore } from './seated-store';
import { LoggedEvent, parseStored } from '../store/records';

/** An outcome is an event that ends the work on a task. It is recognised unparsed, since most events are renewals. */
const isOutcome = (event: string): boolean =>
  event.includes('"what":"finished"') || event.includes('"isWorked":true');

/** The event log is the stored record of what agents did. */
export class EventLog {
  constructor(private readonly store: SeatedStore) {}

  async log(
    about: Claimable & Partial<Pick<HeldClaim, 'title' | 'owner' | 'lease' | 'trace'>>,
    what: LoggedEvent['what'],
    more: Omit<LoggedEvent, 'at' | 'what' | 'id' | 'title' | 'owner' | 'lease'> = {},
  ): Promise<void> {
    const [store, { scope, id }] = await this.store.findAddress(about);
    const { title = '', owner, lease } = about;
    const at = new Date().toISOString();
    const path = readTrace(about.trace)?.path;
    const event = toRecord({ at, what, id, title, owner, lease, path, ...more });
    await store.log(scope, event, isOutcome(event));
  }

  async list({ onlyOutcomes = false } = {}): Promise<(LoggedEvent & Pick<Task, 'vault'>)[]> {
    const store = await this.store.open();
    // Two worktrees that are open together have one scope, whose events are listed once.
    const scopes = new Map(
      this.store
        .listSeats()
        .toReversed()
        .flatMap((seat) => listScopes(seat).map((scope) => [scope, seat.vault])),
    );
    const all = [...scopes].reverse().map(async ([scope, vault]) =>
      (await store.listEvents(scope))
        .filter((text) => !onlyOutcomes || isOutcome(text))
        .flatMap((text) => parseStored(text, LoggedEvent) ?? [])
        .map((event) => ({ ...event, id: qualifyId(event.id, vault), vault })),
    );
    return (await Promise.all(all)).flat();
  }
}
