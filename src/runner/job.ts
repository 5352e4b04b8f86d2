// This file takes one claimed task through its command, and records what came of it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import type { App } from '../app/app';
import { inheritConnections } from '../app/connections';
import type { Claim } from '../core/answers';
import { classifyError, describeError } from '../core/refusal';
import type { Task } from '../core/task';
import { count } from '../core/words';
import { showTask } from '../day/show';
import { releaseClaim } from '../fleet/releasing';
import { supports } from '../sources';
import { isCheap } from '../sources/contract/source';
import { startCommand, type Command, type Exit } from './command';
import { finishTask } from './finishing';
import { LeaseKeeper } from './lease';
import { OutputLog } from './output-log';
import { findOwnOutcome } from './own-outcome';
import { persist } from './persist';
import { GRACE_MS } from './process-tree';
import type { Outcome, Progress, WorkRequest } from './request';
import type { Watchdog } from './watchdog';

/** A command's own `done` or `release` logs its event within this time of ending the claim. */
const LOGGING_MS = 500;

/** The jobs of one run share these. */
export interface JobContext {
  app: App;
  request: WorkRequest;
  watchdog: Watchdog;
  tell: (progress: Progress) => void;
  /** Tasks are ticked one at a time, since a tick changes the ids of equal lines before it moves their claims. */
  inTurn: LimitFunction;
}

export class Job {
  private readonly lease: LeaseKeeper;
  private command: Command | undefined;
  /** This says why the runner stopped the command, if it did. */
  private stopped: { reason: string; isFailure: boolean } | undefined;
  private isInterrupted = false;
  private isReleased = false;

  constructor(
    private readonly context: JobContext,
    readonly claim: Claim,
    readonly task: Task,
  ) {
    const { app, request } = context;
    const isRemote = app.sources.some((source) => source.name === task.source && !isCheap(source));
    const terms = { ttl: request.ttl, isRemote };
    this.lease = new LeaseKeeper(app, claim, terms, {
      onExtended: () => this.watch(this.lease.endsAt),
      onLost: (reason) => void this.stopUnlessOwn(reason),
      onRunningOut: (reason, graceMs) => this.stop(reason, graceMs),
      onFault: (message) => this.warn(`A claim could not be renewed, and is retried. ${message}`),
    });
  }

  /** Throws only if the command cannot be started. The claim is released last, when the command has gone. */
  async run(): Promise<Outcome> {
    try {
      return await this.work();
    } finally {
      this.lease.close();
      this.context.watchdog.forgetSuccess(this.claim.owner);
      if (!this.isReleased) await this.release();
    }
  }

  interrupt(graceMs: number): void {
    this.isInterrupted = true;
    this.stop('The run was interrupted.', graceMs);
  }

  private async work(): Promise<Outcome> {
    const { app, request, watchdog, tell } = this.context;
    const { claim, task } = this;
    let input: string;
    try {
      input = `${JSON.stringify(await this.persist(() => showTask(app, claim.id)))}\n`;
    } catch (error) {
      return { what: 'released', reason: describeError(error) };
    }
    const stopReason = this.stopped?.reason ?? this.lease.loss?.message;
    if (stopReason) return { what: 'stopped', reason: stopReason };

    const vault = app.vaults.find(({ label }) => label === task.vault) ?? app.vaults[0];
    const env = {
      ...process.env,
      ...inheritConnections(app.connections, vault?.root),
      FRESHLIST_TASK_ID: claim.id,
      FRESHLIST_OWNER: claim.owner,
    };
    const log = new OutputLog(app.connections.stateFolder, claim.owner, (text) => this.warn(text));
    const command = await startCommand(request.command, input, env, log);
    this.command = command;
    this.watch(this.lease.endsAt);
    tell({ what: 'started', task, log: log.path });
    const timer = this.limitTime();
    const exit = await command.exited;
    clearTimeout(timer);
    // The watchdog hears of a success at once, and again when the last line is certain.
    this.entrust(command, exit);
    await command.cleanUp();
    this.entrust(command, exit);
    watchdog.forgetCommand(claim.owner);
    return this.record(command, exit);
  }

  /** Tells the watchdog of a success, so that it finishes the task if the runner dies first. */
  private entrust({ output }: Command, { code }: Exit): void {
    const { app, watchdog } = this.context;
    const { claim, task, lease } = this;
    if (code !== 0 || this.stopped || lease.loss) return;
    const success = { claim, task, note: output.findResult(), endsAt: lease.endsAt };
    watchdog.entrust(success, app.connections);
  }

  private limitTime(): NodeJS.Timeout | undefined {
    const { timeout } = this.context.request;
    if (timeout === undefined) return undefined;
    const reason = `The command timed out after ${count(timeout, 'second')}.`;
    return setTimeout(() => this.stop(reason, GRACE_MS, true), timeout * 1000);
  }

  /** A command that has already exited keeps its own outcome, and only its children are left to stop. */
  private stop(reason: string, graceMs: number, isFailure = false): void {
    if (!this.command?.hasExited) this.stopped ??= { reason, isFailure };
    this.command?.stop(graceMs);
  }

  /**
   * A command that has finished its own task is left to end by itself. One that has given it back
   * gets only a moment to do so, since the next owner may start on the task.
   */
  private async stopUnlessOwn(reason: string): Promise<void> {
    this.watch();
    await sleep(LOGGING_MS);
    if (this.command?.hasExited) return;
    const own = await this.findOwnOutcome();
    if (own?.what === 'finished') return;
    if (own) await sleep(GRACE_MS, undefined, { ref: false });
    if (!this.command?.hasExited) this.stop(reason, GRACE_MS);
  }

  private watch(killAt?: number): void {
    const { command, claim } = this;
    if (command && !command.hasExited)
      this.context.watchdog.watch(claim.owner, { pid: command.pid, killAt });
  }

  private async record({ output }: Command, { code, signal }: Exit): Promise<Outcome> {
    const { lease, stopped } = this;
    const isSuccess = code === 0 && !stopped;
    const note = output.findResult();
    // The task may have been withdrawn since the last look. If that cannot be known, the write decides.
    const hasResult = !stopped || stopped.isFailure;
    if (hasResult && !lease.loss) await this.persist(() => lease.secure()).catch(() => undefined);
    const stopReason = hasResult ? lease.loss?.message : stopped.reason;
    try {
      const own = stopReason && (await this.findOwnOutcome());
      if (own) return own;
      if (isSuccess) return await this.finish(note);
      if (stopReason) return { what: 'stopped', reason: stopReason };
      const lines = output.listLastLines();
      const silence = signal ? `was ended by ${signal}` : `exited with ${code ?? 1}`;
      return await this.fail(stopped?.reason ?? lines.at(-1) ?? `The command ${silence}.`, lines);
    } catch (error) {
      const result = `The command ${isSuccess ? 'succeeded' : 'failed'}${note ? ` (${note})` : ''}`;
      // Deleting a task withdraws it, whether or not the command ends before that is noticed.
      if (classifyError(error) === 'not-found')
        return { what: 'stopped', reason: `${result}, but its task has gone.` };
      const reason = `${result}, but that could not be recorded. ${describeError(error)}`;
      // The failure makes the task rest, and tells its next owner that the work may be done already.
      if (isSuccess) await this.fail(reason, []).catch(() => undefined);
      return { what: 'unrecorded', reason };
    }
  }

  private findOwnOutcome(): Promise<Outcome | undefined> {
    return findOwnOutcome(this.context.app, this.claim).catch(() => undefined);
  }

  private async finish(note: string | undefined): Promise<Outcome> {
    const { app, inTurn, tell } = this.context;
    const { claim, task } = this;
    const { loss, endsAt } = this.lease;
    // A command may well have closed its issue, which ends the claim.
    if (loss && supports(task, 'status')) {
      // An agent often ticks its task by editing the note, and `done` then only adds the outcome.
      const now = (await showTask(app, claim.id).catch(() => undefined))?.task;
      const isTicked = now?.status === 'done' || now?.finishedElsewhere;
      // If the lease only ran out, or the line has changed, the write decides whether the work counts.
      if (!isTicked && loss.code !== 'not-found' && Date.now() < endsAt)
        return { what: 'stopped', reason: `The command succeeded too late. ${loss.message}` };
    }
    const notices = await this.persist(() =>
      inTurn(finishTask, app, { claim, task, note, endsAt }),
    );
    for (const reason of notices) tell({ what: 'notice', task, reason });
    // A notice may say that the claim could not be ended.
    this.isReleased = notices.length === 0;
    return { what: 'finished', note };
  }

  private async fail(reason: string, lines: string[]): Promise<Outcome> {
    const { app, request } = this.context;
    const { id, owner } = this.claim;
    const release = { failed: reason, retryIn: request.retryIn };
    const { parked } = await this.persist(() => releaseClaim(app, id, owner, release));
    this.isReleased = true;
    return { what: 'failed', reason, lines, isParked: parked === true };
  }

  /** A task that another owner has taken since is no longer this job's to release. */
  private async release(): Promise<void> {
    const { id, owner } = this.claim;
    await this.persist(() => releaseClaim(this.context.app, id, owner)).catch((error: unknown) => {
      if (classifyError(error) !== 'held')
        this.warn(`A claim could not be released, and will expire. ${describeError(error)}`);
    });
  }

  /** Repeats a step through errors that may pass, for as long as the lease had left at the start. */
  private persist<T>(step: () => Promise<T>): Promise<T> {
    const { endsAt } = this.lease;
    return persist(step, () => this.isInterrupted || Date.now() >= endsAt);
  }

  private warn(message: string): void {
    this.context.tell({ what: 'problem', message });
  }
}
