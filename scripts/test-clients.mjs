// npm run test:clients: runs test/clients/ with no network. Its arguments go to Vitest.
import { installClients, needIsolation } from './lib/clients.mjs';
import { needProgram } from './lib/programs.mjs';
import { fail, installDependencies } from './lib/project.mjs';

if (process.platform !== 'linux')
  fail('The agent clients are only started in a network namespace, so this suite needs Linux.');
installDependencies();
needProgram('git');
const runIsolated = needIsolation();
installClients();

runIsolated(process.execPath, [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project=clients',
  ...process.argv.slice(2),
]);
