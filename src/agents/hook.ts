import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import * as z from 'zod';
import builtInProse from '../../media/hook.md';
import type { App } from '../app/app';
import { briefingOf } from '../app/briefing';
import { NO_OWNERS } from '../app/claims';
import { readHandoff, readHookProse } from '../app/handoff';
import { messageOf } from '../core/refusal';
import type { HookOrder, HookReading } from './hook-reader';
import { hookText } from './hook-text';

// Counted from the start of the process. Sources that are told to give up answer from memory, and
// there is still time to print within the promised 5 s.
const GIVE_UP_MS = 3500;
const DEADLINE_MS = 4200;
const INPUT_DEADLINE_MS = 2000;

const HookInput = z.object({ hook_event_name: z.string() });

/**
 * What an agent is told before a turn. It never throws. The reading is done by a thread that runs
 * `script`, since no timer could interrupt a huge note or a stalled disk in this one.
 */
export async function runHook(app: App, script: string, input: NodeJS.ReadStream): Promise<string> {
  const clock = app.clock();
  const lacks: string[] = [];
  let reading: HookReading = {
    briefing: briefingOf({ clock, readings: [], owners: NO_OWNERS }),
    pending: app.sources.map(({ name }) => name),
  };
  const order: HookOrder = {
    connections: app.connections,
    now: clock.now,
    giveUpAt: performance.timeOrigin + GIVE_UP_MS,
  };
  const finished = new Promise((resolve) => {
    new Worker(script, { workerData: order })
      .on('message', (message: HookReading | 'finished') => {
        if (message === 'finished') resolve(message);
        else reading = message;
      })
      .on('error', (error) => resolve(lacks.push(messageOf(error))));
  });
  const [event] = await Promise.all([eventOf(input), Promise.race([finished, until(DEADLINE_MS)])]);

  const orLacking = <T>(read: (app: App) => T): T | undefined => {
    try {
      return app.vault && read(app);
    } catch (error) {
      lacks.push(messageOf(error));
      return undefined;
    }
  };
  return hookText({
    ...reading,
    prose: orLacking(readHookProse) ?? builtInProse,
    handoff: (event === 'SessionStart' && orLacking(readHandoff)) || [],
    clock,
    lacks,
  });
}

const until = (sinceStartMs: number): Promise<void> =>
  sleep(Math.max(100, sinceStartMs - performance.now()));

/** Run by hand, with no input, it behaves as it does before any other prompt. */
async function eventOf(input: NodeJS.ReadStream): Promise<string | undefined> {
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
  try {
    return HookInput.parse(JSON.parse(text)).hook_event_name;
  } catch {
    return undefined;
  }
}
