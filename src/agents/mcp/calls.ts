import type { CallToolResult } from '@modelcontextprotocol/server';
import pLimit from 'p-limit';
import type { App } from '../../app/app';
import type { Observer, WrittenNote } from '../../changes/context';
import { PERSON, type Actor } from '../../core/changes';
import { ignoreFailure } from '../../core/failures';
import { summarizeError } from '../../core/refusal';
import { chooseVault } from '../../day/context';
import { isOwnerName } from '../../fleet/claims';
import { normalizeId } from '../../fleet/scopes';
import type { Reading } from '../../sources/contract/source';
import { findNoteFile } from '../memory/addresses';
import { acceptOwnWrite } from '../memory/own-writes';
import { Callers, type Caller } from './callers';
import { recordLists, recordNotes, takeOutdated } from './outdated';
import { buildResult, toBlocks } from './result';
import { onlyReads, type Answer, type Tool } from './tool';
import { parseArguments, type ParsedCall } from './tools';
import { findSeenIds, refuseUnseen } from './unseen';

/** Calls beyond this number wait as bare arguments, which bounds the memory of a burst. */
const MOST_RUNNING = 250;

interface Outcome {
  answer: Answer;
  /** A tool that did not read the lists has no readings. */
  readings?: Reading[];
  written: WrittenNote[];
  /** The agent saw the tasks that the call changed under these ids, which they may have lost. */
  replaced: (string | undefined)[];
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
    let notices: string[] = [];
    try {
      const call = parseArguments(tool, given);
      notices = call.notices;
      const job = (): Promise<CallToolResult> => this.answer(call, actor, caller);
      return await (tool.isUrgent ? job() : this.admit(job));
    } catch (error) {
      const { code, message } = summarizeError(error);
      const content = toBlocks([[message, ...notices].join(' ')]);
      return { content, isError: true, _meta: { freshlist: { code } } };
    } finally {
      // A refusal shows things too. With an unusable state folder the record goes on in memory.
      ignoreFailure(() => caller.seen.save());
    }
  }

  private async answer(call: ParsedCall, actor: Actor, caller: Caller): Promise<CallToolResult> {
    const { app } = this;
    const { tool, args, notices } = call;
    const { seen } = caller;
    seen.load();
    const [askedAt, startedAt] = [seen.now(), Date.now()];
    const run = (): Promise<Outcome> => this.run(call, actor, caller);
    const isRead = onlyReads(tool, args);
    const { answer, readings } = await (isRead
      ? app.shared.run(JSON.stringify([tool.name, args]), run)
      : this.write(run, caller));
    if (!tool.isUrgent) await app.takeTurn();
    const outdated = await takeOutdated(app, caller, readings, askedAt);
    if (isRead || readings) recordLists(seen, answer, readings);
    recordNotes(app, caller, answer, startedAt);
    return buildResult(app, answer, notices, outdated);
  }

  /** Runs a call that may write, and records its own changes before any call looks for those of others. */
  private async write(run: () => Promise<Outcome>, caller: Caller): Promise<Outcome> {
    const { seen, notes } = caller;
    caller.writing++;
    try {
      const outcome = await run();
      for (const note of outcome.written) {
        const vault = chooseVault(this.app, note.vault);
        acceptOwnWrite(seen, vault, note);
        const file = findNoteFile(vault.root, note.path);
        if (note.movedTo) notes.acceptOwnMove(file, findNoteFile(vault.root, note.movedTo));
        else notes.acceptOwnWrite(file, note.before, note.after);
      }
      const replaced = outcome.replaced.filter((id) => id !== undefined);
      for (const id of replaced) seen.tasks.forget(id);
      // A call that read the lists, as a claim does, shows tasks that it has not changed.
      const changed = outcome.readings ? [] : recordLists(seen, outcome.answer, undefined);
      seen.recordOwnChanges([...replaced, ...changed.map(({ id }) => id)]);
      return outcome;
    } finally {
      caller.writing--;
    }
  }

  /** Calls that only read share a run, whoever made them, so only a write may look at the caller here. */
  private async run({ tool, args }: ParsedCall, actor: Actor, { seen }: Caller): Promise<Outcome> {
    const outcome: Omit<Outcome, 'answer'> = { written: [], replaced: [] };
    const named = new Map<string, string[]>();
    const observer: Observer = {
      onRead: (readings) => (outcome.readings = readings),
      onWrite: (notes) => outcome.written.push(...notes),
      onLocate: (located) =>
        located.forEach((ids, id) => named.set(normalizeId(this.app.vaults, id), ids)),
      onPlan(plan) {
        outcome.replaced = findSeenIds(plan, named, seen);
        // A revision says exactly what the agent has seen, and is checked by the source.
        if (args.if_revision === undefined) refuseUnseen(plan, outcome.replaced, seen);
      },
    };
    const answer = await tool.run({ ...this.app, actor, observer }, args);
    return { ...outcome, answer };
  }
}
