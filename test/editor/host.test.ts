// Starts a real VS Code on host/suite.ts, which runs inside its extension host, and reports each case.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { expect, test } from 'vitest';
import { bundle } from '../../scripts/lib/bundle.mjs';
import { hasDesktop, root } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { NOON_ZONE, NO_CONNECTIONS, startWorkbench } from '../support/workbench';

const suite = await bundle('test/editor/host/suite.ts', 'cjs');
const home = realpathSync(mkdtempSync(join(tmpdir(), 'freshlist-host-')));
const folder = join(home, 'workspace');
const env = { TZ: NOON_ZONE, FRESHLIST_STATE_DIR: join(home, 'state') };
const settings = { 'files.autoSave': 'off', 'files.trimTrailingWhitespace': true };

async function onDesktop() {
  const results = join(home, 'results.json');
  writeFiles(home, { 'data/User/settings.json': settings });
  await runTests({
    extensionDevelopmentPath: root,
    extensionTestsPath: suite,
    extensionTestsEnv: { ...NO_CONNECTIONS, ...env, SUITE_RESULTS: results },
    launchArgs: [
      folder,
      '--disable-extensions',
      '--disable-workspace-trust',
      `--user-data-dir=${join(home, 'data')}`,
    ],
  });
  return JSON.parse(readFileSync(results, 'utf8'));
}

async function onCodeServer() {
  const workbench = await startWorkbench({ env, settings });
  return workbench.runInHost(folder, suite).finally(workbench.stop);
}

mkdirSync(folder);
const cases = await (hasDesktop ? onDesktop() : onCodeServer()).finally(() =>
  rmSync(home, { recursive: true, force: true, maxRetries: 5 }),
);

test.each(cases.map(({ name, failure }) => [name, failure]))('%s', (_, failure) => {
  expect(failure).toBeNull();
});
