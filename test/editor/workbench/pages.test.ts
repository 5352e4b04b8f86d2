import { expect, test } from 'vitest';
import { openApp } from '../../../src/app/app';
import { capture } from '../../support/actions';
import { checklist, DAY, TODAY, until, useWorkbench } from '../../support/workbench-suite';

const { openFolder } = useWorkbench();
const [WORK, HOME] = [`work/${TODAY}`, `home/${TODAY}`];
const SHED = `---\nnext-action: Saw\n---\n- [x] Saw ✅ ${DAY}\n- [ ] Paint\n`;

test('with two vaults, every page names the vault of a row and acts on that one', async () => {
  const files = ['work', 'home'].flatMap((vault) => [
    [`${vault}/.freshlist/config.json`, {}],
    [`${vault}/${TODAY}`, checklist(['Call Sam', `Only at ${vault}`])],
    [`${vault}/Projects/Shed.md`, SHED],
  ]);
  const workspace = { folders: [{ path: 'work' }, { path: 'home' }] };
  const window = await openFolder(
    { ...Object.fromEntries(files), 'both.code-workspace': workspace },
    'both.code-workspace',
  );
  const { page, webview, read } = window;
  async function photograph(name) {
    if (!process.env.SCREENSHOTS) return;
    await window.photograph(name);
    // The activity bar and the sidebar take about 350 px.
    await page.setViewportSize({ width: 750, height: 1000 });
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-narrow.png` });
    await page.setViewportSize({ width: 1280, height: 1000 });
  }
  await window.row('Only at home, home').last().waitFor();

  await window.command('Freshlist: Daily Review');
  await webview.getByRole('link', { name: "Today's note in home" }).waitFor();
  await photograph('daily');
  await webview.getByRole('checkbox', { name: 'Call Sam, home' }).press('Space');
  await until(() => read(HOME)).toContain('[x] Call Sam');
  await webview.getByRole('button', { name: 'Next: Paint: Shed, home' }).press('Enter');
  await until(() => read('home/Projects/Shed.md')).toContain('next-action: Paint');
  expect([read(WORK), read('work/Projects/Shed.md')]).toEqual([files[1][1], SHED]);

  await window.command('Freshlist: Weekly Review');
  await webview.getByRole('heading', { name: 'Shed · home' }).waitFor();
  await photograph('weekly');
  await webview.locator('li', { hasText: 'home · Paint' }).getByRole('link').click();
  await window.editor.getByText('next-action: Paint').waitFor();

  await window.command('Freshlist: Freshness Report');
  await until(() => webview.getByRole('heading', { name: /read at/ }).count()).toBe(2);
  await photograph('report');

  await window.command('Freshlist: Recent Changes');
  await webview.locator('li', { hasText: 'Call Sam' }).getByText(`home · ${TODAY}`).waitFor();
  const { folder, stateFolder } = window;
  const agent = openApp(
    { vaults: [`${folder}/work`], stateFolder, sources: {}, verify: false },
    { actor: { by: 'agent-7', via: 'mcp' } },
  );
  for (let number = 1; number <= 101; number++) await capture(agent, `Idea ${number}`);
  agent.close();
  await window.leaveAndReturn();
  await webview.getByText('100 of 103').waitFor();
  await webview.getByRole('heading', { name: 'agent-7, over MCP' }).waitFor();
  await photograph('changes-several');
  await webview.getByRole('button', { name: 'Show 3 more' }).click();
  await webview.getByRole('button', { name: /^Undo: .*Call Sam/ }).press('Enter');
  await until(() => read(HOME)).toContain('[ ] Call Sam');
});
