import { isDeepStrictEqual } from 'node:util';
import type { NamedSource } from '../core/answers';
import type { Day } from '../core/day';
import { isCheap, type Reading, type Source } from '../sources/contract/source';
import { withEvents, type DayContext } from './context';
import { NO_OWNERS, type Owners } from './owners';
import type { Ranked } from '../core/rank';
import { SharedRuns } from '../core/shared-runs';
import type { Task } from '../core/task';
import { DayView } from './day-view';
import { readSource, takeTop, verifyTop, listAliases } from './read';

/**
 * This says why a read is wanted. A `hint` merely suggests a change, and reads a source only once
 * its `minIntervalMs` is over. A `decision` reads every source, and `everything` reads every byte
 * as well.
 */
export type ReadReason = 'hint' | 'decision' | 'everything';

/** A job that names a day reads nothing again, and only asks about new links and about that day's top. */
type Job = ReadReason | 'today' | 'tomorrow';

/** A test supplies its own timer, so that it need not wait for a source's interval. */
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

interface SourceState {
  source: Source;
  lastRead?: { at: number; day: Day };
  /** This is set while a hint waits for the source's interval to be over. */
  cancelPutOff?: () => void;
  reading?: Reading;
  /** The reading has been asked about these aliases already. */
  lookedUp: Set<string>;
}

/**
 * This class keeps a day view that fills in as the sources answer. Each source has a queue of its
 * own, so a slow one delays no other, and an older reading never replaces a newer one.
 */
export class LiveReads {
  private owners: Owners = NO_OWNERS;
  private readonly states: SourceState[];
  private readonly runs = new SharedRuns();

  constructor(
    private readonly context: DayContext,
    private readonly onChange: () => void,
    private readonly timer = SYSTEM_TIMER,
  ) {
    this.states = withEvents(context).sources.map((source) => ({ source, lookedUp: new Set() }));
  }

  get view(): DayView {
    const readings = this.states.flatMap(({ reading }) => reading ?? []);
    return new DayView(this.context.clock(), readings, this.owners);
  }

  /** Lists the sources that have not answered yet, even once. */
  get pending(): NamedSource[] {
    return this.states
      .filter(({ reading }) => !reading)
      .map(({ source }) => ({ name: source.name, vault: source.label }));
  }

  /** `cheap` settles when the sources with no minimum interval have answered, and `all` when all is done. */
  refresh(reason: ReadReason): { cheap: Promise<void>; all: Promise<void> } {
    const { day } = this.context.clock();
    const owners = this.runs.run('owners', () => this.readOwners());
    const runs = this.states.map((state) => {
      const { source, lastRead } = state;
      const restMs =
        reason === 'hint' && lastRead?.day === day
          ? (source.minIntervalMs ?? 0) - Math.abs(this.timer.now() - lastRead.at)
          : 0;
      if (restMs > 0) this.putOff(state, restMs);
      return { state, done: this.queue(state, restMs > 0 ? undefined : reason) };
    });
    // What one source says can link to another's task, or lift it into the top, so a last round follows.
    const settle = async (some: typeof runs): Promise<void> => {
      await Promise.all(some.map(({ done }) => done));
      await Promise.all(some.map(({ state }) => this.queue(state)));
    };
    const cheap = settle(runs.filter(({ state }) => isCheap(state.source)));
    const all = Promise.all([cheap, owners])
      .then(() => this.context.claims.marks.recordArrivals(this.view))
      .then(() => settle(runs));
    // A caller waits for only one of the two, and hears of a failure through that one.
    for (const each of [cheap, all]) each.catch(() => undefined);
    return { cheap, all };
  }

  /** Lets the next hint read the sources of these tasks at once, since Freshlist itself has changed them. */
  outdate(tasks: Pick<Task, 'source'>[]): void {
    for (const state of this.states)
      if (tasks.some(({ source }) => source === state.source.name)) state.lastRead = undefined;
  }

  /** Verifies tomorrow's top in the present readings, as the review needs. A result counts as a change. */
  lookAhead(): void {
    for (const state of this.states) this.queue(state, 'tomorrow').catch(() => undefined);
  }

  private queue(state: SourceState, job: Job = 'today'): Promise<void> {
    return this.runs.runFor(`source ${state.source.id}`, job, (all) => this.advance(state, all));
  }

  /** A hint may be the only sign of a change, so it is given again when the source may be read. */
  private putOff(state: SourceState, ms: number): void {
    state.cancelPutOff ??= this.timer.after(ms, () => {
      state.cancelPutOff = undefined;
      this.refresh('hint');
    });
  }

  private async advance(state: SourceState, jobs: Job[]): Promise<void> {
    const { source, reading: before } = state;
    const isReadWanted = jobs.some((job) => job !== 'today' && job !== 'tomorrow');
    const reading = isReadWanted ? await this.read(state, jobs) : before;
    // The reading is shown only with its links, or a finished line would come back for a moment.
    state.reading = reading && (await this.withNewLinks(state, reading));
    if (state.reading !== before) this.onChange();
    // Until the local sources have answered, the top is not known, and a check could be wasted.
    if (this.states.some((each) => !each.reading && isCheap(each.source))) return;
    const listTop = (view: DayView): Ranked[] =>
      (jobs.includes('tomorrow') ? [view, view.tomorrow()] : [view])
        .flatMap((each) => takeTop(each.shortlist()))
        .filter(({ candidate }) => candidate.task.source === source.name);
    if (state.reading?.verify)
      await verifyTop(this.view, listTop, (checked) => {
        state.reading = checked;
        this.onChange();
      });
  }

  private read(state: SourceState, jobs: Job[]): Promise<Reading> {
    const clock = this.context.clock();
    state.cancelPutOff?.();
    state.cancelPutOff = undefined;
    state.lastRead = { at: this.timer.now(), day: clock.day };
    state.lookedUp.clear();
    const isRefresh = jobs.includes('everything');
    return readSource(state.source, { clock, everyByte: isRefresh, isForAgenda: isRefresh });
  }

  private async withNewLinks({ lookedUp }: SourceState, reading: Reading): Promise<Reading> {
    if (!reading.lookUpLinks) return reading;
    const { readings, clock } = this.view;
    const aliases = listAliases(readings, clock.day).filter((alias) => !lookedUp.has(alias));
    for (const alias of aliases) lookedUp.add(alias);
    return aliases.length > 0 ? reading.lookUpLinks(aliases) : reading;
  }

  private async readOwners(): Promise<void> {
    const owners = await this.context.claims.ownersIfKnown();
    if (isDeepStrictEqual(owners, this.owners)) return;
    this.owners = owners;
    this.onChange();
  }
}
