import { parentPort, workerData } from 'node:worker_threads';
import type { HookEvent } from '../agents/clients/event';
import { readForHook, type HookOrder } from '../agents/hooks/reader';
import { describeCause, findErrorCode } from '../disk/errors';
import { complain } from './answer';
import { run } from './program';

/** Hears the name of the command that has answered, which is empty if the arguments named none. */
export type OnEnd = (command: string) => void;

export async function start(onEnd: OnEnd, event?: HookEvent): Promise<void> {
  // The prompt hook starts the command line again as its reading thread, which is ended without notice.
  if (parentPort) {
    await readForHook(workerData as HookOrder, parentPort);
    onEnd('hook');
    parentPort.postMessage('finished');
    return;
  }
  // `freshlist tasks | head` closes the pipe early, which is no fault.
  process.stdout.on('error', (error) => {
    if (findErrorCode(error) === 'EPIPE') process.exit();
    complain(
      `Cannot write the answer: ${describeCause(error)}. Any change that was asked for may have been made.`,
    );
    process.exit(1);
  });
  process.stderr.on('error', () => undefined);
  await run(process.argv.slice(2), (command) => process.once('exit', () => onEnd(command)), event);
}
