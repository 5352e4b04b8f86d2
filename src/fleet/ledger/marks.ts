import { qualifyId } from '../../core/address';
import { getOrMake } from '../../core/collections';
import type { DayView } from '../../day/day-view';
import type { FinishedMark } from '../../day/owners';
import { digest, uniqueName } from '../../disk/digest';
import { toRecord } from '../../disk/records';
import type { Arrivals } from './arrivals';
import { listScopes, type Seat } from './scopes';
import { toLocalId, type Claimable, type SeatedStore } from './seated-store';
import { MarkDetails, parseStored } from '../store/records';
import type { StoredMark } from '../store/store';

/** This task is about to be marked, and its mark will store these details. */
export interface TaskToMark {
  task: Claimable;
  details: MarkDetails;
}

export interface SeatMarks {
  byId: Map<string, SeatMark>;
  /** These tasks were seen ticked in this checkout, and have been reopened in another since. */
  reopened: Set<string>;
}

interface SeatMark extends StoredMark {
  /** The stamp tells this mark from an earlier one on the same task. */
  stamp: string;
  /** A mark hides nothing in the checkout that made it, or in one that its tick has reached. */
  isInForce: boolean;
}

/** Gives a stored mark the ids that its task has beside the other open vaults. */
export function toFinishedMark(
  { id, about, stamp }: SeatMark,
  vault: string | undefined,
): FinishedMark {
  const { former = [], ...place } = parseStored(about, MarkDetails) ?? {};
  const qualify = (local: string): string => qualifyId(local, vault);
  return { ...place, id: qualify(id), former: former.map(qualify), stamp, isStrict: true };
}

/** A mark keeps the other checkouts of a vault from handing out a task that is finished in one. */
export class Marks {
  constructor(
    private readonly store: SeatedStore,
    private readonly arrivals: Arrivals,
  ) {}

  /** Reads the marks as one checkout sees them, with local ids. */
  async read(seat: Seat): Promise<SeatMarks> {
    if (seat.checkout === undefined) return { byId: new Map(), reopened: new Set() };
    const store = await this.store.open();
    const [stored, arrivals] = await Promise.all([
      store.listMarks(seat.scope),
      this.arrivals.read(seat),
    ]);
    const byId = new Map(
      stored.map((mark) => {
        const [stamp, arrival] = [digest(mark.about), arrivals.get(mark.id)];
        const hasArrived = arrival?.stamp === stamp && arrival.isOnThisBranch;
        return [
          mark.id,
          { ...mark, stamp, isInForce: mark.checkout !== seat.checkout && !hasArrived },
        ];
      }),
    );
    return { byId, reopened: new Set([...arrivals.keys()].filter((id) => !byId.has(id))) };
  }

  /** Lists the marks of every open vault, whether or not they are in force here. */
  async list(): Promise<FinishedMark[]> {
    const all = this.store
      .listSeats()
      .map(async (seat) =>
        [...(await this.read(seat)).byId.values()].map((mark) => toFinishedMark(mark, seat.vault)),
      );
    return (await Promise.all(all)).flat();
  }

  /**
   * Marks tasks, which must be done before their claims end. A to-do or an issue gets no mark, since
   * its state is always read afresh. `wereOpen` is false if the ticks were there already.
   */
  async add(tasks: TaskToMark[], { wereOpen }: { wereOpen: boolean }): Promise<void> {
    const known = new Map<string, Promise<SeatMarks>>();
    for (const { task, details } of tasks) {
      const [store, { id }, seat] = await this.store.findAddress(task);
      const { scope, checkout } = seat;
      if (checkout === undefined) continue;
      const earlier = (await getOrMake(known, scope, () => this.read(seat))).byId.get(id);
      // A new mark would hide the task where the earlier was made, which is right only after an untick.
      if (earlier && (earlier.isInForce || !wereOpen)) {
        if (earlier.isInForce) await this.arrivals.add(seat, id, earlier.stamp);
        continue;
      }
      const former = details.former.map((each) => toLocalId(each, scope));
      const about = toRecord({ ...details, former, name: uniqueName() });
      await store.mark({ scope, id }, checkout, about);
      await this.arrivals.add(seat, id, digest(about));
    }
  }

  /** Remembers the ticks of other checkouts that a read has found here, so that unticking one here works. */
  async recordArrivals(view: DayView): Promise<void> {
    if (view.owners.finished.size === 0) return;
    for (const { id, stamp } of view.followedOwners().arrived ?? []) {
      // A read must answer even if its vault's configuration has just gone wrong.
      const address = await this.store.findAddress({ id, source: 'vault' }).catch(() => undefined);
      if (!address || !stamp) continue;
      const [, subject, seat] = address;
      await this.arrivals.add(seat, subject.id, stamp);
    }
  }

  /** A task that is handed out where its mark is not in force has been unticked there, and is open everywhere. */
  async removeOnHandOut(task: Claimable): Promise<void> {
    const [store, { id }, seat] = await this.store.findAddress(task);
    const { byId, reopened } = await this.read(seat);
    const mark = byId.get(id);
    if (mark && !mark.isInForce) await store.unmark({ scope: seat.scope, id }, mark.checkout);
    if (mark ?? reopened.has(id)) await this.arrivals.remove(seat, id);
  }

  /** Lets the other checkouts claim a task again. With `isOwnOnly`, a mark that one of those made stays. */
  async remove(task: Claimable, { isOwnOnly = false } = {}): Promise<void> {
    const [store, { id }, seat] = await this.store.findAddress(task);
    if (seat.checkout === undefined) return;
    for (const scope of listScopes(seat))
      await store.unmark({ scope, id }, isOwnOnly ? seat.checkout : undefined);
    await this.arrivals.remove(seat, id);
  }
}
