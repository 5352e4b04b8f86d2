import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import builtInProse from '../../media/hook.md';
import type { App } from '../app/app';
import { briefingOf } from '../app/briefing';
import { readHandoff, readHookProse } from '../app/handoff';
import { LivePicture } from '../app/live';
import { messageOf } from '../core/refusal';
import { hookText } from './hook-text';

/** Counted from the start of the process, and leaves time to print within the promised 5 s. */
const DEADLINE_MS = 4000;
const INPUT_PATIENCE_MS = 1000;

const HookInput = z.object({ hook_event_name: z.string() });

/** What an agent is told before a turn. It never throws, and never waits for a source that hangs. */
export async function runHook(app: App, input: NodeJS.ReadStream): Promise<string> {
  const live = new LivePicture(app, () => undefined);
  const lacks: string[] = [];
  const orLacking = <T>(read: () => T): T | undefined => {
    try {
      return app.vault && read();
    } catch (error) {
      lacks.push(messageOf(error));
      return undefined;
    }
  };

  const deadline = sleep(DEADLINE_MS - performance.now(), undefined, { ref: false });
  const read = live.refresh('decision').all.catch((error: unknown) => lacks.push(messageOf(error)));
  const [event] = await Promise.all([eventOf(input), Promise.race([read, deadline])]);

  const { picture, pending } = live;
  return hookText({
    prose: orLacking(() => readHookProse(app)) ?? builtInProse,
    handoff: (event === 'SessionStart' && orLacking(() => readHandoff(app))) || [],
    briefing: briefingOf(picture),
    clock: picture.clock,
    pending,
    lacks,
  });
}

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
  await Promise.race([ended, sleep(INPUT_PATIENCE_MS, undefined, { ref: false })]);
  input.destroy();
  try {
    return HookInput.parse(JSON.parse(text)).hook_event_name;
  } catch {
    return undefined;
  }
}
