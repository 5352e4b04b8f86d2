import { expect, test } from 'vitest';
import { checklist, until, useWorkbench } from '../../support/workbench-suite';

const { openFolder, openVault } = useWorkbench();

test('with no vault, the welcome view leads to the demo', async () => {
  const { page, labels, row } = await openFolder({ 'index.js': '' });
  await page.getByRole('button', { name: 'Open Demo Vault' }).click();
  await until(labels).toEqual(
    expect.arrayContaining([
      'Next up',
      'Today',
      'Inbox',
      'Upcoming',
      'Projects',
      'Daily note',
      'Logbook',
      'Left out',
    ]),
  );
  await row(/^Demo vault/).click();
  await page.getByRole('button', { name: 'Choose Vault' }).waitFor();
});

test('a task that is ticked on disk leaves on focus, and on Refresh', async () => {
  const window = await openVault(checklist(['By focus', 'By command']));
  await window.setFocus(true);
  await window.finishReads();
  await window.setFocus(false);
  window.write('- [x] By focus\n- [ ] By command\n');
  // Time for a watcher to act, if there were one. A slow machine cannot make this fail.
  await window.page.waitForTimeout(1000);
  await until(window.labels).toContain('By focus');
  await window.setFocus(true);
  await until(window.labels).not.toContain('By focus');

  await window.finishReads();
  window.write('- [x] By focus\n- [x] By command\n');
  await window.statusBar.click();
  await until(window.labels).not.toContain('By command');
  await until(() => window.statusBar.textContent()).toMatch(/0 · \d\d:\d\d/);
});

test('the review shows drift, keeps markup as text, stays fresh and links into the notes', async () => {
  const title = '<img src=x> & co';
  const window = await openVault(checklist([title]), {
    'Projects/Shed.md': '---\nnext-action: Paint\n---\n- [x] Paint\n',
  });
  await window.command('Freshlist: Daily Review');
  const section = (name) => window.webview.locator('section', { hasText: name });
  await section('Projects').getByText('next-action is already ticked').waitFor();
  await until(() => section('Still open').getByRole('link').allTextContents()).toEqual([title]);
  await until(() => window.webview.locator('.chart li').count()).toBe(14);

  await window.tick(title);
  await section('Done today').getByText(title).waitFor();
  await section('Projects').getByRole('link', { name: 'Shed' }).click();
  await window.page.locator('.tab.active', { hasText: 'Shed.md' }).waitFor();
});

test('the Freshness Report gives the layout and the two caching questions', async () => {
  const window = await openVault(checklist(['Any task']));
  await window.command('Freshlist: Freshness Report');
  await until(() => window.webview.locator('main').textContent()).toMatch(
    /Guessed from[^]+Does it change\?[^]*Is it expensive\?/,
  );
});
