import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Connections } from '../../app/connections';
import { createEngine } from './engine';
import type { Editor } from './protocol';

// The channel and the engine each need the other, so the engine's functions are filled in second.
const editor = createBirpc<Editor, object>(
  {},
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['show'],
    timeout: -1,
  },
);
Object.assign(editor.$functions, createEngine(workerData as Connections, editor));
