import type { MessagePort } from 'node:worker_threads';
import { openApp } from '../app/app';
import { briefingOf } from '../app/briefing';
import { tokenIn, type Connections } from '../app/connections';
import { LivePicture } from '../app/live';
import type { Briefing } from '../core/answers';
import type { SourceName } from '../core/task';

export interface HookOrder {
  connections: Connections;
  now: number;
  giveUpAt: number;
}

export interface HookReading {
  briefing: Briefing;
  /** The sources that have not answered. */
  pending: SourceName[];
}

/** The prompt hook's reading thread. It reports whatever it has each time that a source answers. */
export async function readForHook(
  { connections, now, giveUpAt }: HookOrder,
  port: MessagePort,
): Promise<void> {
  const app = openApp(connections, {
    now,
    githubToken: () => Promise.resolve(tokenIn(process.env)),
  });
  const live = new LivePicture(app, () => {
    port.postMessage({
      briefing: briefingOf(live.picture),
      pending: live.pending,
    } satisfies HookReading);
  });
  setTimeout(() => app.close(), Math.max(0, giveUpAt - Date.now()));
  await live.refresh('decision').all;
  port.postMessage('finished');
}
