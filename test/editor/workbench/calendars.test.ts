import { expect, test } from 'vitest';
import { SECRET, startFeed, wrapEvents } from '../../support/feeds';
import { until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();

test('Connect Calendar checks a feed, never shows its address, and removes it', async () => {
  const feed = await startFeed('<html>Sign in</html>');
  const window = await openVault('- [ ] Paint\n');
  const { page, quickInput } = window;
  const expectNoSecret = async () =>
    expect(await page.locator('body').innerText()).not.toContain(SECRET);
  async function enter(text, box = quickInput.locator('input[type=password]')) {
    await box.fill(text);
    await page.keyboard.press('Enter');
  }

  await window.command('Freshlist: Connect Calendar');
  await enter(feed.address);
  await until(() => quickInput.innerText()).toContain('a web page');
  await expectNoSecret();
  feed.answer = wrapEvents('X-WR-CALNAME:Work');
  await page.keyboard.press('Enter');
  await until(() => quickInput.innerText()).toContain('Your email address');
  await enter('me@example.com', quickInput.locator('.quick-input-box input'));
  await window.toast('Calendar (a feed on this machine) is connected').waitFor();
  await until(() => window.statusBar.innerText()).not.toContain('Calendar');

  feed.answer = (response) => response.end(Buffer.alloc(21 * 2 ** 20));
  await window.command('Freshlist: Refresh');
  await until(() => window.statusBar.innerText()).toContain('Calendar from');
  await until(() => page.locator('body').innerText()).toContain('larger than the limit of 20 MB');
  await expectNoSecret();

  await window.command('Freshlist: Connect Calendar');
  await until(() => quickInput.innerText()).toMatch(/me@example\.com[^]*Remove Calendar[^]*Work/);
  await expectNoSecret();
  await quickInput.getByText('Remove Calendar').click();
  await page.locator('.monaco-dialog-box').getByRole('button', { name: 'Remove' }).click();
  await until(() => window.statusBar.innerText()).not.toContain('Calendar');
});
