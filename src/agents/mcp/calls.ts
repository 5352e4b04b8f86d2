import type { CallToolResult } from '@modelcontextprotocol/server';
import pLimit from 'p-limit';
import type { App } from '../../app/app';
import type { Observer, WrittenNote } from '../../changes/context';
import { PERSON, type Actor } from '../../core/changes';
import { uniqueName } from '../../disk/digest';
import { problemsInWords, type Outdated } from '../../core/answers';
import { summarizeError } from '../../core/refusal';
import { isDay } from '../../core/day';
import type { Task } from '../../core/task';
import { chooseVault } from '../../day/context';
import { isOwnerName } from '../../fleet/claims';
import { normalizeId } from '../../fleet/scopes';
import type { Reading } from '../../sources/contract/source';
import { toBody } from '../../vault';
import { Seen } from '../seen';
import { onlyReads, type Answer, type Tool } from './tool';
import { parseArguments, type ParsedCall } from './tools';
import { PROJECT_FIELDS, refuseUnseen } from './unseen';

/** Calls beyond this number wait as bare arguments, which bounds the memory of a burst. */
const MOST_RUNNING = 250;

interface Outcome {
  answer: Answer;
  /** A tool that did not read the lists has no readings. */
  readings?: Reading[];
  written: WrittenNote[];
  /** Each id that the call named maps to the ids that its task went by. */
  named: Map<string, string[]>;
}

/** Answers one connection's tool calls, and tells it what has changed since it was shown. */
export class Calls {
  private readonly seen = new Seen();
  private readonly admit = pLimit(MOST_RUNNING);
  private readonly connection = uniqueName();

  constructor(private readonly app: App) {}

  /** Answers one call. A refusal becomes a tool error, so this never rejects. */
  async call(tool: Tool, given: unknown, client?: string): Promise<CallToolResult> {
    const { owner } = this.app.actor;
    const by = owner ?? (client && isOwnerName(client) ? client : PERSON);
    const actor: Actor = { by, via: 'mcp', owner, connection: this.connection };
    let notices: string[] = [];
    try {
      const call = parseArguments(tool, given);
      notices = call.notices;
      const job = (): Promise<CallToolResult> => this.answer(call, actor);
      return await (tool.isUrgent ? job() : this.admit(job));
    } catch (error) {
      const { code, message } = summarizeError(error);
      const content = texts([[message, ...notices].join(' ')]);
      return { content, isError: true, _meta: { freshlist: { code } } };
    }
  }

  private async answer({ tool, args, notices }: ParsedCall, actor: Actor): Promise<CallToolResult> {
    const { app, seen } = this;
    const askedAt = seen.now();
    const run = (): Promise<Outcome> => this.run(tool, args, actor);
    const { answer, readings, written, named } = await (onlyReads(tool, args)
      ? app.shared.run(JSON.stringify([tool.name, args]), run)
      : run());
    if (!tool.isUrgent) await app.takeTurn();
    const outdated = readings ? await seen.takeOutdated(readings, askedAt) : [];
    seen.forgetTasks([...named.keys()]);
    recordAnswer(seen, answer);
    for (const note of written) seen.acceptOwnWrite(note, chooseVault(app, note.vault));
    return buildResult(answer, notices, outdated);
  }

  private async run(tool: Tool, args: Record<string, unknown>, actor: Actor): Promise<Outcome> {
    const outcome: Omit<Outcome, 'answer'> = { written: [], named: new Map() };
    const observer: Observer = {
      onRead: (readings) => (outcome.readings = readings),
      onWrite: (notes) => outcome.written.push(...notes),
      onLocate: (named) =>
        named.forEach((ids, id) => outcome.named.set(normalizeId(this.app.vaults, id), ids)),
      // A revision says exactly what the agent has seen, and is checked by the source.
      onPlan: (plan) =>
        args.if_revision === undefined ? refuseUnseen(plan, outcome.named, this.seen) : undefined,
    };
    const answer = await tool.run({ ...this.app, actor, observer }, args);
    return { ...outcome, answer };
  }
}

function recordAnswer(seen: Seen, answer: Answer): void {
  const { value, notes = [], projects = [], projectFields = PROJECT_FIELDS } = answer;
  recordTasks(seen, value);
  for (const { vault, path, wholeText } of notes)
    seen.recordNote({ vault, path }, toBody(wholeText));
  for (const project of projects) {
    // A date that does not parse is passed through as words, and is no deadline.
    const shown = { ...project, due: project.due && isDay(project.due) ? project.due : undefined };
    for (const field of projectFields)
      seen.recordProject(project, { [field]: shown[field] ?? undefined });
  }
}

/** Finds the tasks in a result of any shape, so that no tool can forget to name those that it shows. */
function recordTasks(seen: Seen, value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if ('revision' in value && 'source' in value) seen.recordTask(value as Task);
  else for (const part of Object.values(value)) recordTasks(seen, part);
}

const texts = (all: string[]): CallToolResult['content'] =>
  all.map((text) => ({ type: 'text', text }));

function buildResult(
  { value, meta }: Answer,
  given: string[],
  outdated: Outdated[],
): CallToolResult {
  const _meta = meta && { freshlist: { total: meta.total, sources: meta.sources } };
  if (typeof value === 'string') return { content: texts([[value, ...given].join(' ')]), _meta };
  // An agent is not shown `_meta`, and must not take a vault that failed for one with no projects.
  const unread = meta?.sources.filter(({ name, state }) => name === 'vault' && state === 'failed');
  const notices = [...given, ...problemsInWords(unread ?? [])];
  if (Array.isArray(value)) {
    const blocks = notices.length > 0 ? [value, { notices }] : [value];
    return { content: texts(blocks.map((block) => JSON.stringify(block))), _meta };
  }
  const { notices: own = [] } = value as { notices?: string[] };
  // What is out of date comes first, where a model that reads only part of a long result still finds it.
  const whole = {
    ...(outdated.length > 0 && { outdated }),
    ...value,
    ...(notices.length > 0 && { notices: [...own, ...notices] }),
  };
  return { content: texts([JSON.stringify(whole)]), _meta };
}
