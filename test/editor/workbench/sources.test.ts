import { expect, test } from 'vitest';
import { packed } from '../../support/things';
import { useSources } from '../../support/workbench-sources';
import { DAY, checklist, until, useWorkbench } from '../../support/workbench-suite';

const { hub, things } = await useSources(1);

const { openVault } = useWorkbench({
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
