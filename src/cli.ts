import { parentPort, workerData } from 'node:worker_threads';
import { readForHook, type HookOrder } from './agents/hook-reader';
import { codeOf } from './disk/errors';
import { run } from './terminal/program';

// `freshlist tasks | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
  process.exit();
});

// The prompt hook starts this same file as its reading thread.
if (parentPort) void readForHook(workerData as HookOrder, parentPort);
else void run(process.argv.slice(2));
