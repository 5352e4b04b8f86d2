import type { CallToolResult } from '@modelcontextprotocol/server';
import pLimit from 'p-limit';
import type { App } from '../../app/app';
import type { Observer } from '../../changes/context';
import { PERSON, type Actor } from '../../core/changes';
import { ignoreFailure } from '../../core/failures';
import type { Task } from '../../core/task';
import { isOwnerName } from '../../fleet/ledger/claims';
import type { Reading } from '../../sources/contract/source';
import { Callers, type Caller } from './callers';
import { collectTasks, recordNotes, recordProjects, takeOutdated } from './outdated';
import { buildRefusal, buildResult } from './result';
import { onlyReads, type Answer, type Tool } from './tool';
import { parseArguments, type ParsedCall } from './tools';
import { WriteWatcher } from './writes';

/** Calls beyond this number wait as bare arguments, which bounds the memory of a burst. */
const MOST_RUNNING = 250;

interface ToolRun {
  answer: Answer;
  /** A tool that did not read the lists has no readings. */
  readings: Reading[];
  /** The answer shows these tasks, and they are not in the record yet. */
  tasks: Map<string, Task>;
}

/** Answers one connection's tool calls, and tells each conversation what has changed since it was shown. */
export class Calls {
  private readonly callers: Callers;
  private readonly admit = pLimit(MOST_RUNNING);

  constructor(private readonly app: App) {
    this.callers = new Callers(app);
  }

  /** Answers one call, whose `_meta` is `meta`. A refusal becomes a tool error, so this never rejects. */
  async call(tool: Tool, given: unknown, client?: string, meta?: unknown): Promise<CallToolResult> {
    const caller = this.callers.identify(tool.name, given, meta);
    const { owner } = this.app.actor;
    const by = owner ?? (client && isOwnerName(client) ? client : PERSON);
    const actor: Actor = { by, via: 'mcp', owner, connection: caller.id };
    const job = (): Promise<CallToolResult> => this.answer(tool, given, actor, caller);
    const result = await (tool.isUrgent ? job() : this.admit(job));
    // With an unusable state folder the record goes on in memory.
    ignoreFailure(() => caller.seen.save());
    return result;
  }

  private async answer(
    tool: Tool,
    given: unknown,
    actor: Actor,
    caller: Caller,
  ): Promise<CallToolResult> {
    const { app } = this;
    const { seen } = caller;
    seen.load();
    const [askedAt, startedAt] = [seen.now(), Date.now()];
    let notices: string[] = [];
    try {
      const call = parseArguments(tool, given);
      notices = call.notices;
      const { answer, readings, tasks } = await (onlyReads(tool, call.args)
        ? app.shared.run(JSON.stringify([tool.name, call.args]), () => this.run(call, actor))
        : this.write(call, actor, caller));
      if (!tool.isUrgent) await app.takeTurn();
      const facts = { askedAt, readings, tasks };
      const outdated = await takeOutdated(app, caller, facts);
      for (const task of tasks.values()) seen.tasks.record(task);
      recordProjects(seen, answer, facts);
      recordNotes(app, caller, answer, startedAt);
      return buildResult(app, answer, notices, outdated);
    } catch (error) {
      // What went stale is often why a call is refused, as when its task is gone.
      const facts = { askedAt, readings: [], tasks: new Map<string, Task>() };
      const outdated = await takeOutdated(app, caller, facts).catch(() => []);
      return buildRefusal(error, notices, outdated);
    }
  }

  /** Runs a call that may write, and records its own changes before any call looks for those of others. */
  private async write(call: ParsedCall, actor: Actor, caller: Caller): Promise<ToolRun> {
    const watcher = new WriteWatcher(this.app, caller, call);
    caller.writing++;
    try {
      const run = await this.run(call, actor, watcher);
      // A call that read the lists, as a claim does, shows tasks that it has not changed.
      const hasRead = run.readings.length > 0;
      watcher.accept(hasRead ? [] : [...run.tasks.values()], run.answer.claimed);
      return hasRead ? run : { ...run, tasks: new Map() };
    } finally {
      caller.writing--;
    }
  }

  private async run(
    { tool, args }: ParsedCall,
    actor: Actor,
    watcher?: WriteWatcher,
  ): Promise<ToolRun> {
    let readings: Reading[] = [];
    const observer: Observer = {
      onRead: (read) => (readings = read),
      onLocate: watcher?.onLocate,
      onPlan: watcher?.onPlan,
      onWrite: (notes) => watcher?.onWrite(notes),
    };
    const answer = await tool.run({ ...this.app, actor, observer }, args);
    return { answer, readings, tasks: collectTasks(answer.value) };
  }
}
