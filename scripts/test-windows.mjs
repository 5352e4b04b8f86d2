// npm run test:windows: runs test/windows/ on Windows' own Node, under Wine on any other system.
// Its arguments go to Node: npm run test:windows -- --test-name-pattern=runner
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './lib/bundle.mjs';
import { needProgram, needWindowsNode } from './lib/programs.mjs';
import { attempt, cli, fail, installDependencies, node, run, scratch } from './lib/project.mjs';

installDependencies();
node('scripts/build.mjs');
const suite = await bundle('test/windows/suite.ts', 'cjs');
const args = ['--test-reporter=spec', ...process.argv.slice(2), suite, cli];

function underWine() {
  const wine = needProgram('wine');
  const { node: program, prefix } = needWindowsNode();
  // With no display, and none of the prompts to install Mono and Gecko.
  const env = {
    ...process.env,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    DISPLAY: '',
  };
  const ready = join(prefix, 'ready');
  if (!existsSync(ready)) {
    run(wine, ['winecfg', '-v', 'win10'], { env });
    writeFileSync(ready, '');
  }
  // Node under Wine cannot use a pipe that it inherits, so its streams are files.
  const [input, log] = ['windows.in', 'windows.log'].map((name) => join(scratch, name));
  const [reading, writing] = [openSync(input, 'w+'), openSync(log, 'w')];
  const hasPassed = attempt(wine, [program, ...args], {
    env,
    stdio: [reading, writing, writing],
    timeout: 20 * 60_000,
  });
  [reading, writing].forEach((descriptor) => closeSync(descriptor));
  console.log(readFileSync(log, 'utf8'));
  if (!hasPassed) fail("The tests on Windows' Node failed.");
}

if (process.platform === 'win32') run(process.execPath, args);
else underWine();
