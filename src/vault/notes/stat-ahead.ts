import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { isSameList } from '../files/same';
import { STAMP_BYTES, Stamps, type Stamp } from './stamps';
import type { SharedStamps, StatOrder } from './stat-orders';

/** Fewer notes are stat-ed in a few milliseconds, which is not worth a thread's memory. */
export const FEWEST_STAT_AHEAD = 2000;

/** A note's stamp, if the thread has taken it. If not, the caller stats the note and the thread skips it. */
export type StampFinder = (path: string) => Stamp | undefined;

/**
 * Shares a scan's stats with a second thread, since they are most of its time in a large vault.
 * The scan never waits for that thread, so one that is slow or has failed changes no answer.
 */
export class StatAhead {
  private thread: Worker | undefined;
  private canStart = true;
  private paths: string[] = [];
  private indexes = new Map<string, number>();
  /** Reused, since V8 does not count shared memory, and would let hundreds of megabytes of it pile up. */
  private shared = roomFor(0);
  private turn = 0;

  constructor(
    private readonly root: string,
    private readonly script: string,
    private readonly cores = availableParallelism(),
  ) {}

  /** Each call is a turn of its own, so every stamp that it gives was taken after the call. */
  begin(paths: string[]): StampFinder | undefined {
    if (paths.length < FEWEST_STAT_AHEAD || this.cores < 2) return undefined;
    const isKnown = isSameList(this.paths, paths);
    if (!isKnown) {
      this.paths = paths;
      this.indexes = new Map(paths.map((path, index) => [path, index]));
    }
    if (paths.length > this.shared.turns.length) this.shared = roomFor(paths.length * 2);
    const { indexes, shared } = this;
    const turn = ++this.turn;
    const order: StatOrder = { ...shared, turn, paths: isKnown ? undefined : paths };
    if (this.canStart) this.start();
    this.thread?.postMessage(order);

    const stamps = new Stamps(shared.memory);
    return (path) => {
      // Once a later scan has begun, the thread may be writing over this one's stamps.
      const index = turn === this.turn ? indexes.get(path) : undefined;
      return index !== undefined && Atomics.exchange(shared.turns, index, -turn) === turn
        ? stamps.at(index)
        : undefined;
    };
  }

  close(): void {
    this.canStart = false;
    void this.thread?.terminate();
  }

  private start(): void {
    this.canStart = false;
    try {
      this.thread = new Worker(this.script, { workerData: this.root }).on('error', () => undefined);
      this.thread.unref();
    } catch {
      // The system allows no thread, so the scan stats every note itself.
    }
  }
}

const roomFor = (paths: number): SharedStamps => ({
  memory: new SharedArrayBuffer(paths * STAMP_BYTES),
  turns: new Int32Array(new SharedArrayBuffer(paths * Int32Array.BYTES_PER_ELEMENT)),
});
