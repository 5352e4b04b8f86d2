// npm run bench [-- PART…]: see docs/performance.md.
import { bundle } from './lib/bundle.mjs';
import { installDependencies, node, run } from './lib/project.mjs';

installDependencies();
node('scripts/package.mjs');
run(process.execPath, [await bundle('test/bench/main.ts'), ...process.argv.slice(2)]);
