import { existsSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { serveCode } from '../../scripts/lib/code-server.mjs';
import { needProgram } from '../../scripts/lib/programs.mjs';
import { root } from '../../scripts/lib/project.mjs';
import { createDriver } from './workbench-driver';

/** Blanks whatever would connect a test to the sources of the person who runs it. */
export const NO_CONNECTIONS = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(FRESHLIST_|GH_|GITHUB_|THINGSDB|OBSIDIAN_|CLAUDE_CONFIG)/.test(name))
    .map((name) => [name, '']),
);

const hoursPastNoon = new Date().getUTCHours() - 12;

/** A zone in which it is about noon, so that the day cannot turn while a suite runs. */
export const NOON_ZONE = `Etc/GMT${hoursPastNoon < 0 ? '' : '+'}${hoursPastNoon}`;

const USER_SETTINGS = 'data/User/settings.json';
const STORED = ['state', 'data/Machine/settings.json', 'data/User/globalStorage'];
/** A closed window may still be ending a write. `rm` empties a folder again at each retry, which `rmSync` does not. */
const REMOVE = { recursive: true, force: true, maxRetries: 10 };

/** The real workbench, in Chromium, on a code-server of its own. */
export async function startWorkbench({
  vsix,
  settings = {},
  env = {},
  viewport = { width: 1280, height: 900 },
}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'freshlist-code-')));
  const results = join(home, 'results.json');
  const server = await serveCode({
    home,
    vsix,
    settings,
    env: {
      ...NO_CONNECTIONS,
      FRESHLIST_STATE_DIR: join(home, 'state'),
      SUITE_RESULTS: results,
      ...env,
    },
  });
  // A profile on the disk keeps VS Code's compiled scripts from one window to the next.
  const browser = await chromium.launchPersistentContext(join(home, 'browser'), {
    executablePath: needProgram('chromium'),
    viewport,
    args: [
      '--disable-background-networking',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  const [blank] = browser.pages();
  const devTools = await browser.newCDPSession(blank);
  const userSettings = readFileSync(join(home, USER_SETTINGS));

  /** A new window on a folder, or on a `.code-workspace` file. */
  async function open(folder, query = '') {
    const page = await browser.newPage();
    const kind = folder.endsWith('.code-workspace') ? 'workspace' : 'folder';
    await page.goto(`${server.url}/?${kind}=${encodeURIComponent(folder)}${query}`, {
      waitUntil: 'commit',
    });
    return createDriver(page);
  }

  return {
    home,
    open,

    /** Opens a folder with the checkout's extension, and runs a bundled suite inside its host. */
    async runInHost(folder, suite) {
      const remote = (path) => `vscode-remote://${new URL(server.url).host}${path}`;
      const payload = [
        ['extensionDevelopmentPath', remote(root)],
        ['extensionTestsPath', remote(suite)],
      ];
      const giveUp = AbortSignal.timeout(600_000);
      await open(folder, `&payload=${encodeURIComponent(JSON.stringify(payload))}`);
      while (!existsSync(results)) await sleep(200, undefined, { signal: giveUp });
      return JSON.parse(readFileSync(results, 'utf8'));
    },

    /** Closes every window, whatever it is showing, and forgets all that was stored or set. */
    async reset() {
      for (const page of browser.pages().filter((each) => each !== blank)) await page.close();
      await devTools.send('Storage.clearDataForOrigin', {
        origin: server.url,
        storageTypes: 'indexeddb,local_storage',
      });
      for (const path of STORED) await rm(join(home, path), REMOVE);
      writeFileSync(join(home, USER_SETTINGS), userSettings);
    },

    async stop() {
      await browser.close();
      server.stop();
      await rm(home, REMOVE);
    },
  };
}
