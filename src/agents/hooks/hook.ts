// This file runs the hook that briefs an agent before a turn, and keeps it to its deadline.
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Connections } from '../../app/connections';
import { describeError } from '../../core/refusal';
import { unusableState } from '../../disk/state';
import type { Client } from '../clients';
import { parseEvent, type HookEvent } from '../clients/event';
import { LONGEST_INPUT } from '../clients/input';
import { Conversation } from '../memory/conversation';
import { nameProjects } from '../memory/projects';
import { Seen } from '../memory/seen';
import type { HookOrder } from './reader';
import type { HookFacts, BriefingLine } from './sections';
import { describeTurn, noBriefing, writeBriefing, type Occasion } from './text';

// The deadlines count from the start of the process. A source that is told to give up answers from
// its cache, and there is still time to print within the promised 5 s.
const GIVE_UP_MS = 3500;
const DEADLINE_MS = 4200;
const INPUT_DEADLINE_MS = 2000;
/** On a machine so slow that a deadline passed during start-up, what is ready can still arrive. */
const SHORTEST_WAIT_MS = 100;

export interface HookRequest {
  connections: Connections;
  now: number;
  /** The reading is done by a thread that runs this script, since no timer could interrupt a huge note or a stalled disk. */
  script: string;
  /** With no client, the answer is plain text. */
  client?: Client | undefined;
  /** A hook that is run by hand has no event, and takes that for a prompt. */
  event: HookEvent | undefined | Promise<HookEvent | undefined>;
  /** The agent is known to have Freshlist's server. */
  hasServer?: boolean;
}

/** Returns what the hook prints before a turn, in the client's envelope. */
export async function runHook(request: HookRequest): Promise<string> {
  const { connections, client, hasServer = false } = request;
  const reader = startReader(request);
  const event = await request.event;
  const { moment = 'prompt', source, conversation: key } = event ?? {};
  const conversation = key ? new Conversation(connections.stateFolder, key) : undefined;
  if (moment === 'start' && source === 'clear') conversation?.clear();
  const roots = connections.vaults.map((root) => ({ root }));
  const hasHadTurn = (): boolean => new Seen(conversation, roots).lastTurn !== undefined;
  // A resumed conversation still has its briefing, and the prompt that follows is told what has changed.
  if (moment === 'start' && source === 'resume' && hasHadTurn()) return '';

  // A sub-agent has had no turn, and must not take the news of a parent whose key it shares.
  const isSubagent = moment === 'subagent';
  const recordIn = isSubagent && hasHadTurn() ? undefined : conversation;
  const facts = await reader.finish(isSubagent ? undefined : key);
  const text =
    typeof facts === 'string'
      ? noBriefing(facts)
      : brief(facts, { moment, client, hasServer }, recordIn);
  return client && event ? client.addContext(event.name, text) : text;
}

/** `finish` gives the facts that are there by the deadline, or else the cause of there being none. */
function startReader({ connections, now, script }: HookRequest): {
  finish(key: string | undefined): Promise<HookFacts | string>;
} {
  let facts: HookFacts | undefined;
  let failure = 'nothing could be read in time';
  const order: HookOrder = { connections, now, giveUpAt: performance.timeOrigin + GIVE_UP_MS };
  const worker = new Worker(script, { workerData: order, argv: ['reader'] });
  const finished = new Promise((resolve) => {
    worker
      .on('message', (message: HookFacts | 'finished') => {
        if (message === 'finished') resolve(message);
        else facts = message;
      })
      .on('error', (error) => resolve((failure = describeError(error))));
  });
  return {
    async finish(key) {
      worker.postMessage(key);
      await Promise.race([finished, until(DEADLINE_MS)]);
      return facts ?? failure;
    },
  };
}

/** Words the briefing, and records what it shows. If that cannot be stored, the briefing says so. */
function brief(
  facts: HookFacts,
  occasion: Occasion,
  conversation: Conversation | undefined,
): string {
  const { text, shown } = writeBriefing(facts, occasion);
  if (!conversation) return text;
  try {
    const seen = new Seen(conversation, facts.vaults);
    recordBriefing(seen, facts, shown, occasion);
    seen.save();
    conversation.keep();
    return text;
  } catch (error) {
    const { message } = unusableState(conversation.stateFolder, error);
    const readErrors = [...facts.readErrors, `Changes between turns cannot be told. ${message}`];
    return writeBriefing({ ...facts, readErrors }, occasion).text;
  }
}

/** Only what there was room for counts as seen. A change that had no room is told at the next chance. */
function recordBriefing(
  seen: Seen,
  facts: HookFacts,
  shown: BriefingLine[],
  { moment }: Occasion,
): void {
  const { comparison } = facts;
  // A task that only has a new id needs no line, so that counts as told without one.
  const silent = comparison?.news.fates.filter(({ now }) => !now) ?? [];
  const told = [...silent, ...shown.flatMap(({ fate }) => fate ?? [])];
  for (const fate of told) seen.tasks.markAsTold(fate);
  for (const { task, fields = [], project } of shown) {
    if (task) seen.tasks.recordPart(task, fields);
    if (project) seen.projects.markAsTold(project);
  }
  // A task that has now been shown under its new id would otherwise be reported under both ids.
  for (const { id, task } of told)
    if (task && task.id !== id && seen.tasks.findShown(task.id)) seen.tasks.forget(id);
  const tasks = shown.flatMap(({ task }) => task ?? []);
  seen.projects.recordNamed(nameProjects(tasks), () => comparison?.inactiveProjects ?? []);
  if (comparison)
    seen.recordTurn({ ...comparison.found, ...describeTurn(facts), isStart: moment === 'start' });
}

const until = (sinceStartMs: number): Promise<void> =>
  sleep(Math.max(SHORTEST_WAIT_MS, sinceStartMs - performance.now()));

/**
 * Reads the event of a hook that names no client, and does not wait long for input that never ends.
 * An overlong input is cut, and so counts as no event.
 */
export async function readEvent(input: NodeJS.ReadStream): Promise<HookEvent | undefined> {
  if (input.isTTY) return undefined;
  let text = '';
  const ended = new Promise((resolve) => {
    input
      .setEncoding('utf8')
      .on('data', (chunk: string) => (text += text.length < LONGEST_INPUT ? chunk : ''))
      .on('end', resolve)
      .on('error', resolve);
  });
  await Promise.race([ended, until(INPUT_DEADLINE_MS)]);
  return parseEvent(undefined, text);
}
