import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../../support/redis';
import { until, useWorkbench } from '../../support/workbench-suite';

const { openFolder } = useWorkbench();

test('Connect Redis gives a verdict, and an outage is put down to Redis', async () => {
  const redis = await startRedis();
  const web = createServer();
  await once(web.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => Promise.all([redis.stop(), web.close()]));
  const window = await openFolder({ 'index.js': '' });
  await window.command('Freshlist: Disconnect');
  await window.toast('Nothing is connected').waitFor();

  const box = window.quickInput.locator('input[type=password]');
  async function enter(address) {
    await box.fill(address);
    await window.page.keyboard.press('Enter');
  }
  await window.command('Freshlist: Connect Redis');
  for (const [address, verdict] of [
    ['sesame', 'must look like'],
    [`redis://:sesame@127.0.0.1:${redis.busPort}`, 'nothing is listening'],
    [`redis://:sesame@127.0.0.1:${web.address().port}`, 'is not Redis'],
    [redis.url.replace(redis.password, 'sesame'), 'password or the user is wrong'],
  ]) {
    await enter(address);
    await until(() => window.quickInput.innerText()).toContain(verdict);
    expect(await window.page.locator('body').innerText()).not.toContain('sesame');
  }
  await enter(redis.url);
  await window.toast(`Redis is connected, at ${new URL(redis.url).host}`).waitFor();

  window.write('- [ ] Paint\n', 'TODO.md');
  await window.command('Freshlist: Refresh');
  await window.row(/^This vault is a guess/).click();
  const dialog = window.page.locator('.monaco-dialog-box');
  await until(() => dialog.innerText()).toContain('TODO.md is named like a list of tasks');
  await dialog.getByRole('button', { name: 'Use This Folder' }).click();
  await until(window.labels).not.toContain('This vault is a guess');

  await redis.stop();
  await window.command('Freshlist: Refresh');
  await until(() => window.statusBar.innerText()).toMatch(/· Redis failed$/);
  await until(window.labels).toContain('Nothing is planned for today');
  await window.row(/^Redis, Owners are unknown.*nothing is listening/).click();
  await window.webview.getByRole('heading', { name: 'Redis: failed' }).waitFor();
  await window.webview.getByRole('heading', { name: /^Vault: read at \S+$/ }).waitFor();
});
