import { isDeepStrictEqual } from 'node:util';
import type { Day } from '../core/day';
import type { SourceName } from '../core/task';
import { isCheap, type Reading, type Source } from '../sources/contract/source';
import type { DayContext } from './context';
import { NO_OWNERS, type Owners } from './owners';
import { CoalescingQueue } from '../core/coalescing-queue';
import { listAliases } from './links';
import { pendingChecks, readSource, tomorrowOf, type ReadResult } from './read-result';

/**
 * Why a read is wanted. A `hint` is anything that merely suggests a change, and reads a source
 * only once its `minIntervalMs` is over. A `decision` reads every source, and `everything` every byte as well.
 */
export type ReadReason = 'hint' | 'decision' | 'everything';

/** The passing of time, which a test supplies. */
export interface Timer {
  now(): number;
  /** Returns the function that cancels the job. */
  after(ms: number, job: () => void): () => void;
}

const SYSTEM_TIMER: Timer = {
  now: () => Date.now(),
  after(ms, job) {
    const timeout = setTimeout(job, ms).unref();
    return () => clearTimeout(timeout);
  },
};

/** One source's queue, and its latest reading. */
interface SourceState {
  source: Source;
  queue: CoalescingQueue;
  wanted?: { everyByte: boolean };
  lastRead?: { at: number; day: Day };
  /** Set while a hint waits for the source's interval to be over. */
  cancelPutOff?: () => void;
  reading?: Reading;
  /** The aliases that the reading has been asked about. */
  lookedUp: Set<string>;
}

/**
 * A ReadResult that fills in as the sources answer. Each has a queue of its own, so a slow one delays
 * no other, and a source's readings arrive in order: an older one never replaces a newer.
 */
export class LiveReads {
  /** Whether tomorrow's top is verified too, as the review needs. */
  looksAhead = false;
  private owners: Owners = NO_OWNERS;
  private readonly states: SourceState[];
  private readonly ownersQueue = new CoalescingQueue(() => this.readOwners());

  constructor(
    private readonly context: DayContext,
    private readonly onChange: () => void,
    private readonly timer = SYSTEM_TIMER,
  ) {
    this.states = context.sources.map((source) => {
      const state: SourceState = {
        source,
        queue: new CoalescingQueue(() => this.advance(state)),
        lookedUp: new Set(),
      };
      return state;
    });
  }

  get readResult(): ReadResult {
    const readings = this.states.flatMap(({ reading }) => reading ?? []);
    return { clock: this.context.clock(), readings, owners: this.owners };
  }

  /** The sources that have not answered yet, even once. */
  get pending(): SourceName[] {
    return this.states.filter(({ reading }) => !reading).map(({ source }) => source.name);
  }

  /** `cheap` settles when the sources with no minimum interval have answered, and `all` when all is done. */
  refresh(reason: ReadReason): { cheap: Promise<void>; all: Promise<void> } {
    const { day } = this.context.clock();
    const owners = this.ownersQueue.run();
    const runs = this.states.map((state) => {
      const { source, lastRead, wanted } = state;
      const restMs =
        reason === 'hint' && lastRead?.day === day
          ? (source.minIntervalMs ?? 0) - Math.abs(this.timer.now() - lastRead.at)
          : 0;
      if (restMs > 0) this.putOff(state, restMs);
      else state.wanted = { everyByte: reason === 'everything' || (wanted?.everyByte ?? false) };
      return { state, done: state.queue.run() };
    });
    // What one source says can link to another's task, or lift it into the top, so a last round follows.
    const settle = async (some: typeof runs): Promise<void> => {
      await allOf(some.map(({ done }) => done));
      await allOf(some.map(({ state }) => state.queue.run()));
    };
    const cheap = settle(runs.filter(({ state }) => isCheap(state.source)));
    const all = allOf([cheap, owners]).then(() => settle(runs));
    // A caller waits for only one of the two, and hears of a failure through that one.
    for (const each of [cheap, all]) each.catch(() => undefined);
    return { cheap, all };
  }

  /** A hint may be the only sign of a change, so it is given again when the source may be read. */
  private putOff(state: SourceState, ms: number): void {
    state.cancelPutOff ??= this.timer.after(ms, () => {
      state.cancelPutOff = undefined;
      this.refresh('hint');
    });
  }

  private async advance(state: SourceState): Promise<void> {
    const { source, wanted } = state;
    if (wanted) {
      const clock = this.context.clock();
      state.wanted = undefined;
      state.cancelPutOff?.();
      state.cancelPutOff = undefined;
      state.lastRead = { at: this.timer.now(), day: clock.day };
      const reading = await readSource(source, { clock, ...wanted });
      state.lookedUp.clear();
      // The reading is shown only with its links, or a finished line would come back for a moment.
      state.reading = await this.withNewLinks(state, reading);
      this.onChange();
    } else if (state.reading) {
      const before = state.reading;
      state.reading = await this.withNewLinks(state, before);
      if (state.reading !== before) this.onChange();
    }
    // Until the local sources have answered, the top is not known, and a check could be wasted.
    if (this.states.some((each) => !each.reading && isCheap(each.source))) return;
    while (state.reading?.verify) {
      const ids = this.pendingChecks(source.name);
      if (ids.length === 0) break;
      state.reading = await state.reading.verify(ids);
      this.onChange();
    }
  }

  private async withNewLinks({ lookedUp }: SourceState, reading: Reading): Promise<Reading> {
    if (!reading.lookUpLinks) return reading;
    const { readings, clock } = this.readResult;
    const aliases = listAliases(readings, clock.day).filter((alias) => !lookedUp.has(alias));
    for (const alias of aliases) lookedUp.add(alias);
    return aliases.length > 0 ? reading.lookUpLinks(aliases) : reading;
  }

  private pendingChecks(name: SourceName): string[] {
    const { readResult } = this;
    const ahead = this.looksAhead ? pendingChecks(tomorrowOf(readResult), name) : [];
    return [...new Set([...pendingChecks(readResult, name), ...ahead])];
  }

  private async readOwners(): Promise<void> {
    const owners = await this.context.claims.ownersIfKnown();
    if (isDeepStrictEqual(owners, this.owners)) return;
    this.owners = owners;
    this.onChange();
  }
}

async function allOf(runs: Promise<void>[]): Promise<void> {
  await Promise.all(runs);
}
