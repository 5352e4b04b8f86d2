// npm run stress [-- writes | claims | fleet]
import { bundle } from './lib/bundle.mjs';
import { needProgram } from './lib/programs.mjs';
import { fail, installDependencies, node, run } from './lib/project.mjs';

const PARTS = {
  async writes() {
    run(process.execPath, [await bundle('test/bench/stress-writes.ts')]);
  },
  async claims() {
    needProgram('redis-server');
    run(process.execPath, [
      await bundle('test/bench/stress.ts'),
      await bundle('test/bench/stress-agent.ts', 'cjs'),
    ]);
  },
  async fleet() {
    needProgram('redis-server');
    node('scripts/build.mjs');
    run(process.execPath, [await bundle('test/bench/stress-fleet.ts')]);
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) fail(`There is no part "${unknown}". Choose ${Object.keys(PARTS).join(' or ')}.`);

installDependencies();
for (const name of names) await PARTS[name]();
