import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Connections } from '../../app/connections';
import type { Engine } from './engine';
import type { Editor } from './protocol';

export interface EngineThread {
  engine: BirpcReturn<Engine, Editor>;
  stop(): void;
}

/**
 * Starts the engine in a worker thread. All extensions share the extension host, and neither
 * reading a vault nor loading the parsers would fit in the 20 ms that it may be held for.
 */
export function startThread(
  script: string,
  connections: Connections,
  editor: Editor,
  onCrash: (error: Error) => void,
): EngineThread {
  const worker = new Worker(script, { workerData: connections });
  const engine = createBirpc<Engine, Editor>(editor, {
    post: (message) => worker.postMessage(message),
    on: (listener) => worker.on('message', listener),
    timeout: -1,
  });
  worker.on('error', (error) => {
    engine.$close(error);
    onCrash(error);
  });
  return {
    engine,
    stop() {
      const end = (): void => {
        engine.$close(new Error('Freshlist has changed to other sources. Try again.'));
        void worker.terminate();
      };
      engine.close().then(end, end);
    },
  };
}
