// A mark has done its work in a checkout once its tick has arrived there. Only that checkout needs
// to know, so its arrivals stay in the state folder, whichever store has the marks.
import { describeHead } from '../../disk/worktrees';
import type { Seat } from './scopes';
import { openLocalStore } from '../store/local';
import type { ClaimStore } from '../store/store';

export interface Arrival {
  /** This is the stamp of the mark whose tick was seen. */
  stamp: string;
  /** A tick that was seen on another branch has not been merged into this one. */
  isOnThisBranch: boolean;
}

const toScope = ({ scope, checkout = '' }: Seat): string => `arrivals ${checkout} ${scope}`;

/** Each arrival is stored as a local mark, so that it too lasts for a week. A fault only leaves a mark in force. */
export class Arrivals {
  private readonly store: ClaimStore;

  constructor(stateFolder: string) {
    this.store = openLocalStore(stateFolder);
  }

  /** Gives a checkout's arrivals, by their tasks' local ids. */
  async read(seat: Seat): Promise<Map<string, Arrival>> {
    const stored = (await attempt(() => this.store.listMarks(toScope(seat)))) ?? [];
    const head = stored.length > 0 && describeHead(seat.folder);
    return new Map(
      stored.map(({ id, checkout, about }) => [
        id,
        { stamp: about, isOnThisBranch: checkout === head },
      ]),
    );
  }

  async add(seat: Seat, id: string, stamp: string): Promise<void> {
    const subject = { scope: toScope(seat), id };
    await attempt(() => this.store.mark(subject, describeHead(seat.folder), stamp));
  }

  async remove(seat: Seat, id: string): Promise<void> {
    await attempt(() => this.store.unmark({ scope: toScope(seat), id }));
  }
}

/** Gives undefined if the step throws or rejects. */
const attempt = <T>(step: () => T | Promise<T>): Promise<T | undefined> =>
  Promise.resolve()
    .then(step)
    .catch(() => undefined);
