import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Connections } from '../../app/connections';
import { createEngine } from './engine';
import type { Editor, Engine } from './protocol';

const engine = createEngine(workerData as Connections, {
  show: (update) => void editor.show(update),
  token: (source) => editor.token(source),
  send: (url, headers) => editor.send(url, headers),
  confirmVault: () => editor.confirmVault(),
  offerToSave: (files) => editor.offerToSave(files),
  followMoves: (moves) => editor.followMoves(moves),
  unsaved: () => editor.unsaved(),
  find: (file) => editor.find(file),
  replace: (buffer, text) => editor.replace(buffer, text),
});

const editor: BirpcReturn<Editor, Engine> = createBirpc<Editor, Engine>(engine, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on('message', listener),
  eventNames: ['show'],
  timeout: -1,
});
