import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { cli } from '../../../scripts/lib/project.mjs';
import { NOON_ZONE } from '../../support/workbench';
import { checklist, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();

/** Returns a function that runs the real command line on a window's vault, as an agent. */
function connectAgent({ folder, stateFolder }) {
  const env = { PATH: process.env.PATH, TZ: NOON_ZONE, FRESHLIST_STATE_DIR: stateFolder };
  const run = (...args) =>
    JSON.parse(
      execFileSync(process.execPath, [cli, ...args, '--json', '--vault', folder], { env }),
    );
  return (action, title, ...args) => {
    const { today, inbox } = run('list');
    const { id } = [...today, ...inbox].find((task) => task.title === title);
    return run(action, id, ...args, '--owner', 'agent-7');
  };
}

test("an agent's change is seen, compared and undone after a reload, and Undo leaves it alone", async () => {
  const window = await openVault(checklist(['Mine', 'Sweep <b>yard</b>', 'Paint', 'Oil']), {
    'Inbox/Quote.md': 'For the shed.\n',
    'Projects/Shed.md': '- [ ] Roof\n',
  });
  const { page, webview } = window;
  const agent = connectAgent(window);
  const change = (text) => webview.getByRole('listitem').filter({ hasText: text });
  const diffLine = (side, text) => page.locator(`.editor.${side} .view-line`, { hasText: text });
  const returnToPage = () => page.locator('.tab', { hasText: 'Recent Changes' }).click();
  await window.tick('Mine');
  await until(window.finished).toEqual(['Mine']);
  agent('done', 'Sweep <b>yard</b>');

  await window.reload();
  await window.row('Agents made 1 change today').waitFor({ timeout: 120_000 });
  await window.command('Freshlist: Undo Last Change');
  await until(window.finished).toEqual(['Sweep <b>yard</b>']);
  await window.command('Freshlist: Undo Last Change');
  await window.toast('nothing to undo').waitFor();
  expect(window.finished()).toEqual(['Sweep <b>yard</b>']);

  await window.row('Agents made 1 change today').click();
  await webview.getByRole('group', { name: 'You' }).getByText('undone by you').waitFor();
  await webview
    .getByRole('group', { name: 'agent-7' })
    .getByRole('link', { name: 'Sweep <b>yard</b>' })
    .press('Enter');
  await diffLine('modified', /\[x\]\sSweep/).waitFor();
  await diffLine('modified', 'Oil').waitFor();
  await page
    .locator('.line-delete', { hasText: /\[\s\]\sSweep/ })
    .or(diffLine('original', /\[\s\]\sSweep/))
    .first()
    .waitFor();
  await window.photograph('change-diff');
  await returnToPage();

  agent('move', 'Paint', 'Shed');
  agent('move', 'Quote', 'Shed');
  agent('cancel', 'Oil');
  window.write(window.read().replace('Oil', 'Oil the gate'));
  await window.leaveAndReturn();
  await window.row('Agents made 4 changes today').waitFor();
  await change('Oil').getByRole('button', { name: 'Undo' }).press('Enter');
  await window.toast('have been edited since').waitFor();
  await window.photograph('changes');

  await change('Sweep').getByRole('button', { name: 'Undo' }).press('Enter');
  await until(window.finished).toEqual([]);
  await change('Sweep').getByText('undone by you').waitFor();
  // No row has to move for an undo, so the page does not say that it is behind.
  expect(await webview.getByText('Rows move when you pause').isVisible()).toBe(false);
  await window.row('Agents made 3 changes today').waitFor();
  // The button has gone, and the keyboard goes on from its row.
  await change('Sweep').locator(':focus').waitFor();
  await page.keyboard.press('ArrowUp');
  await change('Paint').locator(':focus').waitFor();
  await page.keyboard.press('Enter');
  await page
    .locator('.multiDiffEntry', { hasText: 'Shed.md' })
    .getByText('Paint')
    .first()
    .waitFor();
  await window.photograph('change-several');
  await returnToPage();

  await change('Quote').getByRole('link').press('Enter');
  await diffLine('modified', 'Projects/Shed/Quote.md').waitFor();
  await window.photograph('change-move');
}, 480_000);
