// The real workbench, with its watcher silenced.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../scripts/lib/bundle.mjs';
import { vsix } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { startWorkbench } from '../support/workbench';
import { figure, median, printRow } from './measure';
import { dayAfter, TODAY } from './vault';

const settings = { 'files.watcherExclude': { '**': true } };

/** Timed inside the page, from the focus event to the moment that the new row is in the document. */
const timeFocus = (page, title) =>
  page.evaluate(
    (wanted) =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${wanted} never came into view`)), 30_000);
        const sidebar = document.querySelector('.sidebar');
        const start = performance.now();
        new MutationObserver((_, observer) => {
          if (!sidebar.textContent.includes(wanted)) return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(sidebar, { subtree: true, childList: true, characterData: true });
        document.hasFocus = () => true;
        window.dispatchEvent(new Event('focus'));
      }),
    title,
  );

export async function focusToRow(vaults) {
  const workbench = await startWorkbench({ vsix, settings });
  const times = vaults.map(() => []);
  for (const index of [0, 1, 0, 1]) {
    const vault = vaults[index];
    const text = readFileSync(join(vault, TODAY), 'utf8');
    const driver = await workbench.open(vault);
    await driver.showSidebar();
    await driver.row(/^Today/).waitFor();
    await driver.page.waitForTimeout(5000);
    await driver.setFocus(true);
    for (let round = -3; round < 8; round++) {
      await driver.setFocus(false);
      await driver.page.waitForTimeout(600);
      const title = `Marker ${round} here`;
      // The tree draws only the rows in view, so the marker must come near the top.
      writeFiles(vault, { [TODAY]: `- [ ] ${title} 🔺 📅 ${dayAfter(0)}\n${text}` });
      const time = await timeFocus(driver.page, title);
      if (round >= 0) times[index].push(time);
    }
    await workbench.reset();
    writeFiles(vault, { [TODAY]: text });
  }
  await workbench.stop();
  const [large, small] = times.map(median);
  printRow(
    'Focus to the updated row, beside a ten-note vault',
    `${figure(large)} ms`,
    `${figure(small)} ms`,
    `${figure(large - small)} ms more`,
  );
}

/** Over several windows, since one collection of the host's whole heap decides a window's result. */
export async function hostBlocks(vault, emptyFolder) {
  const suite = await bundle('test/bench/host-blocks.ts', 'cjs');
  const windows = [];
  while (windows.length < 7) {
    const workbench = await startWorkbench({ settings, env: { BENCH_VAULT: vault } });
    windows.push(await workbench.runInHost(emptyFolder, suite).finally(workbench.stop));
  }
  const summary = (key) => {
    const times = windows.map((each) => each[key]);
    return `${figure(median(times))} ms, at worst ${figure(Math.max(...times))} ms`;
  };
  printRow(
    'Longest block of the extension host, beside the same host at rest',
    summary('atWork'),
    summary('atRest'),
    '',
  );
}
