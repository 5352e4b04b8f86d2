// Runs in a process of its own, with --expose-gc: the memory that the editor's engine keeps.
import { createEngine } from '../../src/editor/engine/engine';

const [vault, refreshes] = process.argv.slice(2);

function megabytes() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

async function measure() {
  const engine = createEngine(
    { vaults: [vault], sources: {}, stateFolder: `${vault}-state` },
    { show() {}, unsaved: async () => new Map() },
  );
  const kept = [];
  for (const times of [10, Number(refreshes)]) {
    for (let count = 0; count < times; count++) await engine.refresh('hint');
    kept.push(megabytes());
  }
  console.log(
    JSON.stringify({ first: kept[0], last: kept[1], peak: process.resourceUsage().maxRSS / 1000 }),
  );
  await engine.close();
}

void measure();
