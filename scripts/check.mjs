// Runs the named checks. None of them needs a build, or any program but Node.
import { installDependencies, node } from './lib/project.mjs';

const CHECKS = {
  format: ['node_modules/prettier/bin/prettier.cjs', '--check', '.'],
  lint: ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.'],
  types: ['node_modules/typescript/bin/tsc'],
  'page-types': ['node_modules/typescript/bin/tsc', '--project', 'src/editor/pages'],
  unit: ['node_modules/vitest/vitest.mjs', 'run', '--project=unit'],
};

installDependencies();
for (const name of process.argv.slice(2)) node(...CHECKS[name]);
