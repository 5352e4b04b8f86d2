import { toRecord } from '../disk/records';
import { listScopes } from './owners';
import { toLocalId, type Claimable, type SeatedStore } from './seated-store';
import type { MarkDetails } from './store/records';

/** A mark keeps the other checkouts of a vault from handing out a task that is finished in one. */
export class Marks {
  constructor(private readonly store: SeatedStore) {}

  /** A mark must come before its task's claim ends. A to-do or an issue gets none, since its state is always read afresh. */
  async add(
    task: Claimable,
    { trace, path, former = [] }: Partial<MarkDetails> = {},
  ): Promise<void> {
    const [store, { id }, { scope, checkout }] = await this.store.address(task);
    const about = toRecord({ trace, path, former: former.map((each) => toLocalId(each, scope)) });
    if (checkout !== undefined) await store.mark({ scope, id }, checkout, about);
  }

  /** Lets the other checkouts claim a task again. With `isOwnOnly`, a mark that one of those made stays. */
  async remove(task: Claimable, { isOwnOnly = false } = {}): Promise<void> {
    const [store, { id }, seat] = await this.store.address(task);
    if (seat.checkout === undefined) return;
    for (const scope of listScopes(seat))
      await store.unmark({ scope, id }, isOwnOnly ? seat.checkout : undefined);
  }
}
