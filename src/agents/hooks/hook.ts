import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import * as z from 'zod';
import type { Connections } from '../../app/connections';
import { describeError } from '../../core/refusal';
import { parseRecord } from '../../disk/records';
import { unusableState } from '../../disk/state';
import { readLastTurn, writeTurn } from './memory';
import type { HookOrder } from './reader';
import { hookText, noBriefing, type HookFacts } from './text';

// The deadlines count from the start of the process. A source that is told to give up answers from
// its cache, and there is still time to print within the promised 5 s.
const GIVE_UP_MS = 3500;
const DEADLINE_MS = 4200;
const INPUT_DEADLINE_MS = 2000;
/** On a machine so slow that a deadline passed during start-up, what is ready can still arrive. */
const SHORTEST_WAIT_MS = 100;

const HookInput = z.object({
  hook_event_name: z.string(),
  session_id: z.string().optional().catch(undefined),
});

/**
 * Returns what an agent is told before a turn, and never throws. The reading is done by a thread
 * that runs `script`, since no timer could interrupt a huge note or a stalled disk in this thread.
 */
export async function runHook(
  connections: Connections,
  now: number,
  script: string,
  input: NodeJS.ReadStream,
): Promise<string> {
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
  const { stateFolder, vaults } = connections;
  const { hook_event_name: event, session_id: session } = (await readEvent(input)) ?? {};
  const conversation = session ? { stateFolder, session, vaults } : undefined;
  worker.postMessage(conversation && readLastTurn(conversation));
  await Promise.race([finished, until(DEADLINE_MS)]);
  if (!facts) return noBriefing(failure);
  try {
    if (conversation) writeTurn(conversation, facts.turn);
  } catch (error) {
    const { message } = unusableState(stateFolder, error);
    facts.readErrors.push(`Changes between turns cannot be told. ${message}`);
  }
  return hookText(event === 'SessionStart' ? facts : { ...facts, handoffs: [] });
}

const until = (sinceStartMs: number): Promise<void> =>
  sleep(Math.max(SHORTEST_WAIT_MS, sinceStartMs - performance.now()));

/** Reads the event that Claude Code sends. A hook that is run by hand has none, and takes it for a prompt. */
async function readEvent(input: NodeJS.ReadStream): Promise<z.infer<typeof HookInput> | undefined> {
  if (input.isTTY) return undefined;
  let text = '';
  const ended = new Promise((resolve) => {
    input
      .setEncoding('utf8')
      .on('data', (chunk: string) => (text += chunk))
      .on('end', resolve)
      .on('error', resolve);
  });
  await Promise.race([ended, until(INPUT_DEADLINE_MS)]);
  return parseRecord(text, HookInput);
}
