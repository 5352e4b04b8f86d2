// The stat thread's entry point. It starts from the last note, so that it meets the scan half way.
import { statSync } from 'node:fs';
import { sep } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { Stamps } from './stamps';
import type { StatOrder } from './stat-orders';

function serve(root: string): void {
  let known: string[] = [];
  parentPort?.on('message', ({ turn, paths = known, memory, turns }: StatOrder) => {
    known = paths;
    const stamps = new Stamps(memory);
    for (let index = paths.length - 1; index >= 0; index--) {
      if (Math.abs(Atomics.load(turns, index)) >= turn) continue;
      try {
        stamps.set(index, statSync(root + sep + (paths[index] ?? '')));
        Atomics.store(turns, index, turn);
      } catch {
        // The scan stats this note itself, and reports the cause.
      }
    }
  });
}

serve(workerData as string);
