// This file keeps a run's agents busy until no work can come free.
import { hostname } from 'node:os';
import pLimit from 'p-limit';
import { problemInWords, type Selection } from '../core/answers';
import { countReasons } from '../core/lists';
import { describeError } from '../core/refusal';
import type { Task } from '../core/task';
import type { PassedOver } from '../day/select';
import { uniqueName } from '../disk/digest';
import { suggest, type SuggestRequest } from '../fleet/claiming';
import { supports } from '../sources';
import { Job, type JobContext } from './job';
import { GRACE_MS } from './process-tree';
import { checkProgram } from './program';
import type { Outcome, WorkReport } from './request';

/** While an agent is idle, the runner looks for work at least this often, since a person may add some. */
const LONGEST_WAIT_MS = 15_000;
/** Another owner's claim ends without a word to the runner, so it looks this often while it awaits one. */
const WATCHING_MS = 2000;
const RETRY_MS = 2000;
/** A task that is handed out and taken back this often would be so for ever. */
const MOST_STOPS = 3;
/** This matches the names that `nameOwner` gives, in any runner. */
const RUNNER_OWNER = /^work-[\w-]+-\d+-[\da-f]{8}$/;
/** An idle runner gives up when claiming has failed, or a source has been down, for this long. */
const PATIENCE_MS = 60_000;

export class Run {
  /** This counts, by reason, the matches that the latest claim passed over. */
  omitted: Record<string, number> = {};
  /** These are the titles of the issues whose command failed, which this run does not try again. */
  readonly failed: string[] = [];
  private readonly jobs = new Set<Job>();
  /** These tasks are not taken now: their commands are running, or taking them again would repeat work. */
  private readonly except = new Set<string>();
  private readonly stops = new Map<string, number>();
  private readonly finished: string[] = [];
  private readonly unrecorded: string[] = [];
  /** These maps give titles by id, as of the latest claim, so they include what other runners have parked. */
  private parked = new Map<string, string>();
  private blocked = new Map<string, string>();
  private hasAnswered = false;
  private failingSince: number | undefined;
  private sourceDownSince: number | undefined;
  /** This error ends the run, once the commands that are running have ended. */
  private fatal: { error: unknown } | undefined;
  private interruptions = 0;
  /** This many jobs have ended. */
  private ended = 0;
  private readonly inTurn = pLimit(1);
  private wake = (): void => undefined;

  constructor(private readonly context: Omit<JobContext, 'inTurn'>) {}

  async work(): Promise<WorkReport> {
    const { request } = this.context;
    checkProgram(request.command);
    for (;;) {
      // A job that ends while the claims are made may have freed a task, so its call of `wake` must not be missed.
      const woken = new Promise<void>((resolve) => (this.wake = resolve));
      const { ended } = this;
      const isTaking = !this.fatal && this.interruptions === 0;
      const waitMs = isTaking && this.jobs.size < request.agents ? await this.claim() : undefined;
      if (this.jobs.size === 0 && this.ended === ended && waitMs === undefined) break;
      const timer = setTimeout(this.wake, Math.min(waitMs ?? Infinity, LONGEST_WAIT_MS));
      await woken;
      clearTimeout(timer);
    }
    if (this.fatal) throw this.fatal.error;
    return this.report();
  }

  /** Stops every command and takes no more tasks. A second call kills the commands at once. */
  interrupt(): void {
    this.interruptions++;
    for (const job of this.jobs) job.interrupt(this.interruptions === 1 ? GRACE_MS : 0);
    this.wake();
  }

  /** Claims a task for each idle agent, from one read. Returns when to ask again, if work may come free. */
  private async claim(): Promise<number | undefined> {
    const { app, request, tell } = this.context;
    const { where, ttl } = request;
    let passedOver: PassedOver[] = [];
    let mayComeFree = (): boolean => false;
    const onPassedOver: SuggestRequest['onPassedOver'] = (...told) =>
      void ([passedOver, mayComeFree] = told);
    const asked = { where, ttl, limit: 1, except: this.except, onPassedOver };
    const results = await Promise.allSettled(
      Array.from({ length: request.agents - this.jobs.size }, async () => {
        const answer = await suggest(app, { ...asked, claim: nameOwner() });
        this.start(answer);
        return answer;
      }),
    );
    const answers = results.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    this.hasAnswered ||= answers.length > 0;
    const failure = results.find((each) => each.status === 'rejected');
    if (failure) return this.tolerate(failure.reason);
    this.failingSince = undefined;
    for (const problem of answers[0]?.sources.flatMap(({ problems }) => problems) ?? []) {
      const key = problemInWords({ ...problem, line: undefined });
      tell({ what: 'problem', message: problemInWords(problem), key });
    }
    const listTitles = (wanted: string): [string, string][] =>
      passedOver.filter(({ reason }) => reason === wanted).map(({ task }) => [task.id, task.title]);
    this.parked = new Map(listTitles('parked'));
    this.blocked = new Map(listTitles('blocked'));
    this.omitted = countReasons(passedOver);
    const empty = answers.find(({ claim }) => !claim);
    const isLeftToSource = empty?.retryAfter !== undefined && !mayComeFree();
    if (!isLeftToSource) this.sourceDownSince = undefined;
    if (!empty) return undefined;
    if (empty.hint) tell({ what: 'problem', message: empty.hint });
    const isWatching = passedOver.some(({ task }) => this.mayInherit(task));
    const { retryAfter = Infinity } = empty;
    const isWorthWaiting = !isLeftToSource || this.awaitsSource(empty);
    const retryMs = isWorthWaiting ? retryAfter * 1000 : Infinity;
    const waitMs = Math.min(retryMs, isWatching ? WATCHING_MS : Infinity);
    if (waitMs === Infinity) return undefined;
    if (this.jobs.size === 0) tell({ what: 'waiting', omitted: this.omitted });
    return waitMs;
  }

  /** A vault that fails needs a person. Another source may come back, or may have a token that never will. */
  private awaitsSource({ sources }: Selection): boolean {
    const down = sources.filter(({ state, problems }) => state !== 'fresh' || problems.length > 0);
    this.sourceDownSince ??= Date.now();
    const mayReturn = down.some(({ name }) => name !== 'vault');
    if (mayReturn && Date.now() - this.sourceDownSince < PATIENCE_MS) return true;
    const message = 'A source cannot be read, and the run does not wait for its tasks.';
    this.context.tell({ what: 'problem', message });
    return false;
  }

  /**
   * Says whether a task's holder may leave it to this run: another runner may die, and a claim that
   * is about to end may be a dead agent's. The owner that started this run is not waited for.
   */
  private mayInherit({ claimedBy: owner, claimedUntil = '' }: Task): boolean {
    const own = [this.context.app.actor.owner, ...[...this.jobs].map(({ claim }) => claim.owner)];
    if (owner === undefined || own.includes(owner)) return false;
    return RUNNER_OWNER.test(owner) || Date.parse(claimedUntil) - Date.now() <= LONGEST_WAIT_MS;
  }

  /** An error in the first claim is the user's to correct. A later one, such as Redis being away, may pass. */
  private tolerate(error: unknown): number | undefined {
    this.failingSince ??= Date.now();
    const isHopeless = this.jobs.size === 0 && Date.now() - this.failingSince > PATIENCE_MS;
    if (!this.hasAnswered || isHopeless) {
      this.fatal ??= { error };
      return undefined;
    }
    this.context.tell({ what: 'problem', message: describeError(error) });
    return RETRY_MS;
  }

  private start({ claim, suggestions: [first] }: Selection): void {
    if (!claim || !first) return;
    const job = new Job({ ...this.context, inTurn: this.inTurn }, claim, first.task);
    this.jobs.add(job);
    this.except.add(claim.id);
    if (this.interruptions > 0) job.interrupt(0);
    void job
      .run()
      .then((outcome) => this.count(job, outcome))
      .catch((error: unknown) => (this.fatal ??= { error }))
      .finally(() => {
        this.jobs.delete(job);
        this.ended++;
        this.wake();
      });
  }

  private count({ claim, task }: Job, outcome: Outcome): void {
    const { what } = outcome;
    if (what === 'finished') this.finished.push(task.title);
    if (what === 'unrecorded') this.unrecorded.push(task.title);
    if (what === 'failed' && outcome.isParked) this.parked.set(task.id, task.title);
    const stops = (this.stops.get(claim.id) ?? 0) + 1;
    if (what === 'stopped') this.stops.set(claim.id, stops);
    const mayRetake =
      what === 'finished' || what === 'failed' || (what === 'stopped' && stops < MOST_STOPS);
    // Nothing here shows what a command has done to an issue, and a second one might comment again.
    if (mayRetake && supports(task, 'status')) this.except.delete(claim.id);
    else if (what === 'failed' && !outcome.isParked) this.failed.push(task.title);
    this.context.tell({ ...outcome, task });
  }

  private report(): WorkReport {
    const { finished, unrecorded } = this;
    return {
      finished,
      parked: [...this.parked.values()],
      blocked: [...this.blocked.values()],
      unrecorded: unrecorded.length > 0 ? unrecorded : undefined,
    };
  }
}

/** Each claim has an owner of its own, whose name is safe in a path or a branch. */
function nameOwner(): string {
  const host = /\w[\w-]{0,31}/.exec(hostname())?.[0] ?? 'host';
  return `work-${host}-${process.pid}-${uniqueName().slice(0, 8)}`;
}
