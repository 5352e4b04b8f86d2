// npm run stress: see docs/claims.md.
import { bundle } from './lib/bundle.mjs';
import { needProgram } from './lib/programs.mjs';
import { installDependencies, run } from './lib/project.mjs';

installDependencies();
needProgram('redis-server');
run(process.execPath, [
  await bundle('test/bench/stress.ts'),
  await bundle('test/bench/stress-agent.ts', 'cjs'),
]);
