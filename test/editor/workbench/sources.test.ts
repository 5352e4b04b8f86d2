import { expect, test } from 'vitest';
import { packed, uuidOf } from '../../support/things';
import { useSources } from '../../support/workbench-sources';
import { DAY, checklist, until, useWorkbench } from '../../support/workbench-suite';

const { hub, things } = await useSources(1);

const { openVault } = useWorkbench({
  settings: { 'extensions.confirmedUriHandlerExtensionIds': ['freshlist.freshlist'] },
  env: { THINGSDB: things.database, GITHUB_API_URL: hub.url, GH_ENTERPRISE_TOKEN: 'secret-token' },
});

test('a to-do that is finished in the database leaves on focus', async () => {
  await things.add('From Things', { startDate: packed(DAY) });
  const window = await openVault(checklist(['From the vault']));
  await window.command('Freshlist: Connect Things');
  await window.row('From Things, Things').waitFor();
  await window.toast('is connected').waitFor();
  await window.finishReads();
  await things.finish('From Things');
  await window.leaveAndReturn();
  await until(() => window.statusBar.textContent()).toMatch(/1 · \d\d:\d\d/);
  const unticked = window.row(/^From Things/).getByRole('checkbox', { checked: false });
  await until(() => unticked.count()).toBe(0);
});

test('the link of a to-do in the preview leads to the extension host', async () => {
  await things.add('Linked', { startDate: packed(DAY) });
  const window = await openVault('- [ ] Here\n\n```freshlist\nsource:things\n```\n');
  await window.command('Freshlist: Connect Things');
  await window.toast('is connected').waitFor();
  await window.openTask('Here', 1);
  await window.command('Markdown: Open Locked Preview to the Side');
  const link = await window.webview.getByRole('link', { name: 'Linked' }).getAttribute('href');
  expect(link).toBe(`code-oss://freshlist.freshlist/show/things/${uuidOf('Linked')}`);

  // VS Code in a browser follows no link of its own scheme from a webview, so the link is handed to it.
  const follow = async (address) => {
    await window.command('Developer: Open URL');
    await window.quickInput.getByText('URL to open').waitFor();
    await window.quickInput.locator('input[type=text]').fill(address);
    await window.page.keyboard.press('Enter');
  };
  await follow(`${link}%20-a`);
  await window.toast('leads to no task').waitFor();
  // On a Mac this would open the Things of whoever runs the test.
  if (process.platform === 'darwin') return;
  await follow(link);
  await window.toast('that needs Things 3').waitFor();
});

test('a slow GitHub delays nothing, its suggestions are verified, and its failure is a warning', async () => {
  const window = await openVault('');
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  hub.intercept = () => held;
  window.write('- [ ] Local at once\n');
  await window.command('Freshlist: Connect GitHub');
  await until(window.labels).toEqual(expect.arrayContaining(['Reading GitHub…', 'Local at once']));
  answer();
  await window.row(/^Bug 1, verified/).waitFor();
  await window.toast('is connected').waitFor();

  hub.intercept = () => ({ status: 502 });
  await window.statusBar.click();
  await window.row(/^Bug 1, not verified/).waitFor();
  await until(() => window.statusBar.textContent()).toMatch(/GitHub from \d\d:\d\d/);
  await until(() => window.statusBar.getAttribute('class')).toContain('warning-kind');
});

test('connecting names a limited token, and a review request is put in Today and back', async () => {
  hub.intercept = () => undefined;
  hub.scopes = 'public_repo';
  hub.askReview(2);
  const window = await openVault(checklist(['From the vault']));
  await window.command('Freshlist: Connect GitHub');
  await window.toast('only some repositories').waitFor();
  await window.row(/^Pull 2, verified.*waiting for your review/).waitFor();

  await window.command('Freshlist: Postpone');
  await window.answer('Postpone', 'Pull 2', 'Pull 2');
  await window.answer('Postpone: Pull 2', 'today');
  await until(() => window.labelsUnder(/^Today/)).toContain('Pull 2');
  await window.photograph('github');
  await window.command('Freshlist: Undo Last Change');
  await until(() => window.labelsUnder(/^Today/)).not.toContain('Pull 2');
});

test('old issues that fill Next up are dragged to Today, and put off', async () => {
  hub.intercept = () => undefined;
  hub.scopes = 'repo';
  hub.issues.length = 0;
  for (const number of [1, 2, 3]) hub.assign(number, { labels: ['P0'] });
  hub.askReview(4);
  const window = await openVault(checklist(['From the vault']));
  await window.command('Freshlist: Connect GitHub');
  await window.toast('is connected').waitFor();
  await window.finishReads();
  const listNext = () => window.labelsUnder(/^Next up/);
  await until(listNext).toEqual(['Bug 1', 'Bug 2', 'Bug 3']);

  for (const title of ['Bug 1', 'Bug 2', 'Bug 3']) {
    await window.command('Freshlist: Postpone');
    await window.answer('Postpone', title, title);
    await window.answer(`Postpone: ${title}`, 'in 20 days');
    await until(listNext).not.toContain(title);
  }
  await window.finishReads();
  await until(listNext).toEqual(expect.arrayContaining(['From the vault', 'Pull 4']));
  await window.drag(window.row(/^Pull 4/).first(), window.row(/^Today/));
  await until(() => window.labelsUnder(/^Today/)).toContain('Pull 4');

  hub.askReview(5);
  await window.statusBar.click();
  await window
    .row(/^Pull 5/)
    .first()
    .waitFor();
  await window.photograph('github-moved');
});
