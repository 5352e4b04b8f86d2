// Installs the agent clients that test/clients/ runs, and cuts that suite off from the network.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cache, needProgram } from './programs.mjs';
import { attempt, fail, run } from './project.mjs';

/** Each `entry` is a script for Node that works though no install script has run. */
const PACKAGES = {
  claude: { name: '@anthropic-ai/claude-code', version: '2.1.358', entry: 'cli-wrapper.cjs' },
  codex: { name: '@openai/codex', version: '0.177.3', entry: 'bin/codex.js' },
  gemini: { name: '@google/gemini-cli', version: '0.72.0', entry: 'bundle/gemini.js' },
  copilot: { name: '@github/copilot', version: '1.0.102', entry: 'npm-loader.js' },
};

/** Where the suite's own copy of a client is. One that is on the PATH is never used. */
export function locateClient(client) {
  const { name, version, entry } = PACKAGES[client];
  const folder = join(cache, `${client}-${version}`);
  return { folder, entry: join(folder, 'node_modules', name, entry) };
}

export function installClients() {
  for (const [client, { name, version }] of Object.entries(PACKAGES)) {
    const { folder } = locateClient(client);
    // The mark is made last, so an install that was interrupted is done again.
    const ready = join(folder, 'ready');
    if (existsSync(ready)) continue;
    console.log(`Installing ${name} ${version} into ${folder}…`);
    mkdirSync(folder, { recursive: true });
    run('npm', [
      'install',
      `${name}@${version}`,
      `--prefix=${folder}`,
      '--save-exact',
      '--include=optional',
      '--ignore-scripts',
      '--global=false',
      '--dry-run=false',
      '--no-audit',
      '--no-fund',
    ]);
    writeFileSync(ready, '');
  }
}

/** Returns a function like `run`, whose program gets a new network that has loopback alone. */
export function needIsolation() {
  const unshare = needProgram('unshare');
  // Only root may make a network, so anybody else becomes root of a namespace of their own.
  const namespaces = process.getuid() === 0 ? ['--net'] : ['--map-root-user', '--net'];
  const prefix = [...namespaces, 'sh', '-c', '"$0" link set lo up && exec "$@"', needProgram('ip')];
  if (!attempt(unshare, [...prefix, 'true']))
    fail(
      'This system refused a network namespace, and no agent client is started outside one.\n' +
        'It takes root with CAP_SYS_ADMIN, or a system that allows user namespaces.',
    );
  return (program, args) => run(unshare, [...prefix, program, ...args]);
}
