import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { vsix } from '../../scripts/lib/project.mjs';
import { writeFiles } from './files';
import { NOON_ZONE, startWorkbench } from './workbench';
import { PATIENCE_MS } from './workbench-driver';
import { describeScreen } from './workbench-screen';

export const dayAfter = (days) =>
  new Date(Date.now() + days * 86_400_000).toLocaleDateString('sv', { timeZone: NOON_ZONE });
export const DAY = dayAfter(0);
export const TODAY = `Daily/${DAY}.md`;

export const checklist = (titles) => titles.map((title) => `- [ ] ${title}\n`).join('');

/** Every assertion on the screen or on a note goes through this. */
export const until = (look) => expect.poll(look, { timeout: PATIENCE_MS, interval: 50 });

/** code-server sometimes opens a workspace file with none of its folders, and stays so until it is reloaded. */
async function awaitFolders(page, reloads = 8) {
  await page.locator('.activitybar').waitFor({ timeout: 2 * PATIENCE_MS });
  const folder = page.locator('.explorer-folders-view .monaco-list-row').first();
  await folder.waitFor({ timeout: 10_000 }).catch(async (error) => {
    if (reloads === 0) throw error;
    await page.reload({ waitUntil: 'commit' });
    await awaitFolders(page, reloads - 1);
  });
}

/**
 * Serves the packaged extension for one test file. Each test opens a window of its own, on a new
 * folder, with nothing stored. The watcher is silenced, so that no test can lean on it.
 */
export function useWorkbench({ settings = {}, env = {} } = {}) {
  let workbench;
  const pages = [];

  beforeAll(async () => {
    workbench = await startWorkbench({
      vsix,
      viewport: { width: 1280, height: 1000 },
      settings: {
        'files.watcherExclude': { '**': true },
        'files.autoSave': 'off',
        // A reminder would cover a part of the window, but only in some minutes of the hour.
        'freshlist.reminders': false,
        ...settings,
      },
      env: { TZ: NOON_ZONE, ...env },
    });
  });

  afterEach(async ({ task }) => {
    const [error] = task.result.errors ?? [];
    for (const page of pages.splice(0))
      if (error)
        error.message += `\n\nOn the screen:\n${await describeScreen(page).catch(String)}\n`;
    await workbench.reset();
  });

  afterAll(() => workbench?.stop());

  /** A window on a new folder with these files, or on a workspace file among them, with the sidebar showing. */
  async function openFolder(files, workspace = '') {
    const folder = mkdtempSync(join(workbench.home, 'folder-'));
    writeFiles(folder, files);
    const window = await workbench.open(join(folder, workspace));
    pages.push(window.page);
    if (workspace) await awaitFolders(window.page);
    await window.showSidebar();
    const read = (path = TODAY) => readFileSync(join(folder, path), 'utf8');
    return {
      ...window,
      folder,
      stateFolder: join(workbench.home, 'state'),
      read,
      write: (text, path = TODAY) => writeFiles(folder, { [path]: text }),
      /** The titles that are ticked in today's note on the disk. */
      finished: () => [...read().matchAll(/\[x\] (.+) ✅/g)].map(([, title]) => title),
    };
  }

  /** A window on a new vault with this text in today's note, once it has come to rest. */
  async function openVault(text, files = {}) {
    const window = await openFolder({ '.freshlist/config.json': {}, [TODAY]: text, ...files });
    await window.sidebar.getByRole('treeitem').first().waitFor();
    await window.statusBar.waitFor();
    // Start-up can draw the tree twice, and a click that meets the second drawing is lost.
    await window.finishReads();
    return window;
  }

  return { openFolder, openVault };
}
